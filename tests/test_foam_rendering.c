/* Shading of foam and spray. */
#include "harness.h"

#include "shared.h"

static constexpr int image_width = 192;
static constexpr int image_height = 108;
static constexpr int value_count = 3 * image_width * image_height;
static const char *const clear_sky = "cloud_cover=0 cirrus=0";

/* Returns the red radiance that foam adds in a top-down view, which is nearly all of the foam's radiance. */
static float *render_foam_radiance(struct ocean *ocean, const char *scene, int sun_elevation_deg, uint32_t size_divisor)
{
	float *rgb[2];
	for (int is_foam_hidden = 0; is_foam_hidden < 2; is_foam_hidden++) {
		assert_ok(ocean_configure(ocean,
					  parse_settings("%s %s sun_elevation_deg=%d view=%s", scene, clear_sky,
							 sun_elevation_deg, is_foam_hidden ? "no-foam" : "final"),
					  &error));
		rgb[is_foam_hidden] = render_linear(ocean, image_width / size_divisor, image_height / size_divisor, 0);
	}
	for (uint32_t i = 0; i < value_count / 3 / (size_divisor * size_divisor); i++)
		rgb[0][i] = rgb[0][3 * i] - rgb[1][3 * i];
	return rgb[0];
}

START_TEST(test_foam_radiance_scales_with_coverage_and_irradiance)
{
	constexpr int pixel_count = image_width * image_height;
	const char *scene =
		"quality=low camera=top-down camera_height_m=400 camera_fov_deg=20 wind_speed_mps=24 exposure_lock=true bloom=0";
	struct ocean *ocean =
		create_test_ocean(parse_settings("%s %s sun_elevation_deg=40 view=foam", scene, clear_sky));
	const float *coverage = render_linear(ocean, image_width, image_height, 0),
		    *radiance = render_foam_radiance(ocean, scene, 40, 1);
	double dense_count = 0, dense_sum = 0, min_value = INFINITY,
	       mean_coverage = compute_mean(coverage, value_count), mean = compute_mean(radiance, pixel_count);
	for (int i = 0; i < pixel_count; i++) {
		if (coverage[3 * i] > 0.8) {
			dense_count++;
			dense_sum += radiance[i];
			min_value = fmin(min_value, radiance[i]);
		}
	}
	/* Dense foam has no holes. Thin foam is slightly darker than its coverage alone predicts. */
	double dense_radiance = dense_sum / dense_count;
	ck_assert(dense_count > 20 && min_value > 0.25 * dense_radiance);
	assert_within(mean, dense_radiance * mean_coverage, 0.25);

	double coarse_mean = compute_mean(render_foam_radiance(ocean, scene, 40, 4), pixel_count / 16);
	double low_sun_mean = compute_mean(render_foam_radiance(ocean, scene, 15, 4), pixel_count / 16);
	assert_within(coarse_mean, mean, 0.2);
	assert_within(low_sun_mean / coarse_mean, sin(radians(15)) / sin(radians(40)), 0.2);
}
END_TEST

/* With choppiness=0 the surface has no convergence, so pixels of equal coverage differ only by the foam texture and
 * slight shading. */
START_TEST(test_thin_foam_is_textured)
{
	const char *scene =
		"quality=low camera=top-down camera_height_m=100 camera_fov_deg=10 wind_speed_mps=30 choppiness=0 bloom=0";
	struct ocean *ocean =
		create_test_ocean(parse_settings("%s %s sun_elevation_deg=40 view=foam", scene, clear_sky));
	const float *coverage = render_linear(ocean, image_width, image_height, 0),
		    *radiance = render_foam_radiance(ocean, scene, 40, 1);
	float *selected_radiance = allocate_scratch(sizeof(float) * image_width * image_height);
	size_t selected_count = 0;
	for (int i = 0; i < image_width * image_height; i++)
		if (coverage[3 * i] > 0.2 && coverage[3 * i] < 0.25)
			selected_radiance[selected_count++] = radiance[i];
	ck_assert_uint_gt(selected_count, 100);
	ck_assert_double_gt(sqrt(square(compute_rms(selected_radiance, selected_count) /
					compute_mean(selected_radiance, selected_count)) -
				 1),
			    0.4);
}
END_TEST

static double get_spray_pass_ms(const struct ocean *ocean)
{
	const struct ocean_stats stats = ocean_stats(ocean);
	size_t pass = 0;
	while (strcmp(stats.passes[pass].name, "spray") != 0)
		pass++;
	return stats.passes[pass].ms;
}

/* From a trough, spray appears in front of the sky, where it cannot be confused with foam. */
START_TEST(test_storm_renders_spray_except_on_low_tier)
{
	const char *scene = "preset=storm camera_height_m=5 camera_pitch_deg=0";
	int spray_pixel_count = 0;
	struct ocean *ocean = create_test_ocean(parse_settings("%s quality=%s", scene, tier_names[_i]));
	for (int frame = 0; frame < 4; frame++) {
		assert_ok(ocean_configure(ocean, parse_settings("%s quality=%s view=no-foam", scene, tier_names[_i]),
					  &error));
		const float *without_spray = render_linear(ocean, image_width, image_height, 2.0 * frame);
		assert_ok(ocean_configure(ocean, parse_settings("%s quality=%s view=height", scene, tier_names[_i]),
					  &error));
		const float *heights = render_linear(ocean, image_width, image_height, 2.0 * frame);
		assert_ok(ocean_configure(ocean, parse_settings("%s quality=%s", scene, tier_names[_i]), &error));
		const float *with_spray = render_linear(ocean, image_width, image_height, 2.0 * frame);
		for (int i = 0; i < value_count - 3 * image_width; i += 3)
			spray_pixel_count += heights[i + 3 * image_width] == heights[0] && heights[i] == heights[0] &&
					     with_spray[i] > 1.1 * without_spray[i];
	}
	ck_assert_msg(_i == 2 ? spray_pixel_count == 0 : spray_pixel_count > 20, "%d sky pixels have spray",
		      spray_pixel_count);
	ck_assert((get_spray_pass_ms(ocean) > 0) == (_i < 2));
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_foam_radiance_scales_with_coverage_and_irradiance);
	tcase_add_test(tests, test_thin_foam_is_textured);
	tcase_add_loop_test(tests, test_storm_renders_spray_except_on_low_tier, 0, 3);
}

/* Billboards in rendered frames, through the C API. */
#include "harness.h"

#include <math.h>
#include <stdio.h>

enum {
	WIDTH = 192,
	HEIGHT = 108
};

/* The camera is level, 4 m above the origin, and tan(fov / 2) is 0.54: at 20 m, a metre is 5 pixels. */
static const char calm_sea[] =
	"quality=low wind_speed_mps=0 swell_height_m=0 cloud_cover=0 cirrus=0 haze=0 camera_height_m=4 camera_z_m=0 "
	"camera_pitch_deg=0 camera_fov_deg=56.7381";
static const char sign[] = "billboards=[{\"source\":\"a\",\"width_m\":12.8,\"y_m\":0.8";
/* Where that covers the image, with square content. */
static constexpr int sign_left = 64;
static constexpr int sign_top = 6;
static constexpr int sign_size = 64;

static struct ocean_billboard_frame content;

static bool read_content(void *context, const char *source, double width_px, struct ocean_billboard_frame *frame)
{
	*frame = content;
	return true;
}

/* Alternates two colours, as little-endian RGBA, in squares of `cell_px`. */
static void set_checker(uint32_t size_px, uint32_t cell_px, uint32_t even, uint32_t odd)
{
	uint32_t *pixels = allocate_scratch(sizeof(*pixels) * size_px * size_px);
	for (uint32_t i = 0; i < size_px * size_px; i++)
		pixels[i] = (i % size_px / cell_px + i / size_px / cell_px) % 2 ? odd : even;
	content = (struct ocean_billboard_frame){size_px, size_px, OCEAN_ALPHA_STRAIGHT, (const uint8_t *)pixels};
}

static struct ocean *create_ocean(const struct ocean_settings *settings)
{
	struct ocean *ocean = create_test_ocean(settings);
	ocean_set_billboard_reader(ocean, read_content, nullptr);
	return ocean;
}

/* `fields` are further members of the billboard, each after a comma. */
static const uint8_t *render_sign(const char *fields, const char *assignments)
{
	return render_frame(create_ocean(parse_settings("%s %s%s}] %s", calm_sea, sign, fields, assignments)), WIDTH,
			    HEIGHT, 3);
}

static const uint8_t *get_pixel(const uint8_t *rgba, int x, int y)
{
	return rgba + 4 * (ptrdiff_t)(y * WIDTH + x);
}

static double get_mean_level(const uint8_t *rgba, int channel, int left, int top, int width, int height)
{
	double sum = 0;
	for (int y = top; y < top + height; y++)
		for (int x = left; x < left + width; x++)
			sum += get_pixel(rgba, x, y)[channel];
	return sum / (width * height);
}

/* The sea is shaded at half that resolution. */
START_TEST(test_single_pixels_stay_sharp_on_low_whatever_the_exposure)
{
	set_checker(sign_size, 1, 0xff1080f0, 0xff400000);
	const uint8_t *frame = render_sign("", _i ? "sun_elevation_deg=-20 exposure_ev=-2 dimming=0.5" : "");
	for (int y = 1; y < sign_size - 1; y++)
		ck_assert_int_le(compute_max_difference(get_pixel(frame, sign_left + 1, sign_top + y),
							content.rgba + 4 * (ptrdiff_t)(y * sign_size + 1),
							4 * (sign_size - 2)),
				 2);
}
END_TEST

/* Detail finer than a pixel must average to the same grey wherever the pixels fall. */
START_TEST(test_distant_detail_does_not_shimmer)
{
	static const char *const views[] = {",\"x_m\":0.07", ",\"bearing_deg\":120", ",\"z_m\":-150"};
	set_checker(1000, 3, 0xffffffff, 0xff000000);
	const uint8_t *frame = render_sign(views[_i], "");
	for (int y = HEIGHT / 2 - 5; y < HEIGHT / 2; y++)
		for (int x = WIDTH / 2 - 2; x <= WIDTH / 2 + 2; x++)
			ck_assert_double_eq_tol(get_pixel(frame, x, y)[1], 127.5, 8);
}
END_TEST

START_TEST(test_transparent_edges_have_no_fringe)
{
	set_checker(150, 21, 0xff00ffff, _i ? 0 : 0x00ff0000);
	content.alpha_mode = _i ? OCEAN_ALPHA_PREMULTIPLIED : OCEAN_ALPHA_STRAIGHT;
	const uint8_t *frame = render_sign("", "transparent_sky=true");
	int edge_count = 0;
	for (int i = 0; i < WIDTH * (HEIGHT / 2 - 4); i++) {
		const uint8_t *pixel = get_pixel(frame, i % WIDTH, i / WIDTH);
		edge_count += pixel[3] > 30 && pixel[3] < 225;
		/* Weighted by alpha, as it is when composited. */
		ck_assert_int_le(compute_max_difference(pixel, (const uint8_t[]){255, 255, 0}, 3) * pixel[3], 2 * 255);
	}
	ck_assert_int_gt(edge_count, 100);
}
END_TEST

/* By Koschmieder's law, contrast falls exponentially with distance. */
START_TEST(test_haze_takes_contrast_exponentially)
{
	double contrasts[2];
	set_checker(2, 1, 0xffffffff, 0xff000000);
	for (int i = 0; i < 2; i++) {
		const uint8_t *frame =
			render_frame(create_ocean(parse_settings(
					     "%s haze=0.95 billboards=[{\"source\":\"a\",\"z_m\":%d,\"width_m\":%d}]",
					     calm_sea, -200 * (i + 1), 100 * (i + 1))),
				     WIDTH, HEIGHT, 3);
		const uint8_t *white = get_pixel(frame, WIDTH / 2 - 20, 10),
			      *black = get_pixel(frame, WIDTH / 2 + 20, 10);
		contrasts[i] = (white[1] - black[1]) / 255.0;
	}
	ck_assert(contrasts[0] > 0.2 && contrasts[0] < 0.9);
	ck_assert_double_eq_tol(contrasts[1], contrasts[0] * contrasts[0], 0.02);
}
END_TEST

/* From above, with the sun 45 degrees high in the north, the shadow reaches one height to the south. */
START_TEST(test_shadow_falls_away_from_the_sun)
{
	static const char view[] =
		"camera_height_m=20 camera_pitch_deg=-90 camera_z_m=-20 sun_elevation_deg=45 sun_azimuth_deg=0";
	set_checker(4, 4, 0xff000000, 0);
	const uint8_t *frame = render_sign(",\"max_height_m\":6", view), *empty = render_sign(",\"opacity\":0", view);
	for (int offset_m = -4; offset_m <= 9; offset_m += offset_m == 2 ? 7 : 3) {
		int row = HEIGHT / 2 + 5 * offset_m;
		double ratio = get_mean_level(frame, 2, WIDTH / 2 - 5, row, 10, 2) /
			       get_mean_level(empty, 2, WIDTH / 2 - 5, row, 10, 2);
		ck_assert_msg(offset_m > 0 && offset_m < 7 ? ratio < 0.8 : ratio > 0.97, "%d m: %g", offset_m, ratio);
	}
}
END_TEST

/* Straight from above, the sea mirrors nothing of an upright billboard. */
START_TEST(test_only_a_glowing_billboard_lights_the_water_at_night)
{
	static const char view[] = "camera_height_m=20 camera_pitch_deg=-90 camera_z_m=-20 sun_elevation_deg=-30";
	set_checker(4, 4, 0xff40ff40, 0);
	double levels[2];
	for (int i = 0; i < 2; i++)
		levels[i] = get_mean_level(render_sign(i ? ",\"lighting\":\"painted\"" : "", view), 1, WIDTH / 2 - 10,
					   HEIGHT / 2 + 15, 20, 10);
	ck_assert_double_gt(levels[0], levels[1] + 8);
}
END_TEST

START_TEST(test_painted_sign_is_brighter_with_the_sun_behind_the_camera)
{
	double levels[2];
	set_checker(4, 4, 0xffc0c0c0, 0);
	for (int i = 0; i < 2; i++)
		levels[i] = get_mean_level(
			render_sign(",\"lighting\":\"painted\"", i ? "sun_azimuth_deg=20" : "sun_azimuth_deg=160"), 0,
			sign_left + 8, sign_top + 8, 32, 32);
	ck_assert_double_gt(levels[0], levels[1] + 30);
}
END_TEST

/* Returns the mean row of the pixels in the central columns where red exceeds blue. */
static double find_red_row(const uint8_t *frame)
{
	double sum = 0, count = 0;
	for (int y = 0; y < HEIGHT; y++) {
		const uint8_t *pixel = get_pixel(frame, WIDTH / 2, y);
		sum += pixel[0] > pixel[2] + 40 ? y + 0.5 : 0;
		count += pixel[0] > pixel[2] + 40;
	}
	ck_assert_double_gt(count, 0);
	return sum / count;
}

/* The camera looks down 30 degrees at the origin from 20 m, so a rise of the water moves it up by 5 cos 30 px/m. */
START_TEST(test_floating_billboard_rides_the_swell)
{
	set_checker(4, 4, 0xff0000ff, 0);
	struct ocean *ocean = create_ocean(parse_settings(
		"%s swell_height_m=3 choppiness=0 camera_height_m=10 camera_z_m=17.32 camera_pitch_deg=-30 "
		"billboards=[{\"source\":\"a\",\"z_m\":0,\"width_m\":2,\"mount\":\"floating\"}]",
		calm_sea));
	double max_height_m = 0;
	for (int time_s = 0; time_s < 10; time_s += 2) {
		double height_m = sample_field(ocean, "height", time_s, 0.01, 1)[0];
		max_height_m = fmax(max_height_m, fabs(height_m));
		ck_assert_double_eq_tol(find_red_row(render_frame(ocean, WIDTH, HEIGHT, time_s)),
					0.5 * HEIGHT - 5 * cos(M_PI / 6) * height_m, 1);
	}
	ck_assert_double_gt(max_height_m, 0.5);
}
END_TEST

/* A ray that meets the water 30 degrees down refracts to 40.5 degrees from the vertical, so 1 m deeper it is 0.854 m
 * farther. Without refraction, that point would appear 8 px lower. */
START_TEST(test_submerged_billboard_is_refracted_and_tinted)
{
	set_checker(4, 4, 0xff0000ff, 0);
	const uint8_t *frame = render_frame(
		create_ocean(parse_settings(
			"%s water=clear-ocean camera_height_m=2.5 camera_z_m=4.33 camera_pitch_deg=-30 "
			"billboards=[{\"source\":\"a\",\"z_m\":-0.854,\"y_m\":-1,\"width_m\":1.5,\"mount\":\"submerged\"}]",
			calm_sea)),
		WIDTH, HEIGHT, 3);
	ck_assert_double_eq_tol(find_red_row(frame), 0.5 * HEIGHT, 2);
	const uint8_t *pixel = get_pixel(frame, WIDTH / 2, HEIGHT / 2);
	ck_assert(pixel[0] < 245 && pixel[2] > 10);
}
END_TEST

START_TEST(test_new_billboard_rises_and_leaves_nothing_behind)
{
	set_checker(4, 4, 0xff0000ff, 0);
	struct ocean *ocean = create_ocean(parse_settings("%s paused=true", calm_sea));
	const uint8_t *empty = render_frame(ocean, WIDTH, HEIGHT, 0);
	size_t memory_bytes = ocean_stats(ocean).memory_bytes;
	ocean_glide(ocean, parse_settings("%s paused=true transition_s=2 %s}]", calm_sea, sign));
	do
		render_frame(ocean, WIDTH, HEIGHT, 0);
	while (ocean_stats(ocean).is_building);
	/* Halfway, it has risen through half of its height and clearance. */
	const uint8_t *frame = render_frame(ocean, WIDTH, HEIGHT, 1);
	int halfway_top = sign_top + (sign_size + 4) / 2;
	ck_assert(get_pixel(frame, WIDTH / 2, halfway_top + 2)[2] < 5 &&
		  get_pixel(frame, WIDTH / 2, halfway_top - 2)[2] > 100);
	ocean_glide(ocean, parse_settings("%s paused=true transition_s=2", calm_sea));
	for (int time_s = 1; time_s < 6; time_s += !ocean_stats(ocean).is_building)
		frame = render_frame(ocean, WIDTH, HEIGHT, time_s);
	ck_assert_int_eq(compute_max_difference(frame, empty, (size_t)4 * WIDTH * HEIGHT), 0);
	ck_assert_uint_eq(ocean_stats(ocean).memory_bytes, memory_bytes);
}
END_TEST

static const char image_path[] = "billboard-test.png";

static struct ocean *create_ocean_with_image(uint32_t width, uint32_t height)
{
	uint32_t *pixels = allocate_scratch(sizeof(*pixels) * width * height);
	for (size_t i = 0; i < (size_t)width * height; i++)
		pixels[i] = 0xff3060c0;
	assert_ok(ocean_write_png(image_path, (const uint8_t *)pixels, width, height, &error));
	return create_test_ocean(
		parse_settings("%s billboards=[{\"image\":\"%s\",\"width_m\":12}]", calm_sea, image_path));
}

START_TEST(test_png_shows_in_the_first_frame_and_in_linear_output)
{
	struct ocean *ocean = create_ocean_with_image(33, 20);
	const uint8_t *pixel = get_pixel(render_frame(ocean, WIDTH, HEIGHT, 0), WIDTH / 2, 48);
	ck_assert_int_le(compute_max_difference(pixel, (const uint8_t[]){0xc0, 0x60, 0x30}, 3), 2);
	const float *radiance = render_linear(ocean, WIDTH, HEIGHT, 0) + (ptrdiff_t)3 * (48 * WIDTH + WIDTH / 2);
	ck_assert(radiance[0] > 2 * radiance[1] && radiance[1] > 1.5 * radiance[2]);
	remove(image_path);
}
END_TEST

START_TEST(test_unreadable_png_fails_the_render_and_is_named)
{
	static const char *const messages[] = {"exceed the limit of 4096", "damaged", "not a PNG", "No such file"};
	struct ocean *ocean = create_ocean_with_image(_i == 0 ? OCEAN_MAX_BILLBOARD_SIZE + 1 : 50, 10);
	if (_i == 1 || _i == 2) {
		FILE *file = fopen(image_path, "r+b");
		ck_assert_ptr_nonnull(file);
		ck_assert(fseek(file, _i == 1 ? 50 : 0, SEEK_SET) == 0 && fputs("GIF", file) >= 0 && fclose(file) == 0);
	} else if (_i == 3) {
		remove(image_path);
	}
	ck_assert(!ocean_render_linear(ocean, 1, 1, 0, (float[3]){}, &error) && error.status == OCEAN_BAD_INPUT);
	assert_contains(error.message, image_path);
	assert_contains(error.message, messages[(size_t)_i % 4]);
	remove(image_path);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_single_pixels_stay_sharp_on_low_whatever_the_exposure, 0, 2);
	tcase_add_loop_test(tests, test_distant_detail_does_not_shimmer, 0, 3);
	tcase_add_loop_test(tests, test_transparent_edges_have_no_fringe, 0, 2);
	tcase_add_test(tests, test_haze_takes_contrast_exponentially);
	tcase_add_test(tests, test_shadow_falls_away_from_the_sun);
	tcase_add_test(tests, test_only_a_glowing_billboard_lights_the_water_at_night);
	tcase_add_test(tests, test_painted_sign_is_brighter_with_the_sun_behind_the_camera);
	tcase_add_test(tests, test_floating_billboard_rides_the_swell);
	tcase_add_test(tests, test_submerged_billboard_is_refracted_and_tinted);
	tcase_add_test(tests, test_new_billboard_rises_and_leaves_nothing_behind);
	tcase_add_test(tests, test_png_shows_in_the_first_frame_and_in_linear_output);
	tcase_add_loop_test(tests, test_unreadable_png_fails_the_render_and_is_named, 0, 4);
}

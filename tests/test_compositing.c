/* Texture readback and alpha compositing in libobs. */
#include "gpu/transfers.h"
#include "interop_fixture.h"

#include <stdio.h>
#include <unistd.h>

/* A source that draws one texture */

static gs_texture_t *source_texture;
static void (*on_source_destroy)(void);

static const char *get_source_name(void *type_data)
{
	return "Texture";
}

static void *create_source(obs_data_t *settings, obs_source_t *source)
{
	return source;
}

static void destroy_source(void *context)
{
	if (on_source_destroy)
		on_source_destroy();
}

static uint32_t get_source_width(void *context)
{
	return WIDTH;
}

static uint32_t get_source_height(void *context)
{
	return HEIGHT;
}

static void render_source(void *context, gs_effect_t *effect)
{
	texture_draw(source_texture, WIDTH, HEIGHT);
}

static const struct obs_source_info texture_source_info = {
	.id = "texture",
	.type = OBS_SOURCE_TYPE_INPUT,
	.output_flags = OBS_SOURCE_VIDEO | OBS_SOURCE_SRGB,
	.get_name = get_source_name,
	.create = create_source,
	.destroy = destroy_source,
	.get_width = get_source_width,
	.get_height = get_source_height,
	.video_render = render_source,
};

static void register_texture_source(void)
{
	on_source_destroy = nullptr;
	obs_register_source(&texture_source_info);
}

static gs_texture_t *create_texture(uint32_t width, uint32_t height, const uint8_t *rgba)
{
	obs_enter_graphics();
	gs_texture_t *texture = gs_texture_create(width, height, GS_RGBA, 1, &rgba, 0);
	obs_leave_graphics();
	return texture;
}

static void destroy_texture(gs_texture_t *texture)
{
	obs_enter_graphics();
	gs_texture_destroy(texture);
	obs_leave_graphics();
}

/* Readback */

static double decode_srgb(uint8_t level)
{
	double value = level / 255.0;
	return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static const uint8_t sample_pixels[2][2][4] = {{{255, 0, 0, 255}, {0, 0, 0, 0}},
					       {{10, 200, 30, 255}, {90, 60, 120, 128}}};

START_TEST(test_scaled_readback_averages_in_linear_light)
{
	gs_texture_t *texture = create_texture(2, 2, sample_pixels[0][0]);
	const uint16_t *linear = read_pixels(texture, 1, 1, GS_RGBA16F);
	const uint8_t *encoded = read_pixels(texture, 1, 1, GS_RGBA);
	for (int channel = 0; channel < 4; channel++) {
		double expected = 0;
		for (int i = 0; i < 4; i++) {
			uint8_t level = sample_pixels[i / 2][i % 2][channel];
			expected += (channel < 3 ? decode_srgb(level) : level / 255.0) / 4;
		}
		ck_assert_double_eq_tol(convert_half_to_float(linear[channel]), expected, 0.005);
		ck_assert_double_eq_tol(channel < 3 ? decode_srgb(encoded[channel]) : encoded[channel] / 255.0,
					expected, 0.005);
	}
	destroy_texture(texture);
}
END_TEST

static uint8_t *pixels_at_shutdown;
static atomic_bool is_shutting_down;

static void read_pixels_at_shutdown(void)
{
	if (is_shutting_down)
		pixels_at_shutdown = texture_read_pixels(source_texture, 2, 2, GS_RGBA);
	destroy_texture(source_texture);
}

/* libobs releases an output channel's source after it has stopped the graphics thread. */
START_TEST(test_readback_works_during_shutdown_and_fails_without_graphics)
{
	source_texture = create_texture(2, 2, sample_pixels[0][0]);
	on_source_destroy = read_pixels_at_shutdown;
	obs_source_t *source = obs_source_create("texture", "texture", nullptr, nullptr);
	obs_set_output_source(0, source);
	obs_source_release(source);
	is_shutting_down = true;
	obs_shutdown();
	ck_assert_ptr_nonnull(pixels_at_shutdown);
	ck_assert_mem_eq(pixels_at_shutdown, sample_pixels, sizeof(sample_pixels));
	bfree(pixels_at_shutdown);

	ck_assert(obs_startup("en-US", nullptr, nullptr));
	ck_assert_ptr_null(texture_read_pixels(source_texture, 2, 2, GS_RGBA));
}
END_TEST

/* Alpha */

static const char *const transparent_scenes[] = {
	"defocus=1",
	"sun_elevation_deg=34 sun_azimuth_deg=180 camera_height_m=2 camera_z_m=0 camera_pitch_deg=0 pier=true mast=true",
};

static struct ocean *create_transparent_ocean(const char *assignments)
{
	struct ocean *ocean =
		ocean_create(interop_device,
			     parse_settings("transparent_sky=true paused=true quality=medium %s", assignments), &error);
	assert_ok(ocean);
	return ocean;
}

/* Returns a target that holds the frame with straight alpha. */
static struct ocean_target *render_straight_alpha(struct ocean *ocean, struct ocean_target_desc desc)
{
	struct ocean_target *target = ocean_target_create(interop_device, &desc, &error);
	assert_ok(target && ocean_render(ocean, target, 0, &error));
	return target;
}

static gs_texture_t *render_premultiplied_alpha(struct ocean *ocean, struct swapchain *swapchain)
{
	struct ocean_target *target = swapchain_acquire(swapchain);
	assert_ok(target && ocean_render(ocean, target, 0, &error) && swapchain_present(swapchain, &error));
	return advance_swapchain(swapchain);
}

static obs_source_t *create_image_source(const uint8_t *rgba)
{
	char path[] = "/tmp/ocean-image-XXXXXX.png";
	ck_assert_int_eq(close(mkstemps(path, 4)), 0);
	assert_ok(ocean_write_png(path, rgba, WIDTH, HEIGHT, &error));
	obs_data_t *settings = obs_data_create();
	obs_data_set_string(settings, "file", path);
	obs_data_set_bool(settings, "linear_alpha", true);
	obs_source_t *source = obs_source_create_private("image_source", "image", settings);
	obs_data_release(settings);
	ck_assert_uint_eq(obs_source_get_width(source), WIDTH);
	ck_assert_int_eq(remove(path), 0);
	return source;
}

/* Renders `source` in a scene, over an opaque background. */
static uint8_t *composite_source(obs_source_t *source, float scale)
{
	uint32_t width = (uint32_t)(WIDTH * scale), height = (uint32_t)(HEIGHT * scale);
	obs_scene_t *scene = obs_scene_create_private("scene");
	obs_sceneitem_set_scale(obs_scene_add(scene, source), &(struct vec2){.x = scale, .y = scale});
	obs_enter_graphics();
	gs_texrender_t *canvas = gs_texrender_create(GS_RGBA, GS_ZS_NONE);
	ck_assert(gs_texrender_begin(canvas, width, height));
	gs_clear(GS_CLEAR_COLOR, &(struct vec4){.x = 0.9f, .y = 0.5f, .z = 0.2f, .w = 1}, 0, 0);
	gs_ortho(0, (float)width, 0, (float)height, -100, 100);
	gs_set_cull_mode(GS_NEITHER);
	obs_source_video_render(obs_scene_get_source(scene));
	gs_texrender_end(canvas);
	gs_texture_t *texture = gs_texrender_get_texture(canvas);
	obs_leave_graphics();
	uint8_t *pixels = read_pixels(texture, width, height, GS_RGBA);
	obs_enter_graphics();
	gs_texrender_destroy(canvas);
	obs_leave_graphics();
	obs_scene_release(scene);
	return pixels;
}

static void add_neutral_filter(obs_source_t *source)
{
	obs_source_t *filter = obs_source_create_private("color_filter_v2", "filter", nullptr);
	ck_assert(obs_source_get_output_flags(filter) & OBS_SOURCE_VIDEO);
	obs_source_filter_add(source, filter);
	obs_source_release(filter);
}

static void assert_sdr_matches_image_source(struct ocean *ocean, enum sharing_mode mode)
{
	struct ocean_target *straight = render_straight_alpha(ocean, sdr_desc);
	int translucent_count = 0;
	for (int i = 3; i < BYTE_COUNT; i += 4)
		translucent_count += ocean_target_pixels(straight)[i] > 0 && ocean_target_pixels(straight)[i] < 255;
	ck_assert_int_gt(translucent_count, WIDTH / 2);
	obs_source_t *image = create_image_source(ocean_target_pixels(straight));
	ocean_target_destroy(straight);

	struct swapchain *swapchain = create_swapchain(sdr_desc, mode);
	source_texture = render_premultiplied_alpha(ocean, swapchain);
	obs_source_t *source = obs_source_create_private("texture", "texture", nullptr);
	/* The PNG is rounded to 8 bits before its multiplication by alpha, and each draw rounds again. */
	constexpr int tolerance = 2;
	constexpr float scale = 3.3f;
	size_t scaled_byte_count = 4 * (size_t)(WIDTH * scale) * (size_t)(HEIGHT * scale);
	ck_assert_int_le(compute_max_difference(composite_source(source, scale), composite_source(image, scale),
						scaled_byte_count),
			 tolerance);
	const uint8_t *unfiltered = composite_source(source, 1);
	add_neutral_filter(source);
	add_neutral_filter(image);
	const uint8_t *filtered = composite_source(source, 1);
	ck_assert_int_le(compute_max_difference(filtered, unfiltered, BYTE_COUNT), 1);
	ck_assert_int_le(compute_max_difference(filtered, composite_source(image, 1), BYTE_COUNT), tolerance);
	obs_source_release(source);
	obs_source_release(image);
	swapchain_destroy(swapchain);
}

static void assert_hdr_is_premultiplied(struct ocean *ocean, enum sharing_mode mode)
{
	struct ocean_target *straight = render_straight_alpha(ocean, hdr_desc);
	struct swapchain *swapchain = create_swapchain(hdr_desc, mode);
	const uint16_t *actual = read_pixels(render_premultiplied_alpha(ocean, swapchain), WIDTH, HEIGHT, GS_RGBA16F);
	const uint16_t *source = (const uint16_t *)ocean_target_pixels(straight);
	double max_error = 0;
	for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) {
		double expected =
			convert_half_to_float(source[i]) * (i % 4 == 3 ? 1 : convert_half_to_float(source[i | 3]));
		max_error = fmax(max_error, fabs(convert_half_to_float(actual[i]) - expected) / (expected + 1e-3));
	}
	/* Three values are rounded to half precision. */
	ck_assert_double_le(max_error, 3.0 / 1024);
	swapchain_destroy(swapchain);
	ocean_target_destroy(straight);
}

START_TEST(test_transparent_sky_matches_image_source)
{
	host_load_module("image-source");
	host_load_module("obs-filters");
	enum sharing_mode mode = _i == 0 ? SHARING_ZERO_COPY : SHARING_GPU_COPY;
	faults.lacks_shared_storage = mode == SHARING_GPU_COPY;
	create_device();
	struct ocean *ocean = create_transparent_ocean(transparent_scenes[_i]);
	assert_sdr_matches_image_source(ocean, mode);
	if (_i == 0)
		assert_hdr_is_premultiplied(ocean, mode);
	ocean_destroy(ocean);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, start_obs, stop_obs);
	tcase_add_checked_fixture(tests, register_texture_source, nullptr);
	tcase_add_test(tests, test_scaled_readback_averages_in_linear_light);
	tcase_add_test(tests, test_readback_works_during_shutdown_and_fails_without_graphics);
	tcase_add_loop_test(tests, test_transparent_sky_matches_image_source, 0, COUNT_OF(transparent_scenes));
}

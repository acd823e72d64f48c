/* Every built-in camera shows something in every preset. */
#include "harness.h"

#include <math.h>
#include <stdio.h>

enum {
	image_width = 128,
	image_height = 72,
	pixel_count = image_width * image_height
};

static void assert_image_has_content(struct ocean *ocean, const char *scene)
{
	const uint8_t *rgba = render_frame(ocean, image_width, image_height, 40);
	static float lumas[pixel_count];
	for (int i = 0; i < pixel_count; i++)
		lumas[i] = 0.2126f * rgba[4 * i] + 0.7152f * rgba[4 * i + 1] + 0.0722f * rgba[4 * i + 2];
	double mean = compute_mean(lumas, pixel_count);
	double deviation = sqrt(pow(compute_rms(lumas, pixel_count), 2) - mean * mean);
	ck_assert_msg(mean > 28 && deviation > 3, "%s: luma has mean %.1f and deviation %.1f", scene, mean, deviation);
}

/* A CPU driver gets the presets with the least light or contrast. */
START_TEST(test_no_camera_is_black_or_blank)
{
	const char *const *cameras = ocean_param_find("camera")->names;
	for (const char *const *preset = ocean_param_find("preset")->names; *preset; preset++) {
		if (!has_gpu() && !strstr("glassy-dawn golden-hour moonlit sea-fog thunderstorm wreck", *preset))
			continue;
		struct ocean *ocean = create_test_ocean(parse_settings("quality=low preset=%s", *preset));
		for (const char *const *camera = cameras; *camera; camera++) {
			char scene[128];
			snprintf(scene, sizeof(scene), "quality=low preset=%s camera=%s", *preset, *camera);
			assert_ok(ocean_configure(ocean, parse_settings("%s", scene), &error));
			assert_image_has_content(ocean, scene);
		}
	}
}
END_TEST

START_TEST(test_seafloor_shows_at_default_depth)
{
	const char *scene = "quality=low camera=seafloor floor_zones=sand";
	assert_image_has_content(create_test_ocean(parse_settings("%s", scene)), scene);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_no_camera_is_black_or_blank);
	tcase_add_test(tests, test_seafloor_shows_at_default_depth);
}

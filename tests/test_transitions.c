/* Continuity of live transitions. On a GPU, each preset is tested alone and into the next one. With ALL_PRESET_PAIRS
 * set, it is tested into every other, which takes about 200,000 frames. */
#include "frame_sequence.h"

#include "render/ocean_internal.h"

#include <stdio.h>

static constexpr double max_discontinuity_ratio = 1.5;
static constexpr double thirty_days_s = 30 * 86400;

static void assert_no_discontinuity_or_flashing(const struct frame_sequence *sequence, const char *from, const char *to)
{
	static double max_ratio, max_flashing_fraction;
	double ratio, flashing_fraction = sequence_get_flashing_fraction(sequence);
	int frame = sequence_find_largest_discontinuity(sequence, &ratio);
	if (ratio > max_ratio || flashing_fraction > max_flashing_fraction)
		printf("%s to %s: frame %d has discontinuity ratio %.2f; flashing fraction %.2f\n", from, to, frame,
		       ratio, flashing_fraction);
	max_ratio = fmax(max_ratio, ratio);
	max_flashing_fraction = fmax(max_flashing_fraction, flashing_fraction);
	ck_assert_msg(ratio < max_discontinuity_ratio, "%s to %s: frame differences %.2f, %.2f, %.2f at frame %d", from,
		      to, sequence_get_frame_difference(sequence, frame - 1),
		      sequence_get_frame_difference(sequence, frame),
		      sequence_get_frame_difference(sequence, frame + 1), frame);
	ck_assert_double_lt(flashing_fraction, 0.25);
}

static void run_and_check_transition(struct frame_sequence *sequence, const char *from, const char *to)
{
	sequence_render(sequence, 0.15);
	sequence_start_transition(sequence, parse_scene_settings(to));
	do
		sequence_render(sequence, 0.1);
	while (ocean_stats(sequence->ocean).is_gliding);
	sequence_render(sequence, 0.15);
	assert_no_discontinuity_or_flashing(sequence, from, to);
}

START_TEST(test_metrics_detect_discontinuity_and_flashing)
{
	struct frame_sequence sequence = sequence_create(parse_scene_settings(""), 0);
	sequence_render(&sequence, 0.2);
	assert_ok(ocean_configure(sequence.ocean, parse_scene_settings("exposure_ev=0.2"), &error));
	sequence_render(&sequence, 0.2);
	double ratio;
	sequence_find_largest_discontinuity(&sequence, &ratio);
	ck_assert_double_gt(ratio, max_discontinuity_ratio);
	for (int i = 0; i < 8; i++) {
		assert_ok(ocean_configure(sequence.ocean, parse_scene_settings(i % 2 ? "" : "exposure_ev=2"), &error));
		sequence_render(&sequence, 0.1);
	}
	ck_assert_double_gt(sequence_get_flashing_fraction(&sequence), 0.25);
	sequence_destroy(&sequence);
}
END_TEST

START_TEST(test_preset_transition_has_no_discontinuity_or_flashing)
{
	static const char *const cpu_cases[][2] = {
		{"glassy-dawn", "storm"}, {"moonlit", "deep-blue"}, {"waterline", "wreck"}};
	const struct ocean_param *preset = ocean_param_find("preset");
	int preset_count = (int)preset->max + 1;
	char from[64], to[64];
	snprintf(from, sizeof(from), "preset=%s", has_gpu() ? preset->names[_i % preset_count] : cpu_cases[_i][0]);
	snprintf(to, sizeof(to), "preset=%s",
		 has_gpu() ? preset->names[(_i + _i / preset_count) % preset_count] : cpu_cases[_i][1]);
	/* At the base size, a cross-fade's secondary scene has 48 rows, in which a breaker aliases. */
	uint32_t scale = has_gpu() && strcmp(from, to) != 0 ? 4 : 1;
	struct frame_sequence sequence =
		sequence_create_scaled(parse_scene_settings(from), _i % 2 ? 0 : thirty_days_s, scale);
	/* A constant preset must not flash either. A strike is a discontinuity by design, so it then ends. */
	if (strcmp(from, to) == 0) {
		sequence_render(&sequence, 20);
		ck_assert_double_lt(sequence_get_flashing_fraction(&sequence), 0.25);
		if (parse_scene_settings(from)->lightning_per_min > 0)
			sequence_restart(&sequence, parse_settings("%s lightning_per_min=0", from));
	}
	run_and_check_transition(&sequence, from, to);
	sequence_destroy(&sequence);
}
END_TEST

/* The key light changes from the sun to the moon at this elevation, every dusk and dawn. */
START_TEST(test_image_is_continuous_where_key_light_changes)
{
	constexpr size_t byte_count = 4 * SEQUENCE_WIDTH * SEQUENCE_HEIGHT;
	const uint8_t *images[2];
	for (int i = 0; i < 2; i++) {
		const struct ocean_settings *settings =
			parse_settings("quality=low preset=moonlit sun_elevation_deg=%s", i ? "-6.001" : "-5.999");
		images[i] = render_frame(create_test_ocean(settings), SEQUENCE_WIDTH, SEQUENCE_HEIGHT, 47);
	}
	ck_assert_int_le(compute_max_difference(images[0], images[1], byte_count), 4);
}
END_TEST

START_TEST(test_weather_transition_has_no_discontinuity)
{
	static const char *const changes[] = {"cloud_cover=0.9 rain_mm_per_h=40 fog=0.3",
					      "cloud_cover=0.5 camera_height_m=2500"};
	struct frame_sequence sequence = sequence_create(parse_scene_settings(""), 0);
	run_and_check_transition(&sequence, "fair weather", changes[_i]);
	sequence_destroy(&sequence);
}
END_TEST

START_TEST(test_life_fades_in_and_out_without_discontinuity)
{
	struct frame_sequence sequence =
		sequence_create(parse_scene_settings("preset=bait-ball fish=0"), thirty_days_s);
	run_and_check_transition(&sequence, "no fish", "preset=bait-ball");
	run_and_check_transition(&sequence, "fish", "preset=bait-ball fish=0");
	sequence_destroy(&sequence);
}
END_TEST

START_TEST(test_shore_appears_and_surf_follows_sea_without_discontinuity)
{
	struct frame_sequence sequence =
		sequence_create(parse_scene_settings("preset=tropical-beach shore=none"), thirty_days_s);
	run_and_check_transition(&sequence, "no shore", "preset=tropical-beach");
	run_and_check_transition(
		&sequence, "a low swell",
		"preset=tropical-beach swell_height_m=1.2 swell_period_s=11 swell_direction_deg=30 wind_speed_mps=7");
	sequence_destroy(&sequence);
}
END_TEST

START_TEST(test_repeatedly_interrupted_transition_has_no_discontinuity)
{
	static const char *const targets[] = {"preset=storm", "preset=golden-hour buoy=true",
					      "preset=trade-winds camera_motion=orbit",
					      "preset=moonlit day_mode=cycle fetch_limited=true"};
	struct frame_sequence sequence = sequence_create(parse_scene_settings(""), thirty_days_s);
	for (size_t i = 0; i < COUNT_OF(targets); i++) {
		sequence_render(&sequence, 0.45);
		sequence_start_transition(&sequence, parse_scene_settings(targets[i]));
	}
	run_and_check_transition(&sequence, "interrupted transitions", "preset=overcast");
	const struct ocean_settings *actual = &sequence.ocean->context.params.settings,
				    *expected = parse_scene_settings("preset=overcast");
	ck_assert(actual->wind_speed_mps == expected->wind_speed_mps && actual->seed == expected->seed &&
		  actual->camera_yaw_deg == 0);
	sequence_destroy(&sequence);
}
END_TEST

START_TEST(test_transition_has_no_discontinuity_after_30_days)
{
	static const char *const changes[] = {
		"wind_direction_deg=10 depth_m=12 time_scale=2 loop_s=60 transition_s=1",
		"defocus=1 dimming=0.5 transparent_sky=true paused=true transition_s=1",
		"camera_motion=float exposure_lock=true water=green-coastal",
		"day_mode=still time_of_day_h=23",
		"camera=top-down floor=wreck",
	};
	struct frame_sequence sequence = sequence_create(parse_scene_settings("wind_direction_deg=350"), thirty_days_s);
	run_and_check_transition(&sequence, "day 30", changes[_i]);
	sequence_destroy(&sequence);
}
END_TEST

START_TEST(test_tier_change_preserves_wave_phases)
{
	struct frame_sequence sequence = sequence_create(parse_settings("quality=low"), thirty_days_s);
	sequence_restart(&sequence, parse_settings("quality=low depth_m=15"));
	const float *before = sample_field(sequence.ocean, "height", thirty_days_s, 300, 32);
	sequence_start_transition(&sequence, parse_settings("quality=medium depth_m=15"));
	ck_assert_int_eq(sequence.ocean->world.waves.grid.size, 256);
	ck_assert_double_lt(
		compute_rms_difference(before, sample_field(sequence.ocean, "height", thirty_days_s, 300, 32), 1024),
		0.2 * compute_rms(before, 1024));
	sequence_destroy(&sequence);
}
END_TEST

START_TEST(test_tier_change_warms_up_foam)
{
	const char *target_settings = "quality=medium wind_speed_mps=18";
	struct frame_sequence sequence = sequence_create(parse_settings("quality=low wind_speed_mps=18"), 100);
	sequence_start_transition(&sequence, parse_settings("%s", target_settings));
	const float *actual = sample_field(sequence.ocean, "foam", 100, 300, 32),
		    *expected = sample_field(create_test_ocean(parse_settings("%s", target_settings)), "foam", 100, 300,
					     32);
	ck_assert_double_gt(compute_mean(expected, 1024), 0.01);
	ck_assert_double_lt(compute_rms_difference(actual, expected, 1024), 1e-4);
	sequence_destroy(&sequence);
}
END_TEST

START_TEST(test_outgoing_geometry_animates_during_cross_fade)
{
	struct frame_sequence sequence = sequence_create(parse_scene_settings("camera=deck buoy=true"), 0);
	sequence_start_transition(&sequence, parse_scene_settings("camera=deck transition_s=100"));
	sequence_render(&sequence, 0.3);
	ck_assert_double_gt(cross_fade_get_outgoing_weight(sequence.ocean->update.geometry.fade,
							   sequence.ocean->context.animator.now.caller_s),
			    0.99);
	const uint8_t *actual = memcpy(allocate_scratch(4 * SEQUENCE_WIDTH * SEQUENCE_HEIGHT),
				       ocean_target_pixels(sequence.target), 4 * SEQUENCE_WIDTH * SEQUENCE_HEIGHT);
	const uint8_t *expected = render_frame(create_test_ocean(parse_scene_settings("camera=deck buoy=true")),
					       SEQUENCE_WIDTH, SEQUENCE_HEIGHT, sequence.time_s);
	ck_assert_int_le(compute_max_difference(actual, expected, 4 * SEQUENCE_WIDTH * SEQUENCE_HEIGHT), 1);
	sequence_destroy(&sequence);
}
END_TEST

/* The beach lifts the camera into the air, where there is bloom. Without the beach it is under water. */
START_TEST(test_cross_fade_allocates_for_both_scenes)
{
	struct ocean *ocean = create_test_ocean(parse_settings("shore=beach camera_height_m=-2 camera_z_m=60"));
	struct geometry_fade geometry = {ocean->update.geometry.current, ocean->update.geometry.current, {0, 10}};
	geometry.current.shore = (struct shore_settings){};
	ocean->context.width = ocean->context.height = 16;
	struct ocean_target *target =
		ocean_target_create(get_test_device(), &(struct ocean_target_desc){16, 16}, &error);
	assert_ok(target &&
		  renderer_allocate(&ocean->renderer,
				    &(struct render_request){&ocean->context, &ocean->world, &geometry, target},
				    &error));
	ocean_target_destroy(target);
	ck_assert(ocean->renderer.gbuffer.bloom && ocean->renderer.secondary_gbuffer.bloom);
	ck_assert_ptr_nonnull(ocean->renderer.gbuffer.light_shafts.lens_heights);
}
END_TEST

/* The animator runs on the CPU, so this needs no device. */
START_TEST(test_interpolation_is_monotonic_and_bearings_take_shortest_arc)
{
	struct animator animator = {};
	animator_set_settings(&animator, parse_settings("wind_direction_deg=350"));
	animator_start_transition(&animator, parse_settings("wind_direction_deg=10 camera=diver"),
				  (struct ocean_transition_desc){});
	struct frame_params previous = animator_get_frame_params(&animator, 0, 0);
	int surface_frame_count = 0;
	for (int frame = 1; frame <= 180; frame++) {
		animator_advance(&animator, frame / 60.0);
		const struct frame_params current = animator_get_frame_params(&animator, animator.now.sea_s, 0);
		ck_assert_double_le(fabs(remainder(current.settings.wind_direction_deg, 360)), 10 + 1e-9);
		ck_assert_double_le(current.settings.camera_height_m, previous.settings.camera_height_m);
		surface_frame_count += fabs(current.settings.camera_height_m) < 0.2;
		previous = current;
	}
	ck_assert(previous.settings.camera_height_m == -14);
	ck_assert_int_gt(surface_frame_count, 20);
}
END_TEST

START_TEST(test_transition_starts_from_current_values)
{
	struct animator animator = {};
	animator_set_settings(&animator, create_random_settings());
	for (int change = 0; change < 20; change++) {
		animator_advance(&animator, animator.now.caller_s + 4 * get_random_fraction());
		const struct frame_params before = animator_get_frame_params(&animator, animator.now.sea_s, 0);
		struct ocean_settings *settings = create_random_settings();
		settings->transition_s = 0.1 + 5 * get_random_fraction();
		animator_start_transition(&animator, settings, (struct ocean_transition_desc){});
		const struct frame_params after = animator_get_frame_params(&animator, animator.now.sea_s, 0);
		const struct ocean_param *param;
		for (size_t i = 0; (param = ocean_param_at(i)); i++) {
			double difference = ocean_settings_get(&after.settings, param) -
					    ocean_settings_get(&before.settings, param);
			if (param->effect <= OCEAN_EFFECT_SKY && param->type == OCEAN_PARAM_NUMBER)
				ck_assert_msg(fabs(param->max == 360 ? remainder(difference, 360) : difference) < 1e-6,
					      "%s jumps by %g", param->key, difference);
		}
	}
}
END_TEST

void add_tests(TCase *tests)
{
	int preset_count = (int)ocean_param_find("preset")->max + 1;
	tcase_add_test(tests, test_metrics_detect_discontinuity_and_flashing);
	tcase_add_loop_test(tests, test_preset_transition_has_no_discontinuity_or_flashing, 0,
			    has_gpu() ? preset_count * (getenv("ALL_PRESET_PAIRS") ? preset_count : 2) : 3);
	tcase_add_test(tests, test_image_is_continuous_where_key_light_changes);
	tcase_add_loop_test(tests, test_weather_transition_has_no_discontinuity, 0, 2);
	tcase_add_test(tests, test_life_fades_in_and_out_without_discontinuity);
	tcase_add_test(tests, test_shore_appears_and_surf_follows_sea_without_discontinuity);
	tcase_add_test(tests, test_repeatedly_interrupted_transition_has_no_discontinuity);
	tcase_add_loop_test(tests, test_transition_has_no_discontinuity_after_30_days, 0, has_gpu() ? 5 : 2);
	tcase_add_test(tests, test_tier_change_preserves_wave_phases);
	tcase_add_test(tests, test_tier_change_warms_up_foam);
	tcase_add_test(tests, test_outgoing_geometry_animates_during_cross_fade);
	tcase_add_test(tests, test_cross_fade_allocates_for_both_scenes);
	tcase_add_test(tests, test_interpolation_is_monotonic_and_bearings_take_shortest_arc);
	tcase_add_loop_test(tests, test_transition_starts_from_current_values, 0, 20);
}

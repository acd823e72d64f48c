/* Triggers: their order, timing and limits, and the image that they leave. */
#include "frame_sequence.h"

#include "scene/animator.h"

#include <float.h>
#include <math.h>
#include <unistd.h>

static constexpr double frame_s = 1.0 / 60;

/* A sequencer that drives an animator, as it would an ocean. */
static struct {
	struct ocean_sequencer *sequencer;
	struct animator animator;
	struct ocean *ocean; /* optional */
	double time_s;
	uint64_t last_id, revision;
	bool is_building;
	double started_s[2048], ended_s[2048], event_started_s[2048]; /* the first two by ID */
	int event_count, stop_count;
} run;

static void advance_sequencer(void)
{
	const struct ocean_sequencer_update update = ocean_sequencer_advance(
		run.sequencer,
		(struct ocean_sequencer_input){run.time_s, 0, run.time_s, run.is_building ? 1 : run.revision});
	const struct ocean_transition_desc desc = {update.duration_s, &update.clock};
	if (update.settings && run.revision == 0)
		animator_set_settings(&run.animator, update.settings);
	else if (update.settings)
		animator_start_transition(&run.animator, update.settings, desc);
	if (update.settings && run.ocean)
		ocean_start_transition(run.ocean, update.settings, &desc);
	run.revision = update.settings ? update.revision : run.revision;
	for (enum ocean_event_type type = 0; type < OCEAN_EVENT_COUNT; type++) {
		run.stop_count += update.stops_event[type];
		if (update.event_seeds[type] > 0)
			run.event_started_s[run.event_count++] = run.time_s;
		if (update.event_seeds[type] > 0 && run.ocean)
			ocean_start_event(run.ocean, type, update.event_seeds[type]);
	}
	for (struct ocean_trigger_notification notification;
	     ocean_sequencer_pop_notification(run.sequencer, &notification);) {
		double *time_s = &(notification.has_ended ? run.ended_s : run.started_s)[notification.id];
		ck_assert(*time_s == 0 && (!notification.has_ended || notification.was_cancelled ||
					   run.started_s[notification.id] > 0));
		*time_s = fmax(run.time_s, DBL_MIN);
	}
}

static void start_run(const struct ocean_settings *settings)
{
	ocean_sequencer_destroy(run.sequencer);
	memset(&run, 0, sizeof(run));
	run.sequencer = ocean_sequencer_create(&error);
	ocean_sequencer_configure(run.sequencer, settings, (struct ocean_clock){}, 0);
	advance_sequencer();
}

/* Returns the last frame's settings. */
static struct ocean_settings simulate_duration(double duration_s)
{
	for (long frame = lround(duration_s / frame_s); frame > 0; frame--) {
		run.time_s += frame_s;
		animator_advance(&run.animator, run.time_s);
		advance_sequencer();
	}
	return animator_get_frame_params(&run.animator, run.animator.now.sea_s, 0).settings;
}

/* `json` may be nullptr. */
static bool add_trigger(const char *json, int event, double attack_s, double hold_s, double release_s)
{
	struct ocean_settings *partial = json ? ocean_settings_create_partial() : nullptr;
	assert_ok(!json || ocean_settings_read_json(partial, json, &error));
	const struct ocean_trigger trigger = {
		run.last_id + 1, {.values = {event, attack_s, hold_s, release_s}}, partial};
	bool ok = ocean_sequencer_add_trigger(run.sequencer, &trigger, run.time_s, &error);
	ocean_settings_destroy(partial);
	run.last_id += ok;
	advance_sequencer();
	return ok;
}

START_TEST(test_trigger_follows_attack_hold_and_release)
{
	start_run(parse_settings("haze=0.2 transition_s=60"));
	simulate_duration(2);
	assert_ok(add_trigger("{\"haze\": 0.8}", 0, 2, 5, 4));
	ck_assert_double_gt(simulate_duration(0.1).haze, 0.2);
	ck_assert_double_eq_tol(simulate_duration(0.9).haze, 0.5, 0.01);
	ck_assert_double_eq(simulate_duration(1.05).haze, 0.8);
	ck_assert_double_eq(simulate_duration(4.9).haze, 0.8);
	ck_assert_double_eq_tol(simulate_duration(2.05).haze, 0.5, 0.02);
	ck_assert_double_eq(simulate_duration(2.1).haze, 0.2);
	ck_assert_double_eq_tol(run.started_s[1], 2, 0.05);
	ck_assert_double_eq_tol(run.ended_s[1], 13, 0.1);
}
END_TEST

START_TEST(test_later_trigger_wins_only_its_own_keys)
{
	start_run(parse_settings("haze=0.2"));
	assert_ok(add_trigger("{\"haze\": 0.8, \"bloom\": 1}", 0, 1, 100, 1));
	assert_ok(add_trigger("{\"haze\": 0.5}", 0, 1, 100, 1));
	ocean_sequencer_configure(run.sequencer, parse_settings("haze=0.3 fog=0.4"), (struct ocean_clock){}, 0);
	struct ocean_settings now = simulate_duration(4);
	ck_assert(now.haze == 0.5 && now.bloom == 1 && now.fog == 0.4);
	ck_assert_uint_eq(ocean_sequencer_cancel_trigger(run.sequencer, 2), 1);
	ck_assert_double_eq(simulate_duration(2).haze, 0.8);
	ck_assert_uint_eq(ocean_sequencer_cancel_trigger(run.sequencer, 2), 0);
	ck_assert_uint_eq(ocean_sequencer_cancel_trigger(run.sequencer, 0), 1);
	now = simulate_duration(2);
	ck_assert(now.haze == 0.3 && now.bloom == PARAM(bloom)->initial && run.ended_s[1] > 0);
}
END_TEST

START_TEST(test_hold_counts_from_when_scene_is_built)
{
	start_run(parse_settings("format=1"));
	run.is_building = true;
	assert_ok(add_trigger("{\"preset\": \"wreck\"}", 0, 0, 1, 0));
	simulate_duration(5);
	ck_assert(run.started_s[1] == 0 && run.ended_s[1] == 0);
	run.is_building = false;
	simulate_duration(2);
	ck_assert_double_eq_tol(run.ended_s[1] - run.started_s[1], 1, 0.06);
}
END_TEST

START_TEST(test_events_of_one_type_are_serialized)
{
	start_run(parse_settings("format=1"));
	for (int i = 0; i < 3; i++)
		assert_ok(add_trigger(nullptr, OCEAN_EVENT_WHALE, 3, 15, 5));
	assert_ok(add_trigger(nullptr, OCEAN_EVENT_LIGHTNING, 3, 15, 5));
	ck_assert_int_eq(run.event_count, 2);
	double duration_s = ocean_event_get_duration_s(OCEAN_EVENT_WHALE);
	simulate_duration(duration_s + 1);
	ck_assert_int_eq(run.event_count, 3);
	ck_assert(run.event_started_s[2] >= duration_s && run.ended_s[1] > 0 && run.started_s[3] == 0);
	ocean_sequencer_cancel_trigger(run.sequencer, 0);
	simulate_duration(2);
	ck_assert(run.event_count == 3 && run.stop_count == 1 && run.started_s[3] == 0 && run.ended_s[3] > 0);
	ck_assert_uint_eq(ocean_sequencer_get_status(run.sequencer).trigger_count, 0);
}
END_TEST

START_TEST(test_limits_reject_trigger_and_change_nothing)
{
	start_run(parse_settings("format=1"));
	ck_assert(!add_trigger("{\"width\": 64}", 0, 1, 1, 1));
	assert_contains(error.message, "width: a trigger cannot set it");
	ck_assert(!add_trigger("{\"haze\": 1}", 0, NAN, 1, 1));
	assert_contains(error.message, "attack_s");
	while (add_trigger("{\"haze\": 1}", 0, 1, 100, 1))
		continue;
	assert_contains(error.message, "50 a second");
	ck_assert_uint_eq(run.last_id, OCEAN_MAX_TRIGGERS_PER_S);
	simulate_duration(1);
	while (add_trigger("{\"haze\": 1}", 0, 1, 100, 1))
		continue;
	assert_contains(error.message, "64 at a time");
	ck_assert_uint_eq(ocean_sequencer_get_status(run.sequencer).trigger_count, OCEAN_MAX_TRIGGERS);
}
END_TEST

/* The oracle is a second animator that gets only the user's settings. */
START_TEST(test_random_triggers_return_to_undisturbed_sea)
{
	static const char *const requests[] = {"{\"preset\": \"storm\"}",
					       "{\"preset\": \"coral-reef\"}",
					       "{\"wind_speed_mps\": 33}",
					       "{\"sun_elevation_deg\": -20}",
					       "{\"camera\": \"diver\", \"camera_motion\": \"drift\"}",
					       "{\"day_mode\": \"still\"}",
					       "{\"floor\": \"wreck\", \"seed\": 9}",
					       nullptr};
	static const char *const bases[] = {
		"weather_mode=dynamic weather_period_s=200 day_mode=cycle camera_motion=orbit",
		"countdown=sunrise countdown_duration_min=5 camera_motion=drift"};
	struct animator expected = {};
	animator_set_settings(&expected, parse_settings("%s", bases[_i]));
	start_run(parse_settings("%s", bases[_i]));
	while (run.last_id < 1000) {
		const char *json = requests[(int)(8 * get_random_fraction())];
		(void)add_trigger(json, json ? 0 : OCEAN_CUE_SQUALL, 3 * get_random_fraction(),
				  5 * get_random_fraction(), 3 * get_random_fraction());
		if (get_random_fraction() < 0.1)
			ocean_sequencer_cancel_trigger(run.sequencer, run.last_id - 1);
		simulate_duration(0.2 * get_random_fraction());
	}
	const struct ocean_settings now = simulate_duration(20);
	animator_advance(&expected, run.time_s);
	const struct ocean_settings undisturbed = animator_get_frame_params(&expected, expected.now.sea_s, 0).settings;
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		ck_assert_msg(fabs(ocean_settings_get(&now, param) - ocean_settings_get(&undisturbed, param)) < 1e-6,
			      "%s differs", param->key);
	for (uint64_t id = 1; id <= run.last_id; id++)
		ck_assert_double_gt(run.ended_s[id], 0);
}
END_TEST

START_TEST(test_trigger_overrides_weather_and_day)
{
	start_run(parse_settings("weather_mode=dynamic day_mode=cycle time_of_day_h=12"));
	const struct ocean_settings before = simulate_duration(900);
	assert_ok(add_trigger("{\"rain_mm_per_h\": 70, \"sun_elevation_deg\": 3}", 0, 1, 100, 1));
	simulate_duration(50);
	assert_ok(add_trigger("{\"bloom\": 0}", 0, 0, 100, 0));
	const struct ocean_settings during = simulate_duration(5);
	ck_assert(during.rain_mm_per_h == 70 && during.sun_elevation_deg == 3);
	ck_assert_double_eq_tol(during.wind_speed_mps, before.wind_speed_mps, 1e-6);
	ck_assert_double_eq_tol(during.sun_azimuth_deg, before.sun_azimuth_deg, 1e-6);
}
END_TEST

START_TEST(test_other_updates_disturb_neither_attack_nor_day_of_trigger)
{
	start_run(parse_settings("haze=0 transition_s=0"));
	assert_ok(add_trigger("{\"haze\": 1, \"day_mode\": \"cycle\", \"time_of_day_h\": 6, \"day_length_s\": 240}", 0,
			      60, 100, 1));
	simulate_duration(10);
	ocean_sequencer_configure(run.sequencer, parse_settings("haze=0 transition_s=0 audio_wind=0.5"),
				  (struct ocean_clock){run.time_s, run.time_s}, 0);
	assert_ok(add_trigger(nullptr, OCEAN_EVENT_WHALE, 0, 0, 0));
	ck_assert_double_eq_tol(simulate_duration(20).haze, 0.5, 0.01);
	/* Noon, at the ephemeris's latitude of 28 degrees. */
	ck_assert_double_eq_tol(simulate_duration(30).sun_elevation_deg, 62, 0.1);
}
END_TEST

START_TEST(test_event_follows_attack_of_its_settings)
{
	start_run(parse_settings("format=1"));
	assert_ok(add_trigger("{\"preset\": \"storm\"}", OCEAN_EVENT_WHALE, 4, 0, 1));
	ck_assert_double_eq(simulate_duration(3.9 + ocean_event_get_duration_s(OCEAN_EVENT_WHALE)).wind_speed_mps, 24);
	ck_assert_int_eq(run.event_count, 1);
	ck_assert_double_eq_tol(run.event_started_s[0], 4, 0.1);
}
END_TEST

/* Immediate changes between a bright and a dark image at several rates, with both kinds of lightning. */
START_TEST(test_no_rate_of_triggers_makes_image_flash)
{
	static const double intervals_s[] = {0.1, 0.27, 0.55, 2.1};
	const char *assignments = "quality=low transition_s=0 cloud_cover=0.7 exposure_ev=1 lightning_per_min=20";
	struct frame_sequence frames = sequence_create(parse_settings("%s", assignments), 0);
	start_run(parse_settings("%s", assignments));
	run.ocean = frames.ocean;
	frames.fps = 20;
	double interval_s = intervals_s[_i], next_s = 0, largest_difference = 0;
	while (run.time_s < 4) {
		if (run.time_s >= next_s) {
			(void)add_trigger("{\"exposure_ev\": -4}", 0, 0, 0.5 * interval_s, 0);
			(void)add_trigger(nullptr, OCEAN_EVENT_LIGHTNING, 0, 0, 0);
			next_s += interval_s;
		}
		do
			assert_ok(ocean_render(frames.ocean, frames.target, frames.time_s, &error));
		while (ocean_stats(frames.ocean).is_building && usleep(10000) == 0);
		sequence_render(&frames, 1 / frames.fps);
		simulate_duration(1 / frames.fps);
		largest_difference = fmax(largest_difference, sequence_get_frame_difference(&frames, frames.count - 1));
	}
	ck_assert_double_gt(largest_difference, 20);
	ck_assert_double_lt(sequence_get_flashing_fraction(&frames), 0.25);
	sequence_destroy(&frames);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_trigger_follows_attack_hold_and_release);
	tcase_add_test(tests, test_later_trigger_wins_only_its_own_keys);
	tcase_add_test(tests, test_hold_counts_from_when_scene_is_built);
	tcase_add_test(tests, test_events_of_one_type_are_serialized);
	tcase_add_test(tests, test_limits_reject_trigger_and_change_nothing);
	tcase_add_loop_test(tests, test_random_triggers_return_to_undisturbed_sea, 0, 2);
	tcase_add_test(tests, test_trigger_overrides_weather_and_day);
	tcase_add_test(tests, test_other_updates_disturb_neither_attack_nor_day_of_trigger);
	tcase_add_test(tests, test_event_follows_attack_of_its_settings);
	tcase_add_loop_test(tests, test_no_rate_of_triggers_makes_image_flash, 0, 4);
}

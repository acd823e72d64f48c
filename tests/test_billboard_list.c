/* The `billboards` setting with no GPU: reading it, its transitions and triggers, and placement in the image. */
#include "harness.h"

#include "scene/animator.h"

#include <math.h>
#include <stdio.h>

static struct ocean_billboard create_billboard(const char *name)
{
	struct ocean_billboard billboard = {};
	snprintf(billboard.name, sizeof(billboard.name), "%s", name);
	for (int field = 0; field < OCEAN_BILLBOARD_FIELD_COUNT; field++)
		billboard.values[field] = NAN;
	return billboard;
}

static double get_value(const struct ocean_settings *settings, size_t index, enum ocean_billboard_field field)
{
	ck_assert_ptr_nonnull(ocean_settings_get_billboard(settings, index));
	return ocean_billboard_get_value(ocean_settings_get_billboard(settings, index), field);
}

static const struct {
	const char *json, *message;
} invalid_lists[] = {
	{"[\"Logo\"]", "billboards, item 1: use an object"},
	{"[{\"x_m\": 1}]", "either a source or an image"},
	{"[{\"source\": \"a\", \"image\": \"b\"}]", "either a source or an image"},
	{"[{\"source\": \"\"}]", "source: use a name"},
	{"[{\"source\": \"a\"}, {\"source\": \"a\", \"width\": 3}]",
	 "item 2: unknown key \"width\"; use source, image"},
	{"[{\"source\": \"a\", \"mount\": \"flying\"}]", "standing, floating, submerged"},
	{"[{\"source\": \"a\", \"opacity\": 50}]", "opacity: 50 is not allowed"},
	{"[{}, {}, {}, {}, {}, {}, {}, {}, {}]", "9 items exceed the limit of 8"},
};

START_TEST(test_invalid_list_names_its_cause_and_changes_nothing)
{
	struct ocean_settings *settings = parse_settings("billboards=[{\"Source\":\"Logo\",\"X_M\":\"3\"}]");
	ck_assert(!ocean_settings_set_text(settings, ocean_param_find("billboards"), invalid_lists[_i].json, &error));
	assert_contains(error.message, invalid_lists[_i].message);
	ck_assert_double_eq(get_value(settings, 0, OCEAN_BILLBOARD_X), 3);
}
END_TEST

START_TEST(test_relative_image_starts_from_the_settings_file)
{
	static const char path[] = "./billboard-test.json";
	FILE *file = fopen(path, "w");
	ck_assert_ptr_nonnull(file);
	fputs("{\"billboards\": [{\"image\": \"a.png\"}, {\"image\": \"/b.png\"}, {\"source\": \"c\"}]}", file);
	fclose(file);
	struct ocean_settings *settings = parse_settings("seed=1");
	assert_ok(ocean_settings_read_file(settings, path, &error));
	remove(path);
	static const char *const expected[] = {"./a.png", "/b.png", "c"};
	for (size_t i = 0; i < COUNT_OF(expected); i++)
		ck_assert_str_eq(ocean_settings_get_billboard(settings, i)->name, expected[i]);
}
END_TEST

static struct ocean_billboard create_random_billboard(void)
{
	struct ocean_billboard billboard = create_billboard((char[]){(char)('a' + 12 * get_random_fraction()), 0});
	for (enum ocean_billboard_field field = 0; field < OCEAN_BILLBOARD_FIELD_COUNT; field++) {
		const struct ocean_param *param = ocean_billboard_get_field(field);
		double value =
			fmax(param->min, -50) + (fmin(param->max, 50) - fmax(param->min, -50)) * get_random_fraction();
		if (field == OCEAN_BILLBOARD_X || get_random_fraction() < 0.6)
			billboard.values[field] = param->names ? round(value) : value;
	}
	return billboard;
}

/* Over a 2 s transition, the minimum-jerk path is at most 1.875 times as fast as a linear one. */
START_TEST(test_random_edits_move_no_visible_billboard_abruptly_and_reach_their_targets)
{
	constexpr double frame_s = 1.0 / 60;
	struct ocean_settings *settings = parse_settings("transition_s=2");
	struct animator animator = {};
	animator_set_settings(&animator, settings);
	struct frame_params previous = animator_get_frame_params(&animator, 0, 0);
	for (int frame = 1; frame <= 6400; frame++) {
		if (frame <= 6000 && get_random_fraction() < 0.03) {
			const struct ocean_billboard billboard = create_random_billboard();
			(void)ocean_settings_set_billboard(settings, (size_t)(11 * get_random_fraction()),
							   get_random_fraction() < 0.2 ? nullptr : &billboard, nullptr);
			animator_start_transition(&animator, settings, (struct ocean_transition_desc){});
		}
		animator_advance(&animator, frame * frame_s);
		const struct frame_params params = animator_get_frame_params(&animator, animator.now.sea_s, 0);
		for (size_t i = 0; i < BILLBOARD_SLOT_COUNT; i++) {
			const struct billboard_pose *from = &previous.billboards[i], *to = &params.billboards[i];
			ck_assert_double_le(fabs(to->presence - from->presence), 3 * frame_s);
			if (from->presence > 0.01 && to->presence > 0.01)
				ck_assert_double_le(fabs(to->x_m - from->x_m), 3 * 100 * frame_s);
		}
		previous = params;
	}
	double sum_m = 0;
	for (size_t i = 0; i < BILLBOARD_SLOT_COUNT; i++)
		sum_m += previous.billboards[i].presence * previous.billboards[i].x_m;
	for (size_t i = 0; ocean_settings_get_billboard(settings, i); i++)
		sum_m -= get_value(settings, i, OCEAN_BILLBOARD_X);
	ck_assert(ocean_settings_get_billboard(settings, 0) && fabs(sum_m) < 1e-9);
}
END_TEST

START_TEST(test_renamed_source_keeps_its_billboard_standing)
{
	struct animator animator = {};
	animator_set_settings(&animator, parse_settings("billboards=[{\"source\":\"old\",\"x_m\":4}]"));
	animator_start_transition(&animator, parse_settings("billboards=[{\"source\":\"new\",\"x_m\":4}]"),
				  (struct ocean_transition_desc){});
	animator_advance(&animator, 1);
	const struct frame_params params = animator_get_frame_params(&animator, 1, 0);
	ck_assert(params.billboards[0].presence == 1 && params.billboards[1].presence == 0);
}
END_TEST

static const struct ocean_settings *advance_sequencer(struct ocean_sequencer *sequencer, double time_s)
{
	return ocean_sequencer_advance(sequencer, (struct ocean_sequencer_input){time_s, 0, time_s, UINT64_MAX})
		.settings;
}

START_TEST(test_trigger_merges_its_billboards_and_then_restores_the_list)
{
	const struct ocean_param *param = ocean_param_find("billboards");
	struct ocean_settings *user = parse_settings("billboards=[{\"source\":\"Logo\",\"x_m\":7,\"opacity\":0.5}]"),
			      *partial = ocean_settings_create_partial();
	struct ocean_sequencer *sequencer = ocean_sequencer_create(&error);
	ocean_sequencer_configure(sequencer, user, (struct ocean_clock){}, 0);
	advance_sequencer(sequencer, 0);
	assert_ok(ocean_settings_set_text(partial, param, "[{\"source\":\"Name\"},{\"source\":\"Logo\",\"opacity\":1}]",
					  &error));
	const struct ocean_trigger trigger = {1, {.values = {0, 1, 1, 1}}, partial};
	assert_ok(ocean_sequencer_add_trigger(sequencer, &trigger, 0, &error));
	const struct ocean_settings *merged = advance_sequencer(sequencer, 0);
	ck_assert(get_value(merged, 0, OCEAN_BILLBOARD_X) == 7 && get_value(merged, 0, OCEAN_BILLBOARD_OPACITY) == 1);
	ck_assert_str_eq(ocean_settings_get_billboard(merged, 1)->name, "Name");

	for (size_t i = 0; i < OCEAN_MAX_BILLBOARDS; i++) {
		const struct ocean_billboard other = create_billboard("Other");
		assert_ok(ocean_settings_set_billboard(partial, i, &other, &error));
	}
	ck_assert(!ocean_sequencer_add_trigger(sequencer, &trigger, 0, &error));
	ck_assert_str_eq(error.message, "billboards: 10 items exceed the limit of 8");
	advance_sequencer(sequencer, 0.1);
	ck_assert_double_eq(ocean_settings_get(advance_sequencer(sequencer, 3), param),
			    ocean_settings_get(user, param));
	ocean_sequencer_destroy(sequencer);
	ocean_settings_destroy(partial);
}
END_TEST

struct image_box {
	double min_x, max_x, min_y, max_y;
};

static struct image_box find_box(const struct ocean_billboard *billboard, const struct ocean_billboard_view *view)
{
	constexpr int step_count = 50;
	struct image_box box = {1, 0, 1, 0};
	for (int row = 0; row <= step_count; row++) {
		for (int column = 0; column <= step_count; column++) {
			double x = (double)column / step_count, y = (double)row / step_count;
			if (isfinite(ocean_billboard_pick(billboard, view, x, y)))
				box = (struct image_box){fmin(box.min_x, x), fmax(box.max_x, x), fmin(box.min_y, y),
							 fmax(box.max_y, y)};
		}
	}
	return box;
}

START_TEST(test_new_billboard_is_readable_in_every_preset)
{
	for (const char *const *preset = ocean_param_find("preset")->names; *preset; preset++) {
		const struct ocean_billboard_view view = {parse_settings("preset=%s", *preset), .aspect_ratio = 3};
		struct ocean_billboard billboard = create_billboard("Logo");
		ocean_billboard_place_in_view(&billboard, &view);
		const struct image_box box = find_box(&billboard, &view);
		ck_assert_msg(box.min_x > 0 && box.max_x < 1 && box.min_y > 0 && box.max_y < 1 &&
				      box.max_x - box.min_x > 0.3 && box.max_y - box.min_y > 0.12,
			      "%s: x from %g to %g, y from %g to %g", *preset, box.min_x, box.max_x, box.min_y,
			      box.max_y);
	}
}
END_TEST

START_TEST(test_new_billboards_do_not_cover_each_other)
{
	struct ocean_settings *settings = parse_settings("preset=%s", _i ? "coral-reef" : "open-ocean");
	const struct ocean_billboard_view view = {settings, .aspect_ratio = 16.0 / 9};
	for (size_t count = 0; count < 5; count++) {
		struct ocean_billboard billboard = create_billboard("Logo");
		ocean_billboard_place_in_view(&billboard, &view);
		const struct image_box box = find_box(&billboard, &view);
		for (size_t i = 0; i < count; i++)
			ck_assert(isinf(ocean_billboard_pick(ocean_settings_get_billboard(settings, i), &view,
							     0.5 * (box.min_x + box.max_x),
							     0.5 * (box.min_y + box.max_y))));
		assert_ok(ocean_settings_set_billboard(settings, count, &billboard, &error));
	}
}
END_TEST

/* A pinhole camera 10 m up, with tan(fov / 2) = 1, sees a point of the sea z metres ahead at y = 0.5 + 5 / z. */
START_TEST(test_drag_follows_the_pointer)
{
	const struct ocean_billboard_view view = {
		parse_settings(
			"width=100 height=100 camera_height_m=10 camera_z_m=0 camera_pitch_deg=0 camera_fov_deg=90"),
		.aspect_ratio = 2};
	struct ocean_billboard slid = create_billboard("Logo"), lifted = slid;
	ocean_billboard_drag(&slid, &view, 0.1, -0.125, false);
	ck_assert_double_eq_tol(slid.values[OCEAN_BILLBOARD_Z], -40, 0.02);
	ck_assert_double_eq_tol(slid.values[OCEAN_BILLBOARD_X], 8, 0.02);
	ck_assert_double_nan(slid.values[OCEAN_BILLBOARD_Y]);
	ocean_billboard_drag(&lifted, &view, 0, -0.1, true);
	ck_assert_double_eq_tol(lifted.values[OCEAN_BILLBOARD_Y], 4, 0.02);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_invalid_list_names_its_cause_and_changes_nothing, 0, COUNT_OF(invalid_lists));
	tcase_add_test(tests, test_relative_image_starts_from_the_settings_file);
	tcase_add_test(tests, test_random_edits_move_no_visible_billboard_abruptly_and_reach_their_targets);
	tcase_add_test(tests, test_renamed_source_keeps_its_billboard_standing);
	tcase_add_test(tests, test_trigger_merges_its_billboards_and_then_restores_the_list);
	tcase_add_test(tests, test_new_billboard_is_readable_in_every_preset);
	tcase_add_loop_test(tests, test_new_billboards_do_not_cover_each_other, 0, 2);
	tcase_add_test(tests, test_drag_follows_the_pointer);
}

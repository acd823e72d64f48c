/* OBS sources on billboards, in libobs. */
#include "obs_fixture.h"

#include "gpu/transfers.h"

#include <graphics/vec4.h>
#include <math.h>

/* The camera is level, 2 m above the origin, and tan(fov / 2) is 0.375: at 20 m, a metre is 6 pixels. */
static const char calm_sea[] =
	"{\"quality\": \"medium\", \"wind_speed_mps\": 0, \"swell_height_m\": 0, \"cloud_cover\": 0, \"cirrus\": 0, "
	"\"haze\": 0, \"camera_height_m\": 2, \"camera_z_m\": 0, \"camera_pitch_deg\": 0, \"camera_fov_deg\": 41.1121, "
	"\"paused\": true, \"transition_s\": 0, "
	"\"billboards\": [{\"source\": \"Colour\", \"x_m\": 2, \"y_m\": 1, \"width_m\": 6}]}";
static const uint8_t color[] = {230, 30, 60};

static void update_color_source(obs_source_t *source, int width, int height)
{
	char json[96];
	snprintf(json, sizeof(json), "{\"color\": %u, \"width\": %d, \"height\": %d}",
		 0xff000000u | (unsigned)(color[0] | color[1] << 8 | color[2] << 16), width, height);
	send_update(source, json);
}

static obs_source_t *create_color_source(const char *name)
{
	obs_source_t *source = obs_source_create("color_source_v3", name, nullptr, nullptr);
	update_color_source(source, 600, 300);
	return source;
}

static void delete_source(obs_source_t *source)
{
	obs_source_remove(source);
	obs_source_release(source);
}

static bool is_color(const uint8_t *pixel)
{
	return compute_max_difference(pixel, color, 3) <= 2;
}

static bool is_reddish(const uint8_t *pixel)
{
	return pixel[0] > pixel[2] + 20;
}

struct pixel_box {
	int left, top, right, bottom; /* the last two are exclusive */
};

static struct pixel_box find_box(const uint8_t *rgba, int first_row, bool (*is_member)(const uint8_t *))
{
	struct pixel_box box = {WIDTH, HEIGHT};
	for (int y = first_row; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			if (is_member(rgba + 4 * (ptrdiff_t)(y * WIDTH + x)))
				box = (struct pixel_box){x < box.left ? x : box.left, y < box.top ? y : box.top,
							 x < box.right ? box.right : x + 1, y + 1};
	return box;
}

static bool is_near(struct pixel_box a, struct pixel_box b, int tolerance_px)
{
	return abs(a.left - b.left) <= tolerance_px && abs(a.top - b.top) <= tolerance_px &&
	       abs(a.right - b.right) <= tolerance_px && abs(a.bottom - b.bottom) <= tolerance_px;
}

static const struct pixel_box no_box = {WIDTH, HEIGHT}, sign_box = {74, 33, 110, 51};

/* Its edges are anti-aliased, so they may be a pixel inside. */
static const uint8_t *wait_for_box(obs_source_t *ocean, struct pixel_box expected)
{
	struct pixel_box box = no_box;
	for (double start_s = get_time_s(); get_time_s() - start_s < 120; wait_for_frames(1)) {
		const uint8_t *rgba = take_screenshot(ocean);
		box = find_box(rgba, 0, is_color);
		if (is_near(box, expected, 1))
			return rgba;
	}
	ck_abort_msg(
		"timeout: the colour spans x from %d to %d and y from %d to %d; expected %d to %d and %d to %d. %s",
		box.left, box.right, box.top, box.bottom, expected.left, expected.right, expected.top, expected.bottom,
		get_status_json(ocean));
}

static void wait_for_warning(obs_source_t *ocean, const char *substring, bool is_expected)
{
	for (double start_s = get_time_s(); (strstr(get_status_json(ocean), substring) != nullptr) != is_expected;
	     wait_for_frames(1))
		ck_assert_msg(get_time_s() - start_s < 60, "timeout for \"%s\": %s", substring, get_status_json(ocean));
}

/* The oracle is the sampled height field: each column shows the billboard down to the highest nearer water. */
static void check_crests(obs_source_t *ocean)
{
	constexpr int sample_count = 512;
	constexpr double extent_m = 128;
	ck_assert_str_eq(
		request_settings(
			ocean,
			"{\"settings\": {\"seed\": 2, \"swell_height_m\": 3, \"swell_period_s\": 5, \"choppiness\": 0, "
			"\"camera_height_m\": 5, \"camera_fov_deg\": 14.25, \"billboards\": [{\"source\": \"Colour\", "
			"\"z_m\": -60, \"y_m\": -3, \"width_m\": 25}]}}"),
		"");
	struct ocean_settings *settings = parse_settings("seed=1");
	assert_ok(ocean_settings_read_json(settings, get_settings_json(ocean), &error));
	struct ocean *reference = ocean_create(get_test_device(), settings, &error);
	const float *heights_m = sample_field(reference, "height", 0, extent_m, sample_count);
	ocean_destroy(reference);
	int expected_rows[WIDTH], bottom = 0, crest_count = 0;
	for (int x = 6; x < WIDTH - 6; x++) {
		double min_row = INFINITY, row = 0;
		for (int step = 20; step <= 240; step++) {
			double distance_m = 0.25 * step - 0.125, east_m = (x + 0.5 - 0.5 * WIDTH) * distance_m / 360;
			row = 0.5 * HEIGHT + 360 *
						     (5 - heights_m[(sample_count / 2 - step) * sample_count +
								    (int)(4 * east_m + 0.5 * sample_count)]) /
						     distance_m;
			min_row = fmin(min_row, row);
		}
		expected_rows[x] = (int)lround(min_row);
		bottom = expected_rows[x] > bottom ? expected_rows[x] : bottom;
		crest_count += row - min_row > 4;
	}
	ck_assert_int_gt(crest_count, 20);
	const uint8_t *rgba;
	do {
		wait_for_frames(1);
		rgba = take_screenshot(ocean);
	} while (find_box(rgba, 0, is_color).right < WIDTH - 8);
	for (int x = 6; x < WIDTH - 6; x++) {
		int row = 25;
		while (row < HEIGHT && is_color(rgba + 4 * (ptrdiff_t)(row * WIDTH + x)))
			row++;
		ck_assert_msg(abs(row + 1 - expected_rows[x]) <= 2, "column %d ends at %d, not %d", x, row,
			      expected_rows[x]);
	}
	update_source(ocean, calm_sea);
	wait_for_box(ocean, sign_box);
}

/* Returns the level in sRGB, where 255 is SDR white. */
static double read_hdr_level(obs_source_t *source, int x, int y, int channel)
{
	uint8_t *rows;
	uint32_t row_bytes;
	obs_enter_graphics();
	gs_texrender_t *canvas = gs_texrender_create(GS_RGBA16F, GS_ZS_NONE);
	gs_stagesurf_t *staging_surface = gs_stagesurface_create(1, 1, GS_RGBA16F);
	gs_texrender_begin_with_color_space(canvas, 1, 1, GS_CS_709_EXTENDED);
	gs_clear(GS_CLEAR_COLOR, &(struct vec4){}, 0, 0);
	gs_ortho((float)x, (float)x + 1, (float)y, (float)y + 1, -100, 100);
	obs_source_video_render(source);
	gs_texrender_end(canvas);
	gs_stage_texture(staging_surface, gs_texrender_get_texture(canvas));
	gs_stagesurface_map(staging_surface, &rows, &row_bytes);
	double linear = convert_half_to_float(((const uint16_t *)rows)[channel]);
	gs_stagesurface_unmap(staging_surface);
	gs_stagesurface_destroy(staging_surface);
	gs_texrender_destroy(canvas);
	obs_leave_graphics();
	return 255 * (1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static void check_hdr_color(obs_source_t *ocean)
{
	ck_assert(host_reset_video(
		&(struct host_desc){WIDTH, HEIGHT, 10, VIDEO_FORMAT_P010, .colorspace = VIDEO_CS_2100_PQ}));
	wait_until(obs_source_get_color_space(ocean, 0, nullptr) == GS_CS_709_EXTENDED);
	for (int channel = 0; channel < 3; channel++)
		ck_assert_double_eq_tol(read_hdr_level(ocean, 90, 40, channel), color[channel], 2);
}

/* A source whose grey level counts OBS's frames */

static constexpr int counter_step = 8;
static constexpr int counter_period = 256 / counter_step;

static const char *get_counter_name(void *type_data)
{
	return "Counter";
}

static void *create_counter(obs_data_t *settings, obs_source_t *source)
{
	return bzalloc(sizeof(int));
}

static uint32_t get_counter_size(void *count)
{
	return 16;
}

static void tick_counter(void *count, float seconds)
{
	*(int *)count = (*(int *)count + 1) % counter_period;
}

static void render_counter(void *count, gs_effect_t *unused)
{
	gs_effect_t *effect = obs_get_base_effect(OBS_EFFECT_SOLID);
	gs_effect_set_color(gs_effect_get_param_by_name(effect, "color"),
			    0xff000000u | 0x010101u * (uint32_t)(*(int *)count * counter_step));
	while (gs_effect_loop(effect, "Solid"))
		gs_draw_sprite(nullptr, 0, 16, 16);
}

static struct {
	obs_source_t *ocean, *counter;
	atomic_int stall_ms, min_frame_count;
} delay;

/* Between two of OBS's frames. It then holds OBS up, so that even a busy CPU driver finishes the ocean's frame. */
static void measure_delay(void *unused, float seconds)
{
	const uint8_t *pixel = take_screenshot(delay.ocean) + 4 * (ptrdiff_t)(40 * WIDTH + WIDTH / 2);
	int frame_count = *(int *)obs_obj_get_data(delay.counter) - (int)lround((double)pixel[1] / counter_step);
	if (abs(pixel[0] - pixel[2]) <= 2 && frame_count >= 0 && frame_count < delay.min_frame_count)
		delay.min_frame_count = frame_count;
	os_sleep_ms((uint32_t)delay.stall_ms);
}

static void check_delay(obs_source_t *ocean)
{
	static const struct obs_source_info info = {"counter",
						    OBS_SOURCE_TYPE_INPUT,
						    OBS_SOURCE_VIDEO | OBS_SOURCE_CUSTOM_DRAW,
						    get_counter_name,
						    create_counter,
						    bfree,
						    get_counter_size,
						    get_counter_size,
						    .video_tick = tick_counter,
						    .video_render = render_counter};
	obs_register_source(&info);
	delay.ocean = ocean;
	delay.counter = obs_source_create("counter", "Counter", nullptr, nullptr);
	delay.min_frame_count = counter_period;
	update_source(ocean, "{\"billboards\": [{\"source\": \"Counter\", \"width_m\": 6}]}");
	obs_add_tick_callback(measure_delay, nullptr);
	for (double start_s = get_time_s(); delay.min_frame_count > 2 && get_time_s() - start_s < 60; os_sleep_ms(50))
		delay.stall_ms = (int)(100 * (get_time_s() - start_s));
	obs_remove_tick_callback(measure_delay, nullptr);
	ck_assert_int_eq(delay.min_frame_count, 2);
	delete_source(delay.counter);
	update_source(ocean, calm_sea);
	wait_for_box(ocean, sign_box);
}

static void check_source_changes(obs_source_t *ocean, obs_source_t **source)
{
	update_color_source(*source, 90, 90);
	wait_for_box(ocean, (struct pixel_box){74, 15, 110, 51});
	update_color_source(*source, 0, 0);
	wait_for_box(ocean, no_box);
	wait_for_warning(ocean, "has no image", true);
	update_color_source(*source, 5000, 2500);
	wait_for_box(ocean, sign_box);

	obs_source_set_name(*source, "Renamed");
	assert_contains(get_settings_json(ocean), "\"Renamed\"");
	for (int frame = 0; frame < 8; frame++, wait_for_frames(1))
		ck_assert(is_near(find_box(take_screenshot(ocean), 0, is_color), sign_box, 1));
	obs_source_set_name(*source, "Colour");

	delete_source(*source);
	wait_for_box(ocean, no_box);
	wait_for_warning(ocean, "No video source is named", true);
	*source = create_color_source("Colour");
	wait_for_box(ocean, sign_box);
	wait_for_warning(ocean, "billboards", false);

	update_source(ocean, "{\"billboards\": [{\"source\": \"Show\"}]}");
	wait_for_warning(ocean, "contains this ocean", true);
	update_source(ocean, calm_sea);
	wait_for_box(ocean, sign_box);
}

/* Studio Mode makes such a copy at each transition. It is hidden at first, so its first frame has no billboard. */
static void check_private_copy(obs_source_t *ocean)
{
	obs_source_t *copy = obs_source_duplicate(ocean, nullptr, true);
	ck_assert(host_wait_for_first_frame(copy));
	obs_set_output_source(1, copy);
	for (int frame = 0; frame < 20; frame++, wait_for_frames(1))
		ck_assert_msg(is_near(find_box(take_screenshot(copy), 0, is_color), sign_box, 1), "frame %d", frame);
	obs_set_output_source(1, nullptr);
	obs_source_release(copy);
}

static void check_dragging(obs_source_t *ocean)
{
	obs_source_send_mouse_click(ocean, &(struct obs_mouse_event){0, 90, 40}, MOUSE_LEFT, false, 1);
	obs_source_send_mouse_move(ocean, &(struct obs_mouse_event){INTERACT_SHIFT_KEY, 60, 30}, false);
	obs_source_send_mouse_click(ocean, &(struct obs_mouse_event){0, 60, 30}, MOUSE_LEFT, true, 1);
	wait_for_box(ocean, (struct pixel_box){44, 23, 80, 41});
	ck_assert_double_eq(get_saved_number(ocean, "camera_yaw_deg"), 0);
	update_source(ocean, calm_sea);
	wait_for_box(ocean, sign_box);
}

/* A filter that draws the ocean, which libobs's tree of sources does not show */

static obs_source_t *filtered_ocean;

static void render_filter(void *context, gs_effect_t *effect)
{
	obs_source_video_render(filtered_ocean);
}

static void check_hidden_cycle(obs_source_t *ocean, obs_source_t *source)
{
	filtered_ocean = ocean;
	static const struct obs_source_info info = {
		"feedback", OBS_SOURCE_TYPE_FILTER,       OBS_SOURCE_VIDEO, get_counter_name, create_counter,
		bfree,      .video_render = render_filter};
	obs_register_source(&info);
	obs_source_t *filter = obs_source_create_private("feedback", "Feedback", nullptr);
	obs_source_filter_add(source, filter);
	while (find_box(take_screenshot(ocean), 0, is_color).right > 100)
		wait_for_frames(1);
	obs_source_filter_remove(source, filter);
	obs_source_release(filter);
	wait_for_box(ocean, sign_box);
}

/* One session, since each compiles the shaders again. */
START_TEST(test_colour_source_stands_in_the_sea)
{
	start_obs(10);
	host_load_module("image-source");
	obs_source_t *ocean = create_source(calm_sea);
	obs_scene_t *scene = obs_scene_create("Show");
	obs_scene_add(scene, ocean);
	obs_set_output_source(0, obs_scene_get_source(scene));
	wait_for_warning(ocean, "No video source is named", true);
	obs_source_t *source = create_color_source("Colour");
	/* A mirror puts heights of 1 and 4 m as far below the sea, which is at row 57. */
	const struct pixel_box reflection = find_box(wait_for_box(ocean, sign_box), 57, is_reddish);
	ck_assert_msg(is_near(reflection, (struct pixel_box){74, 63, 110, 81}, 3), "x from %d to %d, y from %d to %d",
		      reflection.left, reflection.right, reflection.top, reflection.bottom);
	ck_assert(obs_source_showing(source) && obs_source_active(source));
	assert_status(ocean, "zero-copy");
	check_crests(ocean);
	check_delay(ocean);
	check_source_changes(ocean, &source);
	check_private_copy(ocean);
	check_dragging(ocean);
	check_hidden_cycle(ocean, source);
	check_hdr_color(ocean);
	ck_assert_int_eq(count_log_matches("CPU copy"), 0);
	obs_source_release(source);
	delete_source(obs_scene_get_source(scene));
	stop_obs(ocean);
}
END_TEST

/* Random operations */

enum {
	SLOT_COUNT = 8
};

/* A slot holds a colour source, a scene or an ocean, by its index. */
static obs_source_t *slots[SLOT_COUNT];

static int get_random_index(int count)
{
	return (int)(count * get_random_fraction());
}

static bool get_unused_name(char name[static 8])
{
	snprintf(name, 8, "%d", get_random_index(SLOT_COUNT + 2));
	obs_source_t *source = obs_get_source_by_name(name);
	obs_source_release(source);
	return !source;
}

static void set_random_billboards(obs_source_t *ocean)
{
	char json[192];
	snprintf(json, sizeof(json),
		 "{\"billboards\": [{\"source\": \"%d\"}, {\"source\": \"%d\"}, {\"source\": \"%d\"}]}",
		 get_random_index(SLOT_COUNT), get_random_index(SLOT_COUNT), get_random_index(SLOT_COUNT + 2));
	send_update(ocean, get_random_index(8) ? json : "{\"billboards\": []}");
}

static bool toggle_item(obs_scene_t *scene, obs_sceneitem_t *item, void *unused)
{
	obs_sceneitem_set_visible(item, get_random_index(3));
	return true;
}

static void create_slot_source(int index, const char *name)
{
	if (index % 3 == 0) {
		slots[index] = create_color_source(name);
	} else if (index % 3 == 1) {
		slots[index] = obs_scene_get_source(obs_scene_create(name));
	} else {
		slots[index] = obs_source_create("spectral_ocean", name, nullptr, nullptr);
		send_update(slots[index], "{\"quality\": \"low\", \"width\": 32, \"height\": 18, \"transition_s\": 0}");
		set_random_billboards(slots[index]);
	}
}

static void run_random_operation(void *unused)
{
	char name[8];
	int index = get_random_index(SLOT_COUNT), operation = get_random_index(12);
	obs_source_t *source = slots[index], *other = slots[get_random_index(SLOT_COUNT)];
	obs_scene_t *scene = source ? obs_scene_from_source(source) : nullptr;
	if (!source || operation == 0) {
		if (get_unused_name(name))
			source ? obs_source_set_name(source, name) : create_slot_source(index, name);
	} else if (operation == 1) {
		delete_source(source);
		slots[index] = nullptr;
	} else if (operation <= 4) {
		obs_set_output_source(0, operation == 2 ? nullptr : source);
	} else if (scene && operation <= 8 && other) {
		obs_scene_add(scene, other);
	} else if (scene) {
		obs_scene_enum_items(scene, toggle_item, nullptr);
	} else if (index % 3 == 2) {
		set_random_billboards(source);
	}
}

/* libobs's own counts drift if scenes change on two threads, so the operations run on its graphics thread. */
START_TEST(test_random_operations_leave_no_source_showing_and_leak_nothing)
{
	start_obs_with_canvas((struct host_desc){WIDTH, HEIGHT, 100, VIDEO_FORMAT_BGRA});
	faults.reports_vulkan_1_1 = !has_gpu();
	host_load_module("image-source");
	int held_count = 0;
	for (int round = 0; round < 12; round++) {
		for (int step = 0; step < 40; step++) {
			obs_queue_task(OBS_TASK_GRAPHICS, run_random_operation, nullptr, true);
			for (int i = 0; i < SLOT_COUNT; i += 3)
				held_count += slots[i] && obs_source_active(slots[i]);
		}
		obs_set_output_source(0, nullptr);
		os_sleep_ms(300);
		wait_for_frames(SLOT_COUNT);
		for (int i = 0; i < SLOT_COUNT; i++) {
			if (!slots[i])
				continue;
			ck_assert_msg(!obs_source_showing(slots[i]) && !obs_source_active(slots[i]),
				      "round %d, slot %d", round, i);
			/* A count below zero would swallow this. */
			obs_source_inc_active(slots[i]);
			ck_assert(obs_source_showing(slots[i]) && obs_source_active(slots[i]));
			obs_source_dec_active(slots[i]);
			wait_for_frames(3);
		}
	}
	ck_assert_int_gt(held_count, 20);
	for (int i = 0; i < SLOT_COUNT; i++)
		if (slots[i])
			delete_source(slots[i]);
	stop_obs(nullptr);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_random_operations_leave_no_source_showing_and_leak_nothing);
	tcase_add_test(tests, test_colour_source_stands_in_the_sea);
}

/* Recovery from a Direct3D device reset, which discards the contents of render targets and dynamic textures. */
#include "fixture.h"
#include "frame.h"

static void count_callback(void *callback_count)
{
	++*(int *)callback_count;
}

static void count_rebuild(void *device, void *callback_count)
{
	count_callback(callback_count);
}

/* Runs on the graphics thread between frames, as a real recovery does. */
static void run_device_reset(void *callback_count)
{
	void *renderer = os_dlopen("libobs-d3d11.dll");
	auto force_device_reset = (void (*)())os_dlsym(renderer, "force_device_reset");
	obs_enter_graphics();
	gs_register_loss_callbacks(&(struct gs_device_loss){count_callback, count_rebuild, callback_count});
	force_device_reset();
	gs_unregister_loss_callbacks(callback_count);
	obs_leave_graphics();
	os_dlclose(renderer);
}

static void reset_device()
{
	int callback_count = 0;
	obs_queue_task(OBS_TASK_GRAPHICS, run_device_reset, &callback_count, true);
	ck_assert_int_eq(callback_count, 2);
	wait_for_obs_frames(2);
}

START_TEST(test_visible_source_recovers_from_device_reset)
{
	obs_source_t *source = create_source();
	show_source(source);
	wait_for_canvas(get_base_frame());
	reset_device();
	wait_for_canvas(get_base_frame());
	/* New frames arrive too. */
	update_source(source, MODIFIED_SETTINGS);
	wait_for_canvas(get_modified_frame());
}
END_TEST

/* In a large collection, hidden sources release their GPU resources and keep only a copy of their last frame. */
static const int hidden_source_counts[] = {1, 6};

START_TEST(test_hidden_sources_recover_from_device_reset)
{
	constexpr uint32_t idle_frame_count = 30;
	const int source_count = hidden_source_counts[_i];
	obs_source_t *sources[8] = {};
	for (int i = 0; i < source_count; i++) {
		sources[i] = create_source();
		show_source(sources[i]);
		wait_for_screenshot(sources[i], get_base_frame());
	}
	obs_set_output_source(0, nullptr);
	wait_for_obs_frames(idle_frame_count);

	reset_device();
	for (int i = 0; i < source_count; i++)
		wait_for_screenshot(sources[i], get_base_frame());
	show_source(sources[0]);
	wait_for_canvas(get_base_frame());
}
END_TEST

void add_reset_tests(TCase *tests)
{
	tcase_add_test(tests, test_visible_source_recovers_from_device_reset);
	tcase_add_loop_test(tests, test_hidden_sources_recover_from_device_reset, 0, COUNT_OF(hidden_source_counts));
}

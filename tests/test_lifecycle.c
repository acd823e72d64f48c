/* Source creation and destruction, concurrent with other work. tests/sanitize runs this under the sanitizers. */
#include "obs_fixture.h"

#include <dirent.h>
#include <pthread.h>

#define SMALL_SETTINGS "\"quality\": \"low\", \"width\": 32, \"height\": 18"

static int count_directory_entries(const char *path)
{
	DIR *directory = opendir(path);
	int count = 0;
	while (directory && readdir(directory))
		count++;
	if (directory)
		closedir(directory);
	return count;
}

struct resource_usage {
	int thread_count, descriptor_count;
	long gpu_allocation_count, gpu_object_count, obs_allocation_count;
};

static struct resource_usage measure_resource_usage(void)
{
	obs_wait_for_destroy_queue();
	wait_for_frames(3);
	return (struct resource_usage){count_directory_entries("/proc/self/task"),
				       count_directory_entries("/proc/self/fd"), faults.allocation_count,
				       faults.object_count, bnum_allocs()};
}

/* Depending on `iteration`, destroys the source before its worker starts, during start-up, or after its first frame. */
static void create_and_destroy_source(int iteration)
{
	obs_source_t *source = create_source("{" SMALL_SETTINGS "}");
	if (iteration % (has_gpu() ? 2 : 100) == 0)
		ck_assert(host_wait_for_first_frame(source));
	else if (iteration % 40 == 1)
		os_sleep_ms((uint32_t)(150 + 200 * get_random_fraction()));
	obs_source_release(source);
	obs_wait_for_destroy_queue();
}

START_TEST(test_repeated_source_creation_leaks_no_resources)
{
	start_obs(30);
	create_and_destroy_source(0);
	const struct resource_usage before = measure_resource_usage();
	for (int iteration = 1; iteration <= 200; iteration++)
		create_and_destroy_source(iteration);
	const struct resource_usage after = measure_resource_usage();
	ck_assert_int_eq(after.thread_count, before.thread_count);
	ck_assert_int_eq(after.descriptor_count, before.descriptor_count);
	ck_assert_int_eq(after.gpu_allocation_count, before.gpu_allocation_count);
	ck_assert_int_eq(after.gpu_object_count, before.gpu_object_count);
	ck_assert_int_eq(after.obs_allocation_count, before.obs_allocation_count);
	stop_obs(nullptr);
}
END_TEST

static atomic_bool should_stop_updates;

/* libobs does not lock a source's settings, so its callers must serialize. The plugin's threads take no lock. */
static void *run_update_thread(void *source)
{
	static pthread_mutex_t settings_mutex = PTHREAD_MUTEX_INITIALIZER;
	static const char *const updates[] = {
		"{\"wind_speed_mps\": 3}",
		"{\"wind_speed_mps\": 12.5}",
		"{\"camera\": \"deck\"}",
		"{\"camera\": \"aerial\"}",
		"{\"width\": 40}",
		"{\"width\": 32}",
		"{\"preset\": \"trade-winds\"}",
		"{\"preset\": \"golden-hour\"}",
		"{\"haze\": 7}",
	};
	static size_t update_index;
	while (!should_stop_updates) {
		pthread_mutex_lock(&settings_mutex);
		obs_data_t *data =
			obs_data_create_from_json(updates[update_index++ % (sizeof(updates) / sizeof(updates[0]))]);
		obs_source_update(source, data);
		obs_data_release(data);
		obs_properties_t *properties = update_index % 64 ? nullptr : obs_source_properties(source);
		pthread_mutex_unlock(&settings_mutex);
		obs_properties_destroy(properties);
		os_sleep_ms(1);
	}
	return nullptr;
}

START_TEST(test_sources_handle_studio_mode_video_reset_concurrent_updates_and_reload)
{
	constexpr int source_count = 8;
	constexpr int update_thread_count = 3;
	start_obs(10);
	obs_scene_t *scene = obs_scene_create("scene");
	obs_source_t *sources[source_count];
	for (int i = 0; i < source_count; i++)
		obs_scene_add(scene, sources[i] = create_source("{" SMALL_SETTINGS "}"));
	obs_set_output_source(0, obs_scene_get_source(scene));
	for (int i = 0; i < source_count; i++)
		ck_assert(host_wait_for_first_frame(sources[i]));

	/* Studio Mode puts a private copy on Program, and shows the original. */
	obs_scene_t *program = obs_scene_duplicate(scene, nullptr, OBS_SCENE_DUP_PRIVATE_COPY);
	obs_source_inc_showing(obs_scene_get_source(scene));
	obs_set_output_source(0, obs_scene_get_source(program));
	wait_for_frames(3);
	obs_set_output_source(0, obs_scene_get_source(scene));
	obs_source_dec_showing(obs_scene_get_source(scene));
	obs_scene_release(program);

	pthread_t update_threads[update_thread_count];
	should_stop_updates = false;
	for (int i = 0; i < update_thread_count; i++)
		pthread_create(&update_threads[i], nullptr, run_update_thread, sources[0]);
	wait_for_frames(20);
	ck_assert(host_reset_video(&(struct host_desc){128, 72, 12, VIDEO_FORMAT_NV12}));
	os_sleep_ms(2000);
	should_stop_updates = true;
	for (int i = 0; i < update_thread_count; i++)
		pthread_join(update_threads[i], nullptr);
	update_source(sources[0], "{\"preset\": \"overcast\"}");
	ck_assert(get_saved_number(sources[0], "cloud_cover") == 0.83);
	for (int i = 0; i < source_count; i++) {
		assert_status(sources[i], "Drawing on");
		ck_assert_int_eq(take_screenshot(sources[i])[3], 255);
	}

	/* A change of collection removes every source at once, and loads others. */
	obs_data_array_t *saved = obs_save_sources();
	obs_set_output_source(0, nullptr);
	for (int i = 0; i < source_count; i++) {
		obs_source_remove(sources[i]);
		obs_source_release(sources[i]);
	}
	obs_source_remove(obs_scene_get_source(scene));
	obs_scene_release(scene);
	obs_wait_for_destroy_queue();
	obs_load_sources(saved, nullptr, nullptr);
	obs_data_array_release(saved);
	stop_obs(nullptr);
}
END_TEST

START_TEST(test_shutdown_is_clean_at_any_time)
{
	start_obs_with_config();
	obs_source_t *source = create_source("{" SMALL_SETTINGS "}");
	obs_set_output_source(0, source);
	if (_i == 0) {
		ck_assert(host_wait_for_first_frame(source));
		update_source(source, "{\"floor\": \"sand\", \"view\": \"floor-height\"}");
	}
	os_sleep_ms((uint32_t)(_i ? 400 * get_random_fraction() : has_gpu() ? 250 : 1500));
	/* Odd iterations leak a reference, so the source still exists when its module unloads. */
	if (_i % 2)
		expect_leaked_reference();
	stop_obs(_i % 2 ? nullptr : source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_repeated_source_creation_leaks_no_resources);
	tcase_add_test(tests, test_sources_handle_studio_mode_video_reset_concurrent_updates_and_reload);
	tcase_add_loop_test(tests, test_shutdown_is_clean_at_any_time, 0, has_gpu() ? 20 : 3);
}

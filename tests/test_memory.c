/* Fails each allocation of the core, Vulkan and the JSON reader in turn. The linker wraps the core's calloc. */
#include "harness.h"

#include "faults.h"

#include <jansson.h>
#include <stdio.h>

static atomic_long heap_failure_countdown;

void *__real_calloc(size_t count, size_t bytes);
void *__wrap_calloc(size_t count, size_t bytes);

static bool should_fail_allocation(void)
{
	return heap_failure_countdown > 0 && atomic_fetch_sub(&heap_failure_countdown, 1) == 1;
}

void *__wrap_calloc(size_t count, size_t bytes)
{
	return should_fail_allocation() ? nullptr : __real_calloc(count, bytes);
}

/* jansson 2.14 overruns its token buffer if doubling it fails, so power-of-two sizes never fail. */
static void *allocate_json_memory(size_t bytes)
{
	return (bytes & (bytes - 1)) != 0 && should_fail_allocation() ? nullptr : malloc(bytes);
}

/* Reaches every allocation: seafloor, structures, cross-fade, defocus and readback. Only the FFT self-test's dispatches
 * execute, since the frames are not inspected. */
static bool run_allocation_scenario(struct ocean_device *device, struct ocean_settings *const scenes[2],
				    struct ocean **ocean)
{
	faults.drops_dispatches = false;
	if (!*ocean)
		*ocean = ocean_create(device, scenes[0], &error);
	struct ocean_target *target =
		*ocean ? ocean_target_create(device, &(struct ocean_target_desc){8, 8}, &error) : nullptr;
	faults.drops_dispatches = true;
	bool ok = target && ocean_render(*ocean, target, 0, &error);
	if (ok)
		ocean_glide(*ocean, scenes[1]);
	while (ok && ocean_stats(*ocean).is_building)
		ok = ocean_render(*ocean, target, 0, &error);
	float height_m;
	ok = ok && ocean_render(*ocean, target, 0.3, &error) &&
	     ocean_sample(*ocean, &(struct ocean_sample_desc){"height", 0.3, 1, 1}, &height_m, &error);
	ocean_target_destroy(target);
	faults.drops_dispatches = false;
	return ok;
}

static struct ocean_settings *clone_settings(const struct ocean_settings *settings)
{
	struct ocean_settings *copy = ocean_settings_create();
	ocean_settings_copy(copy, settings);
	return copy;
}

START_TEST(test_allocation_failure_is_reported_leak_free_and_recoverable)
{
	atomic_long *countdown = _i ? &heap_failure_countdown : &faults.failure_countdown;
	struct ocean_settings *const scenes[] = {
		clone_settings(parse_settings("quality=low")),
		clone_settings(parse_settings("quality=low floor=sand buoy=true defocus=1"))};
	struct ocean *ocean = nullptr;
	faults.fails_new_pipelines = true;
	for (int attempt = 0; !run_allocation_scenario(get_test_device(), scenes, &ocean); attempt++)
		ck_assert_msg(error.is_out_of_memory && attempt < 100, "%s", error.message);
	faults.fails_new_pipelines = false;
	ocean_destroy(ocean);

	long allocation_count = faults.allocation_count, object_count = faults.object_count, call_index = 0;
	do {
		ocean = nullptr;
		*countdown = ++call_index;
		if (!run_allocation_scenario(get_test_device(), scenes, &ocean)) {
			ck_assert_msg(error.status == OCEAN_MACHINE_FAILED && error.is_out_of_memory, "call %ld: %s",
				      call_index, error.message);
			assert_ok(call_index % 16 != 0 || run_allocation_scenario(get_test_device(), scenes, &ocean));
		}
		ocean_destroy(ocean);
		ck_assert(faults.allocation_count == allocation_count && faults.object_count == object_count);
	} while (*countdown == 0);
	*countdown = 0;
	printf("%ld calls failed in turn\n", call_index - 1);
	ck_assert_int_gt(call_index, 50);
	ocean_settings_destroy(scenes[0]);
	ocean_settings_destroy(scenes[1]);
}
END_TEST

START_TEST(test_failed_device_creation_leaks_no_objects)
{
	atomic_long *countdown = _i ? &heap_failure_countdown : &faults.failure_countdown;
	long object_count = faults.object_count, call_index = 0;
	do {
		*countdown = ++call_index;
		struct ocean_device *device = ocean_device_create(&(struct ocean_device_desc){.log = nullptr}, &error);
		ck_assert(device || error.status == OCEAN_MACHINE_FAILED);
		ocean_device_destroy(device);
		ck_assert_int_eq(faults.object_count, object_count);
	} while (*countdown == 0);
	*countdown = 0;
	ck_assert_int_gt(call_index, 2);
}
END_TEST

START_TEST(test_settings_read_is_atomic_on_allocation_failure)
{
	json_set_alloc_funcs(allocate_json_memory, free);
	const char *json = "{\"preset\": \"wreck\", \"wind_speed_mps\": 3.25, \"floor_zones\": \"mud sand\"}";
	struct ocean_settings *complete = ocean_settings_create(), *defaults = ocean_settings_create();
	assert_ok(ocean_settings_read_json(complete, json, &error));
	long call_index = 0;
	do {
		struct ocean_settings *settings = ocean_settings_create();
		heap_failure_countdown = ++call_index;
		const struct ocean_settings *expected =
			ocean_settings_read_json(settings, json, &error) ? complete : defaults;
		long remaining_count = atomic_exchange(&heap_failure_countdown, 0);
		for (size_t i = 0; ocean_param_at(i); i++)
			ck_assert_msg(ocean_settings_get(settings, ocean_param_at(i)) ==
					      ocean_settings_get(expected, ocean_param_at(i)),
				      "call %ld: %s", call_index, ocean_param_at(i)->key);
		ocean_settings_destroy(settings);
		heap_failure_countdown = remaining_count;
	} while (heap_failure_countdown == 0);
	heap_failure_countdown = 0;
	ck_assert_int_gt(call_index, 100);
	ocean_settings_destroy(complete);
	ocean_settings_destroy(defaults);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_allocation_failure_is_reported_leak_free_and_recoverable, 0, 2);
	tcase_add_loop_test(tests, test_failed_device_creation_leaks_no_objects, 0, 2);
	tcase_add_test(tests, test_settings_read_is_atomic_on_allocation_failure);
}

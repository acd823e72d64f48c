/* What the GPU layer derives from pass declarations. Synchronisation validation checks the barriers in every suite. */
#include "faults.h"
#include "frame_sequence.h"
#include "gpu/passes.h"
#include "gpu/transfers.h"
#include "render/test_pattern.comp.h"

static const struct gpu_pass pattern_pass = {"pattern", &render_test_pattern_comp};

static bool run_pattern_pass(struct gpu_commands *commands, const char *binding_name)
{
	struct gpu_pool pool = {.device = commands->device};
	struct gpu_image *image = gpu_image_create(&pool, (struct gpu_image_desc){VK_FORMAT_R8G8B8A8_UNORM, 256, 256});
	gpu_begin(commands);
	/* The second run overwrites the first, which requires a barrier. */
	for (int run = 0; run < 2; run++)
		gpu_dispatch_over_image(commands, &pattern_pass,
					&(struct gpu_arguments){.bindings = {{binding_name, image}}});
	bool ok = gpu_finish(commands, &error);
	gpu_pool_clear(&pool);
	return ok;
}

START_TEST(test_pass_is_bound_by_name_and_timed_under_its_name)
{
	struct gpu_commands commands;
	assert_ok(gpu_commands_init(&commands, get_test_device(), &error));
	ck_assert(!run_pattern_pass(&commands, "misspelled"));
	assert_contains(error.message, "shader variable target");
	assert_ok(run_pattern_pass(&commands, "target"));
	ck_assert_uint_eq(commands.timers.count, 1);
	ck_assert_str_eq(commands.timers.totals[0].name, "pattern");
	ck_assert_double_gt(commands.timers.totals[0].ms, 0);
	gpu_commands_destroy(&commands);
}
END_TEST

static void compile_pattern_variants(struct gpu_commands *commands, uint32_t first_variant, uint32_t count)
{
	gpu_begin(commands);
	for (uint32_t variant = first_variant; variant < first_variant + count; variant++)
		gpu_dispatch(commands, &pattern_pass, (struct gpu_groups){},
			     &(struct gpu_arguments){variant, .is_skipped = true});
	assert_ok(gpu_finish(commands, &error));
}

START_TEST(test_pipeline_cache_is_bounded_and_keeps_recent_variants)
{
	struct gpu_commands commands, other_commands;
	assert_ok(gpu_commands_init(&commands, get_test_device(), &error) &&
		  gpu_commands_init(&other_commands, get_test_device(), &error));
	compile_pattern_variants(&commands, 1, 300);
	long object_count = faults.object_count;
	gpu_begin(&other_commands);
	compile_pattern_variants(&commands, 301, 300);
	/* The other commands might be using any of them. */
	ck_assert_int_ge(faults.object_count, object_count + 300);
	assert_ok(gpu_finish(&other_commands, &error));
	ck_assert_int_eq(faults.object_count, object_count);

	long request_count = faults.pipeline_request_count;
	compile_pattern_variants(&commands, 501, 100);
	ck_assert_int_eq(faults.pipeline_request_count, request_count);
	gpu_commands_destroy(&other_commands);
	gpu_commands_destroy(&commands);
}
END_TEST

START_TEST(test_transition_compiles_no_pipeline_once_started)
{
	struct frame_sequence sequence = sequence_create(parse_settings("quality=low"), 0);
	sequence.fps = 10;
	long request_count = faults.pipeline_request_count;
	sequence_start_transition(&sequence,
				  parse_settings("quality=low preset=under-the-pier defocus=0.5 transition_s=1"));
	ck_assert_int_gt(faults.pipeline_request_count, request_count);
	request_count = faults.pipeline_request_count;
	sequence_render(&sequence, 1.5);
	ck_assert_int_eq(faults.pipeline_request_count, request_count);
	sequence_destroy(&sequence);
}
END_TEST

START_TEST(test_bands_write_same_image_as_one_dispatch)
{
	static const struct gpu_pass banded_pass = {"pattern", &render_test_pattern_comp, .is_banded = true};
	constexpr uint32_t width = 40;
	constexpr uint32_t height = 100;
	struct gpu_commands commands;
	assert_ok(gpu_commands_init(&commands, get_test_device(), &error));
	struct gpu_pool pool = {.device = commands.device};
	float *texels[2];
	for (int is_banded = 0; is_banded < 2; is_banded++) {
		struct gpu_image *image =
			gpu_image_create(&pool, (struct gpu_image_desc){GPU_HALF_FORMAT, width, height});
		const struct gpu_arguments arguments = {.bindings = {{"target", image}}};
		gpu_begin(&commands);
		if (is_banded)
			gpu_dispatch_in_bands(&commands, &banded_pass, 3, &arguments);
		else
			gpu_dispatch_over_image(&commands, &pattern_pass, &arguments);
		texels[is_banded] = allocate_scratch(sizeof(float) * width * height);
		assert_ok(gpu_finish(&commands, &error) &&
			  gpu_read_image(&commands, image, 0, 1, texels[is_banded], &error));
	}
	ck_assert_double_gt(compute_rms(texels[0], (size_t)width * height), 0);
	ck_assert_mem_eq(texels[0], texels[1], sizeof(float) * width * height);
	gpu_pool_clear(&pool);
	gpu_commands_destroy(&commands);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_pass_is_bound_by_name_and_timed_under_its_name);
	tcase_add_test(tests, test_bands_write_same_image_as_one_dispatch);
	tcase_add_test(tests, test_pipeline_cache_is_bounded_and_keeps_recent_variants);
	tcase_add_test(tests, test_transition_compiles_no_pipeline_once_started);
}

/* Frame exchange with libobs: backend selection and synchronization. */
#include "interop_fixture.h"

#include "base/error.h"
#include "interop/input_ring.h"
#include "interop/opengl.h"
#include "interop/sync.h"

#include <EGL/egl.h>

/* OpenGL fences that signal late, as on a busy GPU */

static atomic_int pending_poll_count; /* this many more polls time out */
static atomic_int early_deletion_count;

/* NOLINTNEXTLINE(readability-redundant-parentheses): typeof requires them */
typeof(eglGetProcAddress) __real_eglGetProcAddress, __wrap_eglGetProcAddress;

static GLenum poll_fence(GLsync fence, GLbitfield flags, GLuint64 timeout_ns)
{
	ck_assert_uint_eq(timeout_ns, 0);
	if (pending_poll_count == 0)
		return ((PFNGLCLIENTWAITSYNCPROC)__real_eglGetProcAddress("glClientWaitSync"))(fence, flags,
											       timeout_ns);
	pending_poll_count--;
	return GL_TIMEOUT_EXPIRED;
}

static void delete_memory_objects(GLsizei count, const GLuint *names)
{
	early_deletion_count += pending_poll_count > 0;
	((PFNGLDELETEMEMORYOBJECTSEXTPROC)__real_eglGetProcAddress("glDeleteMemoryObjectsEXT"))(count, names);
}

__eglMustCastToProperFunctionPointerType __wrap_eglGetProcAddress(const char *name)
{
	if (strcmp(name, "glClientWaitSync") == 0)
		return (__eglMustCastToProperFunctionPointerType)poll_fence;
	if (strcmp(name, "glDeleteMemoryObjectsEXT") == 0)
		return (__eglMustCastToProperFunctionPointerType)delete_memory_objects;
	return __real_eglGetProcAddress(name);
}

static void reset_fence_hooks(void)
{
	pending_poll_count = early_deletion_count = 0;
}

static struct ocean_target *present_pattern(struct swapchain *swapchain)
{
	struct ocean_target *target = swapchain_acquire(swapchain);
	if (target)
		assert_ok(ocean_target_draw_pattern(target, &error) && swapchain_present(swapchain, &error));
	return target;
}

/* Backends */

static const struct fallback_case {
	atomic_bool *fault;
	enum sharing_mode mode;
	const char *errors[2]; /* substrings of the report */
} fallback_cases[] = {
	{nullptr, SHARING_ZERO_COPY},
	{&faults.lacks_shared_storage, SHARING_GPU_COPY, {"zero-copy (opaque-fd): ", "cannot share storage images"}},
	{&faults.fails_export,
	 SHARING_CPU_COPY,
	 {"zero-copy (opaque-fd): the Vulkan driver refused", "; GPU copy (opaque-fd): the Vulkan driver refused"}},
	{&faults.fails_shared_allocations,
	 SHARING_CPU_COPY,
	 {"zero-copy (opaque-fd): out of GPU memory", "; GPU copy (opaque-fd): out of GPU memory"}},
	{&faults.exports_wrong_memory,
	 SHARING_CPU_COPY,
	 {"zero-copy (opaque-fd): the test pattern", "; GPU copy (opaque-fd): the test pattern"}},
	{&faults.reports_different_uuid, SHARING_CPU_COPY, {"zero-copy and GPU copy: ", "another GPU"}},
};

START_TEST(test_first_working_backend_delivers_frames_and_errors_are_reported)
{
	const struct fallback_case *expected = &fallback_cases[_i / 2];
	const struct ocean_target_desc desc = _i % 2 ? hdr_desc : sdr_desc;
	enum gs_color_format format = _i % 2 ? GS_RGBA16F : GS_RGBA;
	if (expected->fault)
		*expected->fault = true;
	struct swapchain *swapchain = create_swapchain(desc, expected->mode);
	ck_assert_str_eq(sharing_report.handle_type, expected->mode == SHARING_CPU_COPY ? "" : "opaque-fd");
	if (expected->fault) {
		assert_contains(sharing_report.errors, expected->errors[0]);
		assert_contains(sharing_report.errors, expected->errors[1]);
	} else {
		ck_assert_str_eq(sharing_report.errors, "");
	}
	ck_assert(swapchain_matches(swapchain, desc) && !swapchain_matches(swapchain, _i % 2 ? sdr_desc : hdr_desc));

	for (int frame = 0; frame < 4; frame++) {
		const struct ocean_target *target = present_pattern(swapchain);
		ck_assert_ptr_nonnull(target);
		const uint8_t *pixels = read_pixels(advance_swapchain(swapchain), WIDTH, HEIGHT, format);
		ck_assert(ocean_target_matches_pattern(target, pixels, WIDTH * gs_get_format_bpp(format) / 8));
	}
	swapchain_destroy(swapchain);
}
END_TEST

START_TEST(test_out_of_memory_is_reported_after_all_backends_fail)
{
	create_device();
	faults.fails_all_allocations = true;
	ck_assert_ptr_null(swapchain_create(interop_device, sdr_desc, &sharing_report, &error));
	ck_assert(error.is_out_of_memory && sharing_report.mode == SHARING_NONE);
	assert_contains(sharing_report.errors, "GPU copy (opaque-fd): out of GPU memory");
}
END_TEST

/* Compression keeps a constant block in metadata. A reader that ignores the metadata sees stale memory there. */
START_TEST(test_pattern_detects_lost_compression_metadata)
{
	create_device();
	struct ocean_target *target = ocean_target_create(interop_device, &sdr_desc, &error);
	assert_ok(target && ocean_target_draw_pattern(target, &error));
	uint32_t (*pixels)[WIDTH] = memcpy(allocate_scratch(BYTE_COUNT), ocean_target_pixels(target), BYTE_COUNT);
	ck_assert(ocean_target_matches_pattern(target, (const uint8_t *)pixels, sizeof(pixels[0])));
	constexpr int block_size = 16;
	for (int top = 0; top + block_size <= HEIGHT; top += block_size) {
		for (int left = 0; left < WIDTH; left += block_size) {
			bool is_constant = true;
			for (int i = 0; i < block_size * block_size; i++)
				is_constant &= pixels[top + i / block_size][left + i % block_size] == pixels[top][left];
			if (is_constant)
				pixels[top][left] = 0;
		}
	}
	ck_assert(!ocean_target_matches_pattern(target, (const uint8_t *)pixels, sizeof(pixels[0])));
	ocean_target_destroy(target);
}
END_TEST

/* Synchronization */

START_TEST(test_image_is_not_acquired_while_obs_reads_it)
{
	struct swapchain *swapchain = create_swapchain(sdr_desc, SHARING_ZERO_COPY);
	pending_poll_count = INT32_MAX;
	for (int frame = 0; frame < 5; frame++) {
		ck_assert_int_eq(present_pattern(swapchain) != nullptr, frame < 3);
		ck_assert_int_eq(advance_swapchain(swapchain) != nullptr, frame < 3);
	}
	pending_poll_count = 0;
	obs_enter_graphics();
	gs_texture_t *displayed_texture = swapchain_get_texture(swapchain);
	obs_leave_graphics();
	/* The read waits until the earlier fences have signalled. */
	read_pixels(displayed_texture, 1, 1, GS_RGBA);
	ck_assert_ptr_nonnull(present_pattern(swapchain));
	swapchain_destroy(swapchain);
}
END_TEST

START_TEST(test_discarded_and_superseded_images_are_reused)
{
	struct swapchain *swapchain = create_swapchain(sdr_desc, SHARING_ZERO_COPY);
	for (int frame = 0; frame < 5; frame++) {
		ck_assert_ptr_nonnull(swapchain_acquire(swapchain));
		swapchain_discard(swapchain);
	}
	ck_assert(!advance_swapchain(swapchain) && !swapchain_present(swapchain, &error));
	for (int frame = 0; frame < 5; frame++)
		ck_assert_ptr_nonnull(present_pattern(swapchain));
	ck_assert_ptr_nonnull(advance_swapchain(swapchain));
	ck_assert_ptr_null(advance_swapchain(swapchain));
	swapchain_destroy(swapchain);
}
END_TEST

static void count_frame(void *frame_count, uint32_t width, uint32_t height)
{
	++*(atomic_int *)frame_count;
}

/* Each poll follows a sleep of 1 ms, and OBS renders 30 frames a second. */
START_TEST(test_slow_fence_wait_does_not_block_graphics_thread)
{
	struct swapchain *swapchain = create_swapchain(sdr_desc, SHARING_ZERO_COPY);
	ck_assert_ptr_nonnull(present_pattern(swapchain));
	gs_texture_t *texture = advance_swapchain(swapchain);
	static atomic_int frame_count;
	obs_add_main_render_callback(count_frame, &frame_count);
	for (int step = 0; step < 2; step++) {
		pending_poll_count = 1200;
		frame_count = 0;
		if (step == 0)
			read_pixels(texture, WIDTH, HEIGHT, GS_RGBA);
		else
			swapchain_destroy(swapchain);
		ck_assert_int_eq(pending_poll_count, 0);
		ck_assert_int_ge(frame_count, 18);
	}
	obs_remove_main_render_callback(count_frame, &frame_count);
	ck_assert_int_eq(early_deletion_count, 0);
}
END_TEST

/* Frames for billboards */

static void submit_frame(struct input_ring *ring, const uint8_t *rgba, uint32_t width)
{
	obs_enter_graphics();
	gs_texture_t *texture = gs_texture_create(WIDTH, HEIGHT, GS_RGBA, 1, &rgba, 0);
	ck_assert(input_ring_has_free_image(ring));
	input_ring_submit(ring, texture, (struct ocean_billboard_frame){width, HEIGHT});
	gs_texture_destroy(texture);
	obs_leave_graphics();
}

static void poll_ring(struct input_ring *ring)
{
	obs_enter_graphics();
	input_ring_poll(ring);
	obs_leave_graphics();
}

START_TEST(test_input_ring_delivers_the_newest_finished_frame_in_each_mode)
{
	const struct fallback_case *expected = &fallback_cases[_i];
	if (expected->fault)
		*expected->fault = true;
	struct swapchain *swapchain = create_swapchain(sdr_desc, expected->mode);
	present_pattern(swapchain);
	const uint8_t *pattern = read_pixels(advance_swapchain(swapchain), WIDTH, HEIGHT, GS_RGBA);
	struct input_ring *ring =
		input_ring_create(interop_device, swapchain_get_method(swapchain), WIDTH, HEIGHT, false, &error);
	assert_ok(ring);
	struct ocean_billboard_frame frame;
	submit_frame(ring, allocate_scratch(BYTE_COUNT), 1);
	submit_frame(ring, pattern, WIDTH);
	pending_poll_count = 2;
	poll_ring(ring);
	ck_assert(!input_ring_acquire(ring, &frame) && !input_ring_has_free_image(ring));

	struct graphics_fence fence = {};
	graphics_fence_insert_and_wait(&fence);
	obs_enter_graphics();
	graphics_fence_destroy(&fence);
	obs_leave_graphics();
	poll_ring(ring);
	ck_assert(input_ring_acquire(ring, &frame) && frame.width == WIDTH);
	if (expected->mode == SHARING_CPU_COPY)
		ck_assert_mem_eq(frame.rgba, pattern, BYTE_COUNT);
	else
		assert_ok(!frame.rgba && ocean_target_check_pattern(frame.target, &error));
	input_ring_release(ring);
	ck_assert(!input_ring_acquire(ring, &frame));
	input_ring_destroy(ring);
	swapchain_destroy(swapchain);
}
END_TEST

START_TEST(test_input_ring_rejects_memory_that_vulkan_does_not_see)
{
	struct swapchain *swapchain = create_swapchain(sdr_desc, SHARING_ZERO_COPY);
	faults.exports_wrong_memory = true;
	ck_assert_ptr_null(
		input_ring_create(interop_device, swapchain_get_method(swapchain), WIDTH, HEIGHT, false, &error));
	assert_contains(error.message, "did not reach Vulkan");
	swapchain_destroy(swapchain);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, reset_fence_hooks, nullptr);
	tcase_add_checked_fixture(tests, start_obs, stop_obs);
	tcase_add_loop_test(tests, test_first_working_backend_delivers_frames_and_errors_are_reported, 0,
			    2 * COUNT_OF(fallback_cases));
	tcase_add_test(tests, test_out_of_memory_is_reported_after_all_backends_fail);
	tcase_add_test(tests, test_pattern_detects_lost_compression_metadata);
	tcase_add_test(tests, test_image_is_not_acquired_while_obs_reads_it);
	tcase_add_test(tests, test_discarded_and_superseded_images_are_reused);
	tcase_add_loop_test(tests, test_input_ring_delivers_the_newest_finished_frame_in_each_mode, 0, 3);
	tcase_add_test(tests, test_input_ring_rejects_memory_that_vulkan_does_not_see);
	tcase_add_test(tests, test_slow_fence_wait_does_not_block_graphics_thread);
}

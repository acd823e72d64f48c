/* The plugin's side of Direct3D sharing, against a mock. It does not test any real driver. */
#define COBJMACROS
#include <dxgi.h>

#include "faults.h"
#include "interop/input_ring.h"
#include "interop/texture.h"
#include "mock.h"

#include "harness.h"

#include <volk.h>

static const struct ocean_target_desc sdr_desc = {.width = 37, .height = 21},
				      hdr_desc = {.width = 37, .height = 21, .hdr_peak = 4};

static struct sharing_report report;

static struct swapchain *create_swapchain(struct ocean_target_desc desc, enum sharing_mode expected_mode,
					  const char *expected_handle_type)
{
	struct swapchain *swapchain = swapchain_create(get_test_device(), desc, &report, &error);
	assert_ok(swapchain);
	ck_assert_msg(report.mode == expected_mode, "mode %d: %s", report.mode, report.errors);
	ck_assert_str_eq(report.handle_type, expected_handle_type);
	return swapchain;
}

/* One OBS frame. Returns the target that was presented, or nullptr if none was free. */
static const struct ocean_target *display_pattern(struct swapchain *swapchain)
{
	struct ocean_target *target = swapchain_acquire(swapchain);
	if (target)
		assert_ok(ocean_target_draw_pattern(target, &error) && swapchain_present(swapchain, &error));
	obs_enter_graphics();
	swapchain_advance(swapchain);
	gs_flush();
	obs_leave_graphics();
	Sleep(20);
	return target;
}

/* Cycles through every swapchain image. */
static void assert_frames_are_delivered(struct swapchain *swapchain, struct ocean_target_desc desc)
{
	enum gs_color_format format = desc.hdr_peak > 0 ? GS_RGBA16F : GS_RGBA;
	for (int frame = 0; frame < 4; frame++) {
		const struct ocean_target *target = display_pattern(swapchain);
		ck_assert_ptr_nonnull(target);
		uint8_t *pixels =
			texture_read_pixels(swapchain_get_texture(swapchain), desc.width, desc.height, format);
		ck_assert(pixels &&
			  ocean_target_matches_pattern(target, pixels, desc.width * gs_get_format_bpp(format) / 8));
		bfree(pixels);
	}
}

START_TEST(test_identified_gpu_matches_direct3d_adapter)
{
	IDXGIFactory *factory;
	IDXGIAdapter *adapter;
	DXGI_ADAPTER_DESC adapter_desc;
	ck_assert(SUCCEEDED(CreateDXGIFactory(&IID_IDXGIFactory, (void **)&factory)));
	ck_assert(SUCCEEDED(IDXGIFactory_EnumAdapters(factory, 0, &adapter)));
	ck_assert(SUCCEEDED(IDXGIAdapter_GetDesc(adapter, &adapter_desc)) && adapter_desc.AdapterLuid.LowPart);
	struct ocean_device_desc desc = {};
	interop_identify_gpu(&desc);
	ck_assert_mem_eq(desc.luid, &adapter_desc.AdapterLuid, OCEAN_LUID_BYTES);
	IDXGIAdapter_Release(adapter);
	IDXGIFactory_Release(factory);
}
END_TEST

static const struct fallback_case {
	enum mock_fault nt_fault, kmt_fault;
	enum sharing_mode mode;
	const char *handle_type;
	const char *errors[4]; /* the prefix of each error, in order */
} fallback_cases[] = {
	{FAULT_NONE, FAULT_NONE, SHARING_ZERO_COPY, "nt"},
	{FAULT_NO_HANDLE,
	 FAULT_NONE,
	 SHARING_ZERO_COPY,
	 "kmt",
	 {"zero-copy (nt): Direct3D refused to share a texture (0x80070057)"}},
	{FAULT_INVALID_HANDLE, FAULT_NONE, SHARING_ZERO_COPY, "kmt", {"zero-copy (nt): the Vulkan driver refused"}},
	{FAULT_OUT_OF_MEMORY, FAULT_NONE, SHARING_ZERO_COPY, "kmt", {"zero-copy (nt): out of GPU memory"}},
	{FAULT_WRONG_MEMORY, FAULT_NONE, SHARING_ZERO_COPY, "kmt", {"zero-copy (nt): the test pattern"}},
	{FAULT_NO_STORAGE, FAULT_NO_STORAGE, SHARING_GPU_COPY, "nt", {"zero-copy (nt): ", "zero-copy (kmt): "}},
	{FAULT_NO_HANDLE,
	 FAULT_NO_STORAGE,
	 SHARING_GPU_COPY,
	 "kmt",
	 {"zero-copy (nt): ", "zero-copy (kmt): ", "GPU copy (nt): "}},
	{FAULT_WRONG_MEMORY,
	 FAULT_OUT_OF_MEMORY,
	 SHARING_CPU_COPY,
	 "",
	 {"zero-copy (nt): the test pattern", "zero-copy (kmt): out of GPU memory", "GPU copy (nt): the test pattern",
	  "GPU copy (kmt): out of GPU memory"}},
};

START_TEST(test_first_working_backend_delivers_frames_and_errors_are_reported)
{
	const struct fallback_case *expected = &fallback_cases[_i / 2];
	const struct ocean_target_desc desc = _i % 2 ? hdr_desc : sdr_desc;
	mock.faults[OCEAN_HANDLE_D3D11_NT] = expected->nt_fault;
	mock.faults[OCEAN_HANDLE_D3D11_KMT] = expected->kmt_fault;
	long allocation_count = faults.allocation_count;
	struct swapchain *swapchain = create_swapchain(desc, expected->mode, expected->handle_type);
	const char *next_error = report.errors;
	for (size_t i = 0; i < ARRAYSIZE(expected->errors) && expected->errors[i]; i++) {
		ck_assert_msg(strncmp(next_error, expected->errors[i], strlen(expected->errors[i])) == 0, "%s",
			      report.errors);
		next_error += strcspn(next_error, ";");
		next_error += strspn(next_error, "; ");
	}
	ck_assert_str_eq(next_error, "");
	assert_frames_are_delivered(swapchain, desc);
	swapchain_destroy(swapchain);
	ck_assert_int_eq(faults.allocation_count, allocation_count);
}
END_TEST

START_TEST(test_out_of_memory_is_reported_after_all_backends_fail)
{
	faults.fails_all_allocations = true;
	ck_assert_ptr_null(swapchain_create(get_test_device(), sdr_desc, &report, &error));
	ck_assert(error.is_out_of_memory && report.mode == SHARING_NONE);
	assert_contains(report.errors, "GPU copy (kmt): out of GPU memory");
}
END_TEST

START_TEST(test_import_tolerates_invalid_memory_type_query)
{
	mock.handle_query_result = _i == 0 ? VK_ERROR_INVALID_EXTERNAL_HANDLE : VK_SUCCESS;
	mock.handle_memory_types = _i == 2 ? 1u << 31 : 0;
	struct swapchain *swapchain = create_swapchain(sdr_desc, SHARING_ZERO_COPY, "nt");
	assert_frames_are_delivered(swapchain, sdr_desc);
	swapchain_destroy(swapchain);
}
END_TEST

START_TEST(test_vulkan_writes_texture_only_after_direct3d_clears_it)
{
	struct swapchain *swapchain = create_swapchain(sdr_desc, SHARING_ZERO_COPY, "nt");
	/* With every fence pending, each frame takes another image. */
	mock.is_busy = true;
	gs_texture_t *textures[3];
	for (size_t i = 0; i < ARRAYSIZE(textures); i++) {
		ck_assert_ptr_nonnull(display_pattern(swapchain));
		textures[i] = swapchain_get_texture(swapchain);
	}
	mock.is_busy = false;
	for (size_t i = 0; i < ARRAYSIZE(textures); i++)
		bfree(texture_read_pixels(textures[i], 1, 1, GS_RGBA));
	ck_assert_int_eq(mock.late_clear_count, 0);
	swapchain_destroy(swapchain);
}
END_TEST

START_TEST(test_image_is_not_acquired_while_direct3d_reads_it)
{
	struct swapchain *swapchain = create_swapchain(sdr_desc, SHARING_ZERO_COPY, "nt");
	mock.is_busy = true;
	for (int frame = 0; frame < 5; frame++)
		ck_assert_int_eq(display_pattern(swapchain) != nullptr, frame < 3);
	mock.is_busy = false;
	ck_assert_ptr_nonnull(display_pattern(swapchain));
	swapchain_destroy(swapchain);
}
END_TEST

START_TEST(test_device_reset_invalidates_swapchain)
{
	enum sharing_mode mode = _i == 0 ? SHARING_ZERO_COPY : SHARING_CPU_COPY;
	const char *handle_type = _i == 0 ? "nt" : "";
	mock.faults[OCEAN_HANDLE_D3D11_NT] = mock.faults[OCEAN_HANDLE_D3D11_KMT] =
		_i == 0 ? FAULT_NONE : FAULT_NO_HANDLE;
	struct swapchain *old_swapchain = create_swapchain(sdr_desc, mode, handle_type);
	ck_assert(display_pattern(old_swapchain) && display_pattern(old_swapchain) &&
		  swapchain_matches(old_swapchain, sdr_desc) && !swapchain_is_lost(old_swapchain));
	mock_reset_device();
	ck_assert(display_pattern(old_swapchain) && !swapchain_matches(old_swapchain, sdr_desc) &&
		  swapchain_is_lost(old_swapchain));
	struct swapchain *swapchain = create_swapchain(sdr_desc, mode, handle_type);
	swapchain_destroy(old_swapchain);
	assert_frames_are_delivered(swapchain, sdr_desc);
	ck_assert(swapchain_matches(swapchain, sdr_desc));
	swapchain_destroy(swapchain);
}
END_TEST

START_TEST(test_device_reset_during_creation_keeps_zero_copy)
{
	mock.resets_at_next_import = true;
	struct swapchain *swapchain = create_swapchain(sdr_desc, SHARING_ZERO_COPY, "nt");
	ck_assert(!mock.resets_at_next_import && !swapchain_is_lost(swapchain));
	assert_frames_are_delivered(swapchain, sdr_desc);
	swapchain_destroy(swapchain);
}
END_TEST

static bool poll_for_frame(struct input_ring *ring, struct ocean_billboard_frame *frame)
{
	obs_enter_graphics();
	gs_flush();
	Sleep(20);
	input_ring_poll(ring);
	obs_leave_graphics();
	return input_ring_acquire(ring, frame);
}

/* The mock does not carry pixels from Direct3D to Vulkan, so the pattern test has to refuse it. */
START_TEST(test_input_ring_waits_for_its_query_and_notices_a_reset)
{
	struct swapchain *swapchain = create_swapchain(sdr_desc, SHARING_ZERO_COPY, "nt");
	display_pattern(swapchain);
	const struct interop_method method = swapchain_get_method(swapchain);
	ck_assert_ptr_null(
		input_ring_create(get_test_device(), method, sdr_desc.width, sdr_desc.height, false, &error));
	assert_contains(error.message, "did not reach Vulkan");
	struct input_ring *ring =
		input_ring_create(get_test_device(), method, sdr_desc.width, sdr_desc.height, true, &error);
	assert_ok(ring);
	obs_enter_graphics();
	input_ring_submit(ring, swapchain_get_texture(swapchain), (struct ocean_billboard_frame){5, 4});
	obs_leave_graphics();
	struct ocean_billboard_frame frame;
	mock.is_busy = true;
	ck_assert(!poll_for_frame(ring, &frame));
	mock.is_busy = false;
	ck_assert(poll_for_frame(ring, &frame) && frame.target && !frame.rgba && frame.width == 5);
	mock_reset_device();
	ck_assert(input_ring_is_lost(ring) && !input_ring_has_free_image(ring));
	input_ring_destroy(ring);
	swapchain_destroy(swapchain);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, mock_start, mock_stop);
	tcase_add_test(tests, test_identified_gpu_matches_direct3d_adapter);
	tcase_add_loop_test(tests, test_first_working_backend_delivers_frames_and_errors_are_reported, 0,
			    2 * ARRAYSIZE(fallback_cases));
	tcase_add_test(tests, test_out_of_memory_is_reported_after_all_backends_fail);
	tcase_add_loop_test(tests, test_import_tolerates_invalid_memory_type_query, 0, 3);
	tcase_add_test(tests, test_vulkan_writes_texture_only_after_direct3d_clears_it);
	tcase_add_test(tests, test_image_is_not_acquired_while_direct3d_reads_it);
	tcase_add_loop_test(tests, test_device_reset_invalidates_swapchain, 0, 2);
	tcase_add_test(tests, test_device_reset_during_creation_keeps_zero_copy);
	tcase_add_test(tests, test_input_ring_waits_for_its_query_and_notices_a_reset);
}

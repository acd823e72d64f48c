#include "interop_fixture.h"

#include <stdio.h>

struct ocean_device *interop_device;
struct sharing_report sharing_report;
static atomic_int validation_error_count;
static long initial_block_count, initial_allocation_count;

static void count_validation_error(void *context, const char *message)
{
	if (strstr(message, "Validation")) {
		fprintf(stderr, "Vulkan: %s\n", message);
		validation_error_count++;
	}
}

__attribute__((format(printf, 2, 0))) static void log_obs_error(int level, const char *format, va_list arguments,
								void *context)
{
	if (level <= LOG_ERROR) {
		vfprintf(stderr, format, arguments);
		fputc('\n', stderr);
	}
}

void start_obs(void)
{
	if (obs_initialized()) /* after a failed test */
		host_stop();
	memset(&faults, 0, offsetof(struct faults, submission_count));
	interop_device = nullptr;
	initial_block_count = bnum_allocs();
	initial_allocation_count = faults.allocation_count;
	base_set_log_handler(log_obs_error, nullptr);
	ck_assert(obs_startup("en-US", nullptr, nullptr));
	ck_assert(obs_reset_audio(&(struct obs_audio_info){48000, SPEAKERS_STEREO}));
	ck_assert(host_reset_video(&(struct host_desc){WIDTH, HEIGHT, 30, VIDEO_FORMAT_BGRA}));
}

void stop_obs(void)
{
	ocean_device_destroy(interop_device);
	if (obs_initialized())
		host_stop();
	ck_assert_int_eq(bnum_allocs(), initial_block_count);
	ck_assert_int_eq(faults.allocation_count, initial_allocation_count);
	ck_assert_int_eq(atomic_exchange(&validation_error_count, 0), 0);
}

void create_device(void)
{
	struct ocean_device_desc desc = {.log = count_validation_error};
	interop_identify_gpu(&desc);
	assert_ok(interop_device = ocean_device_create(&desc, &error));
}

struct swapchain *create_swapchain(struct ocean_target_desc desc, enum sharing_mode expected_mode)
{
	if (!interop_device)
		create_device();
	struct swapchain *swapchain = swapchain_create(interop_device, desc, &sharing_report, &error);
	assert_ok(swapchain);
	ck_assert_msg(sharing_report.mode == expected_mode, "mode %d: %s", sharing_report.mode, sharing_report.errors);
	return swapchain;
}

gs_texture_t *advance_swapchain(struct swapchain *swapchain)
{
	obs_enter_graphics();
	gs_texture_t *texture = swapchain_advance(swapchain) ? swapchain_get_texture(swapchain) : nullptr;
	obs_leave_graphics();
	return texture;
}

void *read_pixels(gs_texture_t *texture, uint32_t width, uint32_t height, enum gs_color_format format)
{
	uint8_t *pixels = texture_read_pixels(texture, width, height, format);
	ck_assert_ptr_nonnull(pixels);
	size_t byte_count = (size_t)width * height * gs_get_format_bpp(format) / 8;
	void *copy = memcpy(allocate_scratch(byte_count), pixels, byte_count);
	bfree(pixels);
	return copy;
}

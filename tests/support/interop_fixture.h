/* Runs plugin/interop/ in real libobs, without the rest of the plugin. */
#pragma once

#include "faults.h"
#include "harness.h"
#include "interop/swapchain.h"
#include "interop/texture.h"
#include "obs_host.h"

enum {
	WIDTH = 160,
	HEIGHT = 90,
	BYTE_COUNT = 4 * WIDTH * HEIGHT
};

constexpr struct ocean_target_desc sdr_desc = {WIDTH, HEIGHT};
constexpr struct ocean_target_desc hdr_desc = {WIDTH, HEIGHT, .hdr_peak = 4};

extern struct ocean_device *interop_device;
extern struct sharing_report sharing_report; /* of the latest swapchain */

/* Also clears the faults. */
void start_obs(void);
/* Destroys interop_device, and asserts that nothing leaked and no validation error was logged. */
void stop_obs(void);

/* Creates interop_device on OBS's GPU. */
void create_device(void);
/* Creates interop_device first if there is none. */
struct swapchain *create_swapchain(struct ocean_target_desc desc, enum sharing_mode expected_mode);
/* Returns the newly displayed texture, or nullptr. */
gs_texture_t *advance_swapchain(struct swapchain *swapchain);
/* The result is valid until the end of the test. */
void *read_pixels(gs_texture_t *texture, uint32_t width, uint32_t height, enum gs_color_format format);

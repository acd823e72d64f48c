/* Compares frames in libobs with those of the installed spectral-ocean.exe. */
#pragma once

#include "fixture.h"

/* Packed RGBA8 rows, no larger than the canvas. */
struct frame {
	uint32_t width, height;
	uint8_t pixels[4 * canvas_width * canvas_height];
};

/* The CLI's frame for BASE_SETTINGS. */
const struct frame *get_base_frame();
/* Its frame with MODIFIED_SETTINGS applied over those. The row length is not a multiple of a GPU's row alignment. */
const struct frame *get_modified_frame();
#define MODIFIED_SETTINGS "{\"width\": 125, \"height\": 71, \"dimming\": 0.25}"

/* Takes a screenshot of `source`, which does not show it, or of the top left of OBS's canvas if `source` is null.
 * Returns the largest difference from `expected` in any channel, or INT_MAX if the readback fails. */
int measure_difference(obs_source_t *source, const struct frame *expected);

/* Macros, so that a failure names the caller's line. */
#define wait_for_screenshot(source, expected)                                  \
	wait_until(frame_timeout_s, measure_difference(source, expected) == 0, \
		   "the frame differs from the CLI's by up to %d", measure_difference(source, expected))
#define wait_for_canvas(expected) wait_for_screenshot(nullptr, expected)

/* Drawing and reading libobs textures whose alpha is premultiplied in linear light. */
#pragma once

#include "sync.h"

#include <obs.h>

/* Inside video_render. Draws as OBS's Image source does, in linear light even outside a scene. */
void texture_draw(gs_texture_t *texture, uint32_t width, uint32_t height);

/* Outside the graphics context. Samples `texture` through a draw, scaled bilinearly to `width` x `height`, and returns
 * packed premultiplied rows for bfree. With the texture's own size and format the result is exact. GS_RGBA is sRGB and
 * clips at 1; GS_RGBA16F is linear. Returns nullptr on failure, or if OBS has no graphics context.
 *
 * It leaves the graphics context while it waits and copies, and needs no running graphics thread. */
[[nodiscard]] uint8_t *texture_read_pixels(gs_texture_t *texture, uint32_t width, uint32_t height,
					   enum gs_color_format format);
/* Outside the graphics context, once the GPU has finished staging. Returns packed rows for bfree, or nullptr. */
[[nodiscard]] uint8_t *texture_copy_staged_pixels(gs_stagesurf_t *surface, struct reset_monitor *monitor,
						  size_t row_bytes, size_t row_count);

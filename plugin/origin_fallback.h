/* What a duplicate displays until it has rendered a frame: its origin's live frames, and the last of those from the
 * moment that the origin's settings change. So Studio Mode shows neither a blank frame nor an edit made in Preview. */
#pragma once

#include "source.h"

/* Inside video_render. Returns false if it has nothing to draw. */
[[nodiscard]] bool origin_fallback_draw(struct origin_fallback *fallback, uint32_t width, uint32_t height);

/* Draws a legend's boxes and text, as one palette index for each byte. Whatever falls outside is clipped. */
#pragma once

#include <stdint.h>

enum {
	OVERLAY_LINE_HEIGHT = 12
};

struct overlay_bitmap {
	uint8_t *palette_indices;
	int width, height; /* of the part that the image shows */
};

struct box {
	int x, y, width, height;
};

void overlay_fill_box(const struct overlay_bitmap *bitmap, struct box box, int palette_index);
/* ASCII on a dark panel. `align` is 0 to start at x, 0.5 to centre on it, and 1 to end there. */
__attribute__((format(printf, 5, 6))) void overlay_draw_text(const struct overlay_bitmap *bitmap, int x, int y,
							     double align, const char *format, ...);

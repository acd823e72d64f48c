#include "overlay_bitmap.h"

#include "render/uniforms.h"

#include <stdarg.h>
#include <stdio.h>

#include <stb_easy_font.h>

void overlay_fill_box(const struct overlay_bitmap *bitmap, struct box box, int palette_index)
{
	for (int y = box.y > 0 ? box.y : 0; y < box.y + box.height && y < bitmap->height; y++)
		for (int x = box.x > 0 ? box.x : 0; x < box.x + box.width && x < bitmap->width; x++)
			bitmap->palette_indices[y * LEGEND_WIDTH + x] = (uint8_t)palette_index;
}

void overlay_draw_text(const struct overlay_bitmap *bitmap, int x, int y, double align, const char *format, ...)
{
	char text[80];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);

	int width = stb_easy_font_width(text);
	x -= (int)(align * width);
	overlay_fill_box(bitmap, (struct box){x - 2, y - 2, width + 4, OVERLAY_LINE_HEIGHT}, PALETTE_PANEL);
	struct {
		float x, y, z, color;
	} quads[512][4];
	int count = stb_easy_font_print((float)x, (float)y, text, nullptr, quads, sizeof(quads));
	for (int i = 0; i < count; i++)
		overlay_fill_box(bitmap,
				 (struct box){(int)quads[i][0].x, (int)quads[i][0].y,
					      (int)(quads[i][2].x - quads[i][0].x),
					      (int)(quads[i][2].y - quads[i][0].y)},
				 PALETTE_TEXT);
}

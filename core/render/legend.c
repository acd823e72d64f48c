#include "legend.h"

#include "overlay_bitmap.h"
#include "render/panels.h"
#include "views.h"

enum {
	MARGIN = 6
};

static int get_ramp_index(double fraction)
{
	return (int)mix(PALETTE_RAMP, 255, saturate(fraction));
}

static void draw_scale(const struct overlay_bitmap *bitmap, struct view_range range, const char *unit)
{
	int width = bitmap->width / 2, left = bitmap->width / 4,
	    top = bitmap->height - 2 * OVERLAY_LINE_HEIGHT - MARGIN;
	overlay_fill_box(bitmap, (struct box){left - 4, top - 4, width + 8, 2 * OVERLAY_LINE_HEIGHT + 6},
			 PALETTE_PANEL);
	for (int x = 0; x < width; x++)
		overlay_fill_box(bitmap, (struct box){left + x, top, 1, 9}, get_ramp_index((x + 0.5) / width));
	for (int tick = 0; tick <= 2; tick++)
		overlay_draw_text(bitmap, left + tick * width / 2, top + OVERLAY_LINE_HEIGHT + 1, 0.5 * tick, "%.3g %s",
				  mix((float)range.min, (float)range.max, 0.5 * tick), unit);
}

/* `names` is separated by |. */
static void label_strips(const struct overlay_bitmap *bitmap, const char *names)
{
	int count = 1;
	for (const char *character = names; *character; character++)
		count += *character == '|';
	for (int strip = 0; count > 1 && strip < count; strip++) {
		int length = (int)strcspn(names, "|");
		if (strip)
			overlay_fill_box(bitmap, (struct box){strip * bitmap->width / count, 0, 1, bitmap->height},
					 PALETTE_PANEL);
		overlay_draw_text(bitmap, (2 * strip + 1) * bitmap->width / (2 * count),
				  MARGIN + 2 * OVERLAY_LINE_HEIGHT, 0.5, "%.*s", length, names);
		names += length + 1;
	}
}

static void label_layers(const struct overlay_bitmap *bitmap, enum view view, const SeaState *sea)
{
	int count = view == VIEW_FOAM_HISTORY ? FOAM_LAYERS : sea->layer_count;
	double pitch = bitmap->width * get_panel_pitch(count, (double)bitmap->height / bitmap->width);
	int top = (int)(0.5 * (bitmap->height - pitch)), bottom = bitmap->height - top;
	for (int i = 0; i < count; i++) {
		const Layer *layer = &sea->layers[i];
		int x = (int)(0.5 * bitmap->width + (i + 0.5 - 0.5 * count) * pitch);
		overlay_draw_text(bitmap, x, top - OVERLAY_LINE_HEIGHT, 0.5, "%s, %.4g m patch",
				  i == sea->layer_count - 1 ? "detail" : "cascade", layer->patch_m);
		overlay_draw_text(bitmap, x, bottom + 2, 0.5, "waves %.3g to %.*g m", TAU / layer->band_high, i ? 3 : 4,
				  fmin(TAU / layer->band_low, layer->patch_m));
	}
}

static void draw_bar(const struct overlay_bitmap *bitmap, int index, const char *name, double value, double max_value,
		     const char *unit)
{
	int left = bitmap->width / 4, y = (3 * index + 6) * OVERLAY_LINE_HEIGHT / 2,
	    length = 1 + (int)(saturate(value / max_value) * 2 * left);
	overlay_draw_text(bitmap, left - MARGIN, y, 1, "%s", name);
	overlay_fill_box(bitmap, (struct box){left, y - 2, length, OVERLAY_LINE_HEIGHT},
			 get_ramp_index(0.25 + 0.75 * value / max_value));
	overlay_draw_text(bitmap, left + length + MARGIN, y, 0, "%.3g %s", value, unit);
}

static void draw_chart(const struct overlay_bitmap *bitmap, enum view view, const struct legend_data *data)
{
	if (view == VIEW_FFT_ERROR) {
		for (int test = 0; test < FFT_TEST_COUNT; test++)
			draw_bar(bitmap, test, fft_test_names[test], data->fft_report->errors[test], FFT_MAX_ERROR, "");
		draw_bar(bitmap, FFT_TEST_COUNT, "limit", FFT_MAX_ERROR, FFT_MAX_ERROR, "");
		return;
	}
	const struct ocean_stats stats = data->stats;
	double total_ms = 0;
	for (size_t pass = 0; pass < stats.pass_count; pass++)
		total_ms += stats.passes[pass].ms;
	if (total_ms == 0) {
		overlay_draw_text(bitmap, bitmap->width / 2, bitmap->height / 2, 0.5,
				  "Times appear from the second frame");
		return;
	}
	for (size_t pass = 0; pass < stats.pass_count; pass++)
		draw_bar(bitmap, (int)pass, stats.passes[pass].name, stats.passes[pass].ms, total_ms, "ms");
	draw_bar(bitmap, (int)stats.pass_count, "last frame", total_ms, total_ms, "ms");
}

void draw_legend(const struct gpu_buffer *legend, const struct legend_data *data, int width, int height)
{
	enum view view = data->view;
	const struct view_info *info = view_get_info(view);
	int scale = get_legend_scale(width, height);
	const struct overlay_bitmap bitmap = {legend->mapped, width / scale, height / scale};
	memset(bitmap.palette_indices, PALETTE_NONE, legend->bytes);
	if (bitmap.width == 0 || bitmap.height == 0)
		return;

	if (info->kind == KIND_SURFACE)
		label_strips(&bitmap, info->panels);
	if (info->kind == KIND_LAYER)
		label_layers(&bitmap, view, data->sea);
	if (info->kind != KIND_SHADED && info->kind != KIND_CHART)
		draw_scale(&bitmap, view_get_range(view, data->sea), info->unit);
	if (info->kind == KIND_MAP && !data->has_seafloor)
		overlay_draw_text(&bitmap, bitmap.width / 2, bitmap.height / 2, 0.5, "There is no floor");
	if (view == VIEW_FFT_ERROR || view == VIEW_TIMINGS)
		draw_chart(&bitmap, view, data);
	overlay_draw_text(&bitmap, MARGIN, MARGIN, 0, "%s", info->title);
}

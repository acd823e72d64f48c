#include "output_capture.h"

#include <stdlib.h>
#include <util/platform.h>

static void sample_grid(const struct output_capture *capture, const uint8_t *pixels, size_t row_bytes, bool is_bgra,
			uint8_t *grid)
{
	for (size_t cell = 0; cell < (size_t)CAPTURE_GRID_SIZE * CAPTURE_GRID_SIZE; cell++) {
		size_t x = cell % CAPTURE_GRID_SIZE * (capture->width - 1) / (CAPTURE_GRID_SIZE - 1),
		       y = cell / CAPTURE_GRID_SIZE * (capture->height - 1) / (CAPTURE_GRID_SIZE - 1);
		for (size_t channel = 0; channel < 3; channel++)
			*grid++ = pixels[y * row_bytes + 4 * x + (is_bgra ? 2 - channel : channel)];
	}
}

static void store_frame(void *context, struct video_data *frame)
{
	struct output_capture *capture = context;
	if (capture->frame_count < capture->capacity) {
		sample_grid(capture, frame->data[0], frame->linesize[0], true, capture->frames[capture->frame_count]);
		capture->frame_count++;
	}
}

void capture_record_frames(struct output_capture *capture, size_t frame_count)
{
	const struct video_output_info *video = video_output_get_info(obs_get_video());
	*capture = (struct output_capture){video->width, video->height, frame_count, 0,
					   calloc(frame_count, sizeof(capture->frames[0]))};
	obs_add_raw_video_callback(nullptr, store_frame, capture);
	while (capture->frame_count < frame_count)
		os_sleep_ms(10);
	obs_remove_raw_video_callback(store_frame, capture);
}

static bool are_grids_equal(const uint8_t *a, const uint8_t *b)
{
	for (size_t i = 0; i < (size_t)CAPTURE_GRID_SIZE * CAPTURE_GRID_SIZE * 3; i++)
		if (abs(a[i] - b[i]) > 1)
			return false;
	return true;
}

static struct capture_report match_frames(const struct output_capture *capture, const struct output_capture *expected)
{
	struct capture_report report = {};
	size_t previous_index = SIZE_MAX;
	for (size_t frame = 0; frame < capture->frame_count; frame++) {
		size_t match_index = previous_index == SIZE_MAX ? 0 : previous_index;
		/* NOLINTBEGIN(clang-analyzer-security.ArrayBound): match_index < expected->frame_count */
		while (match_index < expected->frame_count &&
		       !are_grids_equal(capture->frames[frame], expected->frames[match_index]))
			match_index++;
		/* NOLINTEND(clang-analyzer-security.ArrayBound) */
		if (match_index == expected->frame_count) {
			report.unmatched_count++;
			continue;
		}
		report.on_time_count += previous_index == SIZE_MAX || match_index == previous_index + 1;
		report.repeated_count += match_index == previous_index;
		report.skipped_count += previous_index != SIZE_MAX && match_index > previous_index + 1;
		report.interval_count += previous_index == SIZE_MAX ? 0 : match_index - previous_index;
		previous_index = match_index;
	}
	return report;
}

bool capture_analyze(const struct output_capture *capture, struct ocean_device *device,
		     const struct ocean_settings *settings, size_t max_interval_count, struct capture_report *report,
		     struct ocean_error *error)
{
	struct output_capture expected = {.frame_count = max_interval_count,
					  .frames = calloc(max_interval_count, sizeof(capture->frames[0]))};
	struct ocean *ocean = ocean_create(device, settings, error);
	struct ocean_target *target =
		ocean_target_create(device, &(struct ocean_target_desc){capture->width, capture->height, false}, error);
	bool ok = ocean && target;
	for (size_t i = 0; ok && i < max_interval_count; i++) {
		ok = ocean_render(ocean, target, (double)(i * obs_get_frame_interval_ns()) * 1e-9, error);
		sample_grid(capture, ocean_target_pixels(target), 4 * (size_t)capture->width, false,
			    expected.frames[i]);
	}
	*report = match_frames(capture, &expected);
	ocean_target_destroy(target);
	ocean_destroy(ocean);
	free(expected.frames);
	return ok;
}

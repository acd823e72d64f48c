/* Benchmarks the source under GPU contention: run this while another process saturates the GPU.
 * Usage: bench-game MODULE DATA_DIRECTORY, with an X display. */
#include "obs_host.h"
#include "output_capture.h"

#include <stdio.h>
#include <stdlib.h>
#include <util/platform.h>

enum {
	FPS = 60,
	FRAME_COUNT = 10 * FPS
};

static void ignore_log(int level, const char *format, va_list arguments, void *unused)
{
}

static void capture_source(obs_source_t *source, struct output_capture *capture)
{
	obs_set_output_source(0, source);
	os_sleep_ms(500);
	uint32_t initial_lagged_count = obs_get_lagged_frames();
	capture_record_frames(capture, FRAME_COUNT);
	printf("%s: OBS lagged %u of %d frames\n", obs_source_get_name(source),
	       obs_get_lagged_frames() - initial_lagged_count, FRAME_COUNT);
	obs_set_output_source(0, nullptr);
}

/* Late frames may repeat, but each must match a time on OBS's clock, in order and without drift. */
static bool check_frame_timing(obs_source_t *source)
{
	struct output_capture capture;
	uint32_t first_frame = obs_get_total_frames();
	capture_source(source, &capture);
	size_t max_interval_count = obs_get_total_frames() - first_frame + 2;
	struct ocean_error error;
	struct capture_report report = {};
	struct ocean_settings *settings = ocean_settings_create();
	struct ocean_device *device = ocean_device_create(&(struct ocean_device_desc){}, &error);
	bool ok = device && capture_analyze(&capture, device, settings, max_interval_count, &report, &error);
	printf("%zu on time, %zu repeated, %zu after a skip, %zu unmatched; the simulation advanced %zu intervals in %d frames\n",
	       report.on_time_count, report.repeated_count, report.skipped_count, report.unmatched_count,
	       report.interval_count, FRAME_COUNT - 1);
	ocean_device_destroy(device);
	ocean_settings_destroy(settings);
	free(capture.frames);
	return ok && report.unmatched_count == 0;
}

static void report_auto_quality(obs_source_t *source)
{
	obs_data_t *update = obs_data_create_from_json("{\"quality\": \"auto\"}");
	obs_source_update(source, update);
	obs_data_release(update);
	obs_set_output_source(0, source);
	for (int elapsed_s = 5; elapsed_s <= 30; elapsed_s += 5) {
		char status[1024];
		os_sleep_ms(5000);
		host_get_status(source, status, sizeof(status));
		printf("auto, after %d s: %s\n", elapsed_s,
		       strstr(status, "Quality") ? strstr(status, "Quality") : status);
	}
}

int main(int argc, char **argv)
{
	setvbuf(stdout, nullptr, _IOLBF, 0);
	base_set_log_handler(ignore_log, nullptr);
	if (argc != 3 || !host_start(&(struct host_desc){1920, 1080, FPS, VIDEO_FORMAT_BGRA, argv[1], argv[2]})) {
		fputs("Usage: bench-game MODULE DATA_DIRECTORY, with an X display\n", stderr);
		return 2;
	}
	host_load_module("image-source");
	obs_source_t *color_source = obs_source_create("color_source_v3", "colour", nullptr, nullptr);
	/* The default, auto, starts at a lower tier than the reference frames. */
	obs_data_t *settings = obs_data_create_from_json("{\"quality\": \"high\"}");
	obs_source_t *source = obs_source_create("spectral_ocean", "ocean", settings, nullptr);
	obs_data_release(settings);
	bool ok = color_source && host_wait_for_first_frame(source);
	if (ok) {
		struct output_capture capture;
		capture_source(color_source, &capture);
		free(capture.frames);
		ok = check_frame_timing(source);
		report_auto_quality(source);
	}
	obs_source_release(color_source);
	obs_source_release(source);
	host_stop();
	return !ok;
}

/* Soak test: runs the module in libobs with sound, random updates, dynamic weather, a playlist, triggers and
 * billboards. It checks every frame and every sample, and reports memory usage. Usage: bench-soak MODULE DATA_DIRECTORY
 * WIDTH HEIGHT FPS FRAMES, with an X display and the fault layer. */
#include "faults.h"
#include "obs_host.h"

#include <malloc.h>
#include <ocean.h>
#include <stdio.h>
#include <stdlib.h>
#include <util/platform.h>

static struct {
	uint32_t width, height;
	atomic_bool may_be_hidden;
	atomic_long frame_count, new_count, hidden_count, incomplete_count, blank_count, noisy_count;
	_Atomic uint64_t silence_end_ns; /* a hidden source is silent, and its sound restarts after it is shown */
	atomic_long checked_sample_count, gap_count, buffering_count;
	long trigger_count, rejected_count;
	obs_source_t *sign; /* for billboards */
} soak = {.silence_end_ns = UINT64_MAX};

static const char automation_request[] =
	"{\"settings\": {\"audio\": true, \"weather_period_s\": 120, \"weather_max_lightning_per_min\": 6, \"playlist_shuffle\": true,"
	" \"playlist\": [{\"preset\": \"storm\", \"hold_s\": 5}, {\"preset\": \"coral-reef\", \"hold_s\": 5},"
	" {\"preset\": \"surf-break\", \"hold_s\": 5}], \"playlist_enabled\": true, \"weather_mode\": \"dynamic\"}}";

/* A gap is a millisecond of zeros. */
static void check_sound(void *unused, size_t mix_index, struct audio_data *data)
{
	static long zero_count;
	if (data->timestamp < soak.silence_end_ns) {
		zero_count = 0;
		return;
	}
	const float *samples = (const float *)data->data[0];
	for (uint32_t i = 0; i < data->frames; i++) {
		zero_count = samples[i] == 0 ? zero_count + 1 : 0;
		soak.gap_count += zero_count == OCEAN_AUDIO_RATE / 1000;
	}
	soak.checked_sample_count += data->frames;
}

static void expect_sound(void)
{
	constexpr uint64_t restart_timeout_ns = 500000000;
	soak.silence_end_ns = os_gettime_ns() + restart_timeout_ns;
}

/* The background is magenta, a colour that the source never renders. */
static void check_frame(void *unused, struct video_data *frame)
{
	long sample_count = 0, magenta_count = 0, channel_sum = 0, chroma_difference_sum = 0;
	for (size_t y = 0; y < soak.height; y += 1 + soak.height / 64) {
		const uint8_t *bgra = frame->data[0] + y * frame->linesize[0];
		for (size_t x = 0; x + 1 < soak.width; x += 1 + soak.width / 256, sample_count++) {
			const uint8_t *pixel = bgra + 4 * x;
			magenta_count += pixel[0] > 250 && pixel[1] < 5 && pixel[2] > 250;
			channel_sum += pixel[0] + pixel[1] + pixel[2];
			chroma_difference_sum += abs((pixel[0] - pixel[1]) - (pixel[4] - pixel[5]));
		}
	}
	bool is_hidden = magenta_count == sample_count && soak.may_be_hidden;
	static long previous_sum;
	soak.frame_count++;
	soak.new_count += channel_sum + chroma_difference_sum != previous_sum;
	previous_sum = channel_sum + chroma_difference_sum;
	soak.hidden_count += is_hidden;
	soak.incomplete_count += magenta_count > 0 && !is_hidden;
	soak.blank_count += channel_sum < 3 * sample_count || channel_sum > 3 * 250 * sample_count;
	soak.noisy_count += chroma_difference_sum > 25 * sample_count;
}

static const char *get_random_name(const struct ocean_param *param, long first_index)
{
	return param->names[first_index + lrand48() % ((long)param->max + 1 - first_index)];
}

static const char *get_random_choice(const char *key)
{
	return get_random_name(ocean_param_find(key), 0);
}

static void send_request(obs_source_t *source, const char *procedure, const char *request)
{
	calldata_t arguments = {};
	calldata_set_string(&arguments, "request", request);
	proc_handler_call(obs_source_get_proc_handler(source), procedure, &arguments);
	if (*calldata_string(&arguments, "error")) {
		printf("%s was rejected: %s\n", request, calldata_string(&arguments, "error"));
		soak.rejected_count++;
	}
	calldata_free(&arguments);
}

static void send_random_trigger(obs_source_t *source)
{
	const struct ocean_param *event = ocean_cue_get_field(ocean_param_find("triggers"), OCEAN_CUE_EVENT);
	bool is_event = lrand48() % 2;
	char request[256];
	snprintf(request, sizeof(request),
		 "{\"%s\": \"%s\", \"attackSeconds\": 1, \"holdSeconds\": %ld, \"releaseSeconds\": 1}",
		 is_event ? "event" : "preset", is_event ? get_random_name(event, 1) : get_random_choice("preset"),
		 lrand48() % 4);
	send_request(source, "trigger", request);
	soak.trigger_count++;
}

/* As an edit or as a trigger, and with a new size for their source. */
static void send_random_billboard(obs_source_t *source)
{
	char request[256];
	snprintf(request, sizeof(request), "{\"color\": 4286611584, \"width\": %ld, \"height\": %ld}",
		 200 + lrand48() % 1000, 50 + lrand48() % 200);
	obs_data_t *update = obs_data_create_from_json(request);
	obs_source_update(soak.sign, update);
	obs_data_release(update);
	bool is_trigger = lrand48() % 2;
	snprintf(
		request, sizeof(request),
		"{\"settings\": {\"billboards\": [{\"source\": \"sign\", \"mount\": \"%s\", \"lighting\": \"%s\", \"z_m\": %ld}]}%s}",
		get_random_name(ocean_billboard_get_field(OCEAN_BILLBOARD_MOUNT), 0),
		get_random_name(ocean_billboard_get_field(OCEAN_BILLBOARD_LIGHTING), 0), -15 - lrand48() % 30,
		is_trigger ? ", \"holdSeconds\": 2" : "");
	send_request(source, is_trigger ? "trigger" : "set_settings", request);
	soak.trigger_count += is_trigger;
}

static void hide_temporarily(obs_sceneitem_t *item)
{
	soak.may_be_hidden = true;
	soak.silence_end_ns = UINT64_MAX;
	obs_sceneitem_set_visible(item, false);
	os_sleep_ms((uint32_t)(2000 * drand48() * drand48()));
	obs_sceneitem_set_visible(item, true);
	os_sleep_ms(150);
	soak.may_be_hidden = false;
	expect_sound();
}

static void apply_random_update(obs_sceneitem_t *item)
{
	obs_source_t *source = obs_sceneitem_get_source(item);
	obs_data_t *update = obs_data_create();
	long action = lrand48() % 17;
	if (action < 4) {
		obs_data_set_string(update, "preset", get_random_choice("preset"));
	} else if (action < 6) {
		obs_data_set_string(update, "quality", get_random_choice("quality"));
	} else if (action == 6) {
		obs_data_set_int(update, "width", (long long)(soak.width * (0.5 + 0.5 * drand48())));
		obs_data_set_int(update, "height", (long long)(soak.height * (0.5 + 0.5 * drand48())));
	} else if (action == 7) {
		obs_data_set_string(update, "weather_mode", get_random_choice("weather_mode"));
	} else if (action == 8) {
		obs_data_set_bool(update, "playlist_enabled", lrand48() % 2);
	} else if (action < 12) {
		send_random_trigger(source);
	} else if (action == 12) {
		send_request(source, "cancel_trigger", "{}");
	} else if (action < 16) {
		send_random_billboard(source);
	} else {
		hide_temporarily(item);
	}
	obs_source_update(source, update);
	obs_data_release(update);
}

/* Always applies the same settings, so that measurements are comparable. */
static void report_resource_usage(obs_source_t *source)
{
	send_request(source, "cancel_trigger", "{}");
	obs_data_t *update = obs_data_create_from_json(
		"{\"preset\": \"open-ocean\", \"quality\": \"high\", \"weather_mode\": \"fixed\", \"playlist_enabled\": false, \"billboards\": []}");
	obs_data_set_int(update, "width", soak.width);
	obs_data_set_int(update, "height", soak.height);
	obs_source_update(source, update);
	obs_data_release(update);
	os_sleep_ms(5000);
	const struct mallinfo2 heap = mallinfo2();
	printf("%7ld frames: %6.1f MB resident, %6.1f MB of heap in use, %ld GPU allocations, %ld Vulkan objects, %ld libobs blocks; %ld bad frames, %ld gaps\n",
	       (long)soak.frame_count, (double)os_get_proc_resident_size() / 1e6,
	       (double)(heap.uordblks + heap.hblkhd) / 1e6, (long)faults.allocation_count, (long)faults.object_count,
	       bnum_allocs(), soak.incomplete_count + soak.blank_count + soak.noisy_count, (long)soak.gap_count);
}

__attribute__((format(printf, 2, 0))) static void log_warnings(int level, const char *format, va_list arguments,
							       void *unused)
{
	/* libobs delays all of its audio for a source that is late. */
	bool adds_buffering = strstr(format, "audio buffering");
	soak.buffering_count += adds_buffering;
	if (adds_buffering || (level <= LOG_WARNING && strstr(format, "[spectral-ocean]"))) {
		vprintf(format, arguments);
		putchar('\n');
	}
}

static uint32_t parse_unsigned(const char *text)
{
	return (uint32_t)strtoul(text, nullptr, 10);
}

int main(int argc, char **argv)
{
	setvbuf(stdout, nullptr, _IOLBF, 0);
	base_set_log_handler(log_warnings, nullptr);
	if (argc != 7 ||
	    !host_start(&(struct host_desc){parse_unsigned(argv[3]), parse_unsigned(argv[4]), parse_unsigned(argv[5]),
					    VIDEO_FORMAT_BGRA, argv[1], argv[2]})) {
		fputs("Usage: bench-soak MODULE DATA_DIRECTORY WIDTH HEIGHT FPS FRAMES\n", stderr);
		return 2;
	}
	soak.width = parse_unsigned(argv[3]);
	soak.height = parse_unsigned(argv[4]);
	host_load_module("image-source");
	obs_data_t *background_settings =
		obs_data_create_from_json("{\"color\": 4294902015, \"width\": 4096, \"height\": 4096}");
	obs_source_t *background = obs_source_create("color_source_v3", "background", background_settings, nullptr);
	obs_source_t *source = obs_source_create("spectral_ocean", "ocean", nullptr, nullptr);
	soak.sign = obs_source_create("color_source_v3", "sign", nullptr, nullptr);
	obs_scene_t *scene = obs_scene_create("scene");
	obs_scene_add(scene, background);
	obs_sceneitem_t *item = obs_scene_add(scene, source);
	obs_sceneitem_set_bounds_type(item, OBS_BOUNDS_STRETCH);
	obs_sceneitem_set_bounds(item, &(struct vec2){.x = (float)soak.width, .y = (float)soak.height});
	obs_set_output_source(0, obs_scene_get_source(scene));
	bool ok = background && host_wait_for_first_frame(source) &&
		  audio_output_connect(obs_get_audio(), 0, nullptr, check_sound, nullptr);
	os_sleep_ms(500);

	uint32_t initial_lagged_count = obs_get_lagged_frames();
	obs_add_raw_video_callback(nullptr, check_frame, nullptr);
	long update_count = 0;
	for (long stage = 1; ok && stage <= 5; stage++) {
		/* A new combination of features adds pipelines, which the device keeps. The last two stages repeat
		 * earlier updates, so memory should then be constant. */
		srand48(soak.width + stage % 3);
		send_request(source, "set_settings", automation_request);
		if (stage == 1)
			expect_sound();
		/* When OBS lags it repeats a frame, which does not count. */
		for (; soak.frame_count - (obs_get_lagged_frames() - initial_lagged_count) <
		       (long)parse_unsigned(argv[6]) * stage / 5;
		     update_count++) {
			apply_random_update(item);
			os_sleep_ms((uint32_t)(2500 * drand48() * drand48()));
		}
		report_resource_usage(source);
	}
	obs_remove_raw_video_callback(check_frame, nullptr);
	printf("%ld frames, %ld of them new, %ld changes: %ld hidden; %ld incomplete, %ld blank, %ld noisy; OBS lagged %u\n",
	       (long)soak.frame_count, (long)soak.new_count, update_count, (long)soak.hidden_count,
	       (long)soak.incomplete_count, (long)soak.blank_count, (long)soak.noisy_count,
	       obs_get_lagged_frames() - initial_lagged_count);
	audio_output_disconnect(obs_get_audio(), 0, check_sound, nullptr);
	printf("%ld triggers, %ld rejected requests; %.0f s of sound, %ld gaps, %ld increases of OBS's audio buffering\n",
	       soak.trigger_count, soak.rejected_count, (double)soak.checked_sample_count / OCEAN_AUDIO_RATE,
	       (long)soak.gap_count, (long)soak.buffering_count);
	obs_data_release(background_settings);
	obs_source_release(background);
	obs_source_release(soak.sign);
	obs_source_release(source);
	obs_scene_release(scene);
	host_stop();
	return !ok || soak.checked_sample_count == 0 ||
	       soak.incomplete_count + soak.blank_count + soak.noisy_count + soak.gap_count + soak.buffering_count +
			       soak.rejected_count >
		       0;
}

/* Records a scene collection's current scene through libobs, for a machine with no display. */
#include "obs_host.h"

#include <ocean.h>
#include <stdio.h>
#include <util/platform.h>

static const uint32_t clip_duration_ms = 6000;

__attribute__((format(printf, 2, 0))) static void log_errors(int level, const char *format, va_list arguments,
							     void *unused)
{
	if (level <= LOG_ERROR || strstr(format, "[spectral-ocean]")) {
		vfprintf(stderr, format, arguments);
		fputc('\n', stderr);
	}
}

static void set_output_if_current_scene(void *context, obs_source_t *source)
{
	const char *current_scene = obs_data_get_string(context, "current_scene");
	if (strcmp(obs_source_get_name(source), current_scene) == 0)
		obs_set_output_source(0, source);
}

static bool find_ocean(obs_scene_t *scene, obs_sceneitem_t *item, void *ocean)
{
	obs_source_t *source = obs_sceneitem_get_source(item);
	if (strcmp(obs_source_get_id(source), "spectral_ocean") == 0)
		*(obs_source_t **)ocean = source;
	return true;
}

static bool show_collection(const char *path)
{
	obs_data_t *collection = obs_data_create_from_json_file(path);
	obs_data_array_t *sources = obs_data_get_array(collection, "sources");
	obs_load_sources(sources, set_output_if_current_scene, collection);
	obs_data_array_release(sources);
	obs_data_release(collection);

	obs_source_t *scene = obs_get_output_source(0);
	obs_source_t *ocean = nullptr;
	obs_scene_enum_items(obs_scene_from_source(scene), find_ocean, &ocean);
	bool is_ready = ocean && host_wait_for_first_frame(ocean);
	obs_source_release(scene);
	return is_ready;
}

static bool record_clip(const char *path)
{
	obs_data_t *settings =
		obs_data_create_from_json("{\"rate_control\": \"CRF\", \"crf\": 18, \"preset\": \"ultrafast\"}");
	obs_data_set_string(settings, "path", path);
	obs_encoder_t *video = obs_video_encoder_create("obs_x264", "video", settings, nullptr);
	obs_encoder_t *audio = obs_audio_encoder_create("ffmpeg_aac", "audio", nullptr, 0, nullptr);
	obs_output_t *output = obs_output_create("ffmpeg_muxer", "clip", settings, nullptr);
	obs_encoder_set_video(video, obs_get_video());
	obs_encoder_set_audio(audio, obs_get_audio());
	obs_output_set_video_encoder(output, video);
	obs_output_set_audio_encoder(output, audio, 0);

	bool ok = obs_output_start(output);
	if (ok) {
		os_sleep_ms(clip_duration_ms);
		obs_output_stop(output);
		while (obs_output_active(output))
			os_sleep_ms(20);
	}
	ok = ok && obs_output_get_total_frames(output) > 0;
	obs_output_release(output);
	obs_encoder_release(video);
	obs_encoder_release(audio);
	obs_data_release(settings);
	return ok;
}

static bool has_gpu(void)
{
	struct ocean_error error;
	struct ocean_device *device = ocean_device_create(&(struct ocean_device_desc){}, &error);
	bool is_hardware_device = device && !ocean_device_info(device)->is_cpu;
	ocean_device_destroy(device);
	return is_hardware_device;
}

int main(int argc, char **argv)
{
	if (argc != 5) {
		fputs("Usage: record MODULE DATA_DIRECTORY COLLECTION CLIP.mp4\n", stderr);
		return 2;
	}
	base_set_log_handler(log_errors, nullptr);
	/* A CPU driver renders in real time only at a low resolution and frame rate. */
	struct host_desc desc = {640, 360, 10, VIDEO_FORMAT_NV12, argv[1], argv[2]};
	if (has_gpu())
		desc = (struct host_desc){1280, 720, 30, VIDEO_FORMAT_NV12, argv[1], argv[2]};
	bool ok = host_start(&desc);
	if (ok) {
		host_load_module("obs-x264");
		host_load_module("obs-ffmpeg");
		host_load_module("text-freetype2");
	}
	ok = ok && show_collection(argv[3]) && record_clip(argv[4]);
	host_stop();
	if (!ok)
		fputs("record: failed to record the clip\n", stderr);
	return !ok;
}

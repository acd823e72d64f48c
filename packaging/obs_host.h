/* Headless libobs for the recorder, the tests and the benchmark. It needs an X display, such as Xvfb. */
#pragma once

#include <obs.h>

struct host_desc {
	uint32_t width, height, fps;
	enum video_format format;
	const char *module_path, *data_path;
	const char *config_path;          /* optional */
	enum video_colorspace colorspace; /* VIDEO_CS_709 by default */
};

bool host_start(const struct host_desc *desc);
bool host_reset_video(const struct host_desc *desc);
/* Loads a module that ships with OBS, such as "obs-x264". */
void host_load_module(const char *name);
/* Copies the source's status line. */
void host_get_status(obs_source_t *source, char *text, size_t size);
/* Returns false if the source fails or times out. */
bool host_wait_for_first_frame(obs_source_t *source);
void host_stop(void);

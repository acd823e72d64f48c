/* Four 1080p sources for billboards, named "1" to "4", with a new image on every frame. */
#pragma once

#include <obs.h>

enum {
	VIDEO_SOURCE_COUNT = 4
};

/* The time that they have spent drawing themselves. The graphics thread adds to it. */
extern double video_sources_draw_ms;

void video_sources_create(obs_source_t *sources[VIDEO_SOURCE_COUNT]);
/* Writes the settings of `preset` with all four standing in its view, for free. */
[[nodiscard]] char *format_billboard_scene(const char *preset, const char *tier);

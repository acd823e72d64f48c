/* Sources, their properties and polling. The fixture owns the sources, since a failed assertion skips any cleanup. */
#pragma once

#include "host.h"

#define PRESET_DIRECTORY CONFIG_DIRECTORY "/spectral-ocean/presets"

/* The clock is stopped, so every frame is the frame at time 0. */
#define BASE_SETTINGS                                                                                             \
	"{\"preset\": \"golden-hour\", \"quality\": \"low\", \"width\": 160, \"height\": 90, \"time_scale\": 0, " \
	"\"transition_s\": 0}"

/* A first frame includes compiling the pipelines on a CPU driver. */
constexpr int frame_timeout_s = 60, update_timeout_s = 20;

/* Polls `condition` and fails with the printf-style message if it is still false after timeout_s. */
#define wait_until(timeout_s, condition, ...)                                                  \
	do {                                                                                   \
		const uint64_t deadline_ns = os_gettime_ns() + (timeout_s) * 1'000'000'000ULL; \
		while (!(condition)) {                                                         \
			ck_assert_msg(os_gettime_ns() < deadline_ns, __VA_ARGS__);             \
			os_sleep_ms(50);                                                       \
		}                                                                              \
	} while (false)

/* Releases every source, and deletes the user's presets, cached frames and exported files. */
void reset_fixture();

/* Creates a hidden source with BASE_SETTINGS. */
obs_source_t *create_source();
/* Saves the source to JSON, destroys it, and returns a hidden source loaded from that JSON. */
obs_source_t *reload_source(obs_source_t *source);
void update_source(obs_source_t *source, const char *settings_json);
/* Puts the source on Program, and waits until it draws. */
void show_source(obs_source_t *source);
void wait_for_obs_frames(uint32_t frame_count);

/* A visible property's description, or "" if there is none. Valid until the next call. */
const char *get_property_text(obs_source_t *source, const char *key);
bool is_property_visible(obs_source_t *source, const char *key);

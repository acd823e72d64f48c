/* A source's sound. It has a thread of its own, paced by the system clock, so that no late frame starves it. The thread
 * starts when `audio` is first on, and sleeps while that is off or the source is not on Program. */
#pragma once

#include "render/worker.h"

struct sound;

/* `worker` must outlive it. Returns nullptr when memory runs out. */
[[nodiscard]] struct sound *sound_create(obs_source_t *source, struct worker *worker,
					 const struct ocean_settings *settings);
/* Accepts nullptr. */
void sound_destroy(struct sound *sound);

/* Turns it on or off, by the user's `audio` setting. One thread at a time may call it. */
void sound_configure(struct sound *sound, const struct ocean_settings *settings);
/* Never waits. A `duration_s` of 0 selects transition_s. */
void sound_start_transition(struct sound *sound, const struct ocean_settings *settings, double duration_s);
/* On every OBS frame, with the source's time at `frame_ns`.  */
void sound_tick(struct sound *sound, double time_s, uint64_t frame_ns, bool is_active);
/* After OBS has loaded the source's tracks. */
void sound_handle_load(struct sound *sound);
void sound_prepare_save(struct sound *sound);

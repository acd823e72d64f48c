/* A source's time, which runs while the source shows, so that the frame kept while it is hidden is also the next one.
 * Studio Mode's private copies share their origin's, and so stay on the same sea and hour. */
#pragma once

#include <stdint.h>

struct timeline;

[[nodiscard]] struct timeline *timeline_create(double time_s);
[[nodiscard]] struct timeline *timeline_get_ref(struct timeline *timeline);
/* Accepts nullptr. */
void timeline_release(struct timeline *timeline);

/* On the graphics thread. Advances once for each frame, however many sources call it. */
void timeline_advance(struct timeline *timeline, uint64_t previous_frame_ns, uint64_t frame_ns);
/* In each source's tick. Returns whether any of them is on Program, or was in the last frame. */
bool timeline_update_activity(struct timeline *timeline, bool is_active, uint64_t previous_frame_ns, uint64_t frame_ns);
double timeline_get_time_s(const struct timeline *timeline);

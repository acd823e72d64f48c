#include "timeline.h"

#include <stdatomic.h>
#include <util/bmem.h>

struct timeline {
	atomic_int reference_count;
	_Atomic uint64_t time_ns;
	uint64_t last_frame_ns, last_active_ns;
};

struct timeline *timeline_create(double time_s)
{
	return bmemdup(&(struct timeline){1, (uint64_t)(time_s * 1e9 + 0.5)}, sizeof(struct timeline));
}

struct timeline *timeline_get_ref(struct timeline *timeline)
{
	timeline->reference_count++;
	return timeline;
}

void timeline_release(struct timeline *timeline)
{
	if (timeline && atomic_fetch_sub(&timeline->reference_count, 1) == 1)
		bfree(timeline);
}

void timeline_advance(struct timeline *timeline, uint64_t previous_frame_ns, uint64_t frame_ns)
{
	if (previous_frame_ns && frame_ns > previous_frame_ns && frame_ns != timeline->last_frame_ns)
		timeline->time_ns += frame_ns - previous_frame_ns;
	timeline->last_frame_ns = frame_ns;
}

bool timeline_update_activity(struct timeline *timeline, bool is_active, uint64_t previous_frame_ns, uint64_t frame_ns)
{
	if (is_active)
		timeline->last_active_ns = frame_ns;
	return timeline->last_active_ns != 0 &&
	       timeline->last_active_ns >= (previous_frame_ns ? previous_frame_ns : timeline->last_frame_ns);
}

double timeline_get_time_s(const struct timeline *timeline)
{
	return (double)timeline->time_ns * 1e-9;
}

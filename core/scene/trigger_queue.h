/* The triggers that have not ended, in order of arrival, and the timing of each. */
#pragma once

#include "settings/settings.h"

struct trigger_queue {
	struct queued_trigger {
		uint64_t id;
		struct ocean_cue cue;
		struct ocean_settings settings; /* partial */
		bool has_settings;
		enum trigger_stage : uint8_t {
			STAGE_QUEUED,    /* behind another with its event */
			STAGE_REQUESTED, /* applied, but not yet shown */
			STAGE_HOLDING,   /* or in its attack */
			STAGE_RELEASING,
			STAGE_ENDED,
		} stage;
		uint64_t revision; /* that first applied it */
		double stage_end_s, event_end_s;
		double event_start_s;     /* of an event that follows the attack; otherwise, and once it has started,
					     infinite */
		struct ocean_clock clock; /* when it was first applied, and the date then */
		double date_s;
		bool has_clock;
		bool has_started, has_reported_start, is_cancelled;
	} items[OCEAN_MAX_TRIGGERS];
	size_t count;
	double event_ends_s[OCEAN_EVENT_COUNT]; /* when the next of each type may start */
	double rate_deadline_s;                 /* when the rate limit's token bucket is full again */
};

void trigger_queue_clear(struct trigger_queue *queue);
/* Into an empty queue. */
void trigger_queue_copy(struct trigger_queue *destination, const struct trigger_queue *source);
[[nodiscard]] bool trigger_queue_check(const struct trigger_queue *queue, const struct ocean_trigger *trigger,
				       double now_s, struct ocean_error *error);
/* For a trigger that has passed the check. */
void trigger_queue_add(struct trigger_queue *queue, const struct ocean_trigger *trigger, double now_s);
size_t trigger_queue_cancel(struct trigger_queue *queue, uint64_t id);
bool trigger_queue_pop_notification(struct trigger_queue *queue, struct ocean_trigger_notification *notification);

/* Moves each trigger on, and sets the events in `update`, whose `revision` is the next one. Returns the longest attack
 * or release that starts now, or a negative value if the triggers' settings are unchanged. */
double trigger_queue_advance(struct trigger_queue *queue, struct ocean_sequencer_input input,
			     struct ocean_sequencer_update *update);
/* Whether its settings and its squall apply now. */
bool is_trigger_applied(const struct queued_trigger *trigger);

#include "trigger_queue.h"

#include "shared.h"

/* A trigger whose scene is still being built after this long counts as started. */
static constexpr double build_timeout_s = 30;
/* For ocean_stop_event's fade. */
static constexpr double event_fade_s = 1.2;
/* An event runs on the frames' time, which lags behind real time by a varying frame or two. */
static constexpr double event_margin_s = 0.15;

bool ocean_param_is_in_trigger(const struct ocean_param *param)
{
	return ocean_param_is_in_preset_file(param) || param == PARAM(billboards) ||
	       (param && param->effect == OCEAN_EFFECT_AUDIO && param->type == OCEAN_PARAM_NUMBER);
}

void trigger_queue_clear(struct trigger_queue *queue)
{
	for (; queue->count > 0; queue->count--)
		settings_clear(&queue->items[queue->count - 1].settings);
}

void trigger_queue_copy(struct trigger_queue *destination, const struct trigger_queue *source)
{
	*destination = *source;
	for (size_t i = 0; i < source->count; i++) {
		struct queued_trigger *item = &destination->items[i];
		item->settings = (struct ocean_settings){};
		ocean_settings_copy(&item->settings, &source->items[i].settings);
		item->revision = 0;
	}
}

bool trigger_queue_check(const struct trigger_queue *queue, const struct ocean_trigger *trigger, double now_s,
			 struct ocean_error *error)
{
	for (enum ocean_cue_field field = 0; field < OCEAN_CUE_FIELD_COUNT; field++)
		if (!ocean_param_check(ocean_cue_get_field(PARAM(triggers), field), trigger->cue.values[field], error))
			return false;
	const struct ocean_param *param;
	for (size_t i = 0; trigger->settings && (param = ocean_param_at(i)); i++)
		if (!isnan(ocean_settings_get(trigger->settings, param)) && !ocean_param_is_in_trigger(param))
			return set_error(error, OCEAN_BAD_INPUT, "%s: a trigger cannot set it", param->key);
	if (queue->count == OCEAN_MAX_TRIGGERS)
		return set_error(error, OCEAN_BAD_INPUT, "trigger: the limit of %d at a time is reached",
				 OCEAN_MAX_TRIGGERS);
	return queue->rate_deadline_s - now_s < 1 - 0.5 / OCEAN_MAX_TRIGGERS_PER_S ||
	       set_error(error, OCEAN_BAD_INPUT, "trigger: the limit of %d a second is reached",
			 OCEAN_MAX_TRIGGERS_PER_S);
}

void trigger_queue_add(struct trigger_queue *queue, const struct ocean_trigger *trigger, double now_s)
{
	queue->rate_deadline_s = fmax(queue->rate_deadline_s, now_s) + 1.0 / OCEAN_MAX_TRIGGERS_PER_S;
	struct queued_trigger *item = &queue->items[queue->count++];
	*item = (struct queued_trigger){trigger->id, trigger->cue, .has_settings = trigger->settings};
	if (trigger->settings)
		ocean_settings_copy(&item->settings, trigger->settings);
}

size_t trigger_queue_cancel(struct trigger_queue *queue, uint64_t id)
{
	size_t found_count = 0;
	for (struct queued_trigger *item = queue->items; item < queue->items + queue->count; item++) {
		bool is_match = item->stage != STAGE_ENDED && (id == 0 || item->id == id);
		item->is_cancelled |= is_match;
		found_count += is_match;
	}
	return found_count;
}

bool trigger_queue_pop_notification(struct trigger_queue *queue, struct ocean_trigger_notification *notification)
{
	for (struct queued_trigger *item = queue->items, *end = item + queue->count; item < end; item++) {
		bool is_start = item->has_started && !item->has_reported_start;
		if (!is_start && item->stage != STAGE_ENDED)
			continue;
		*notification = (struct ocean_trigger_notification){item->id, item->cue, !is_start,
								    !is_start && item->is_cancelled};
		item->has_reported_start = true;
		if (!is_start) {
			settings_clear(&item->settings);
			memmove(item, item + 1, (size_t)(end - item - 1) * sizeof(*item));
			queue->count--;
		}
		return true;
	}
	return false;
}

static bool changes_settings(const struct queued_trigger *trigger)
{
	return trigger->has_settings || trigger->cue.values[OCEAN_CUE_EVENT] == OCEAN_CUE_SQUALL;
}

bool is_trigger_applied(const struct queued_trigger *trigger)
{
	return changes_settings(trigger) && (trigger->stage == STAGE_REQUESTED || trigger->stage == STAGE_HOLDING);
}

static enum ocean_event_type get_event_type(const struct queued_trigger *trigger)
{
	double event = trigger->cue.values[OCEAN_CUE_EVENT];
	return event == OCEAN_CUE_SQUALL ? OCEAN_EVENT_NONE : (enum ocean_event_type)event;
}

static double get_duration_s(const struct queued_trigger *trigger, enum ocean_cue_field field)
{
	return changes_settings(trigger) ? trigger->cue.values[field] : 0;
}

static void set_stage(struct queued_trigger *trigger, enum trigger_stage stage, double end_s)
{
	trigger->stage = stage;
	trigger->stage_end_s = end_s;
}

static void set_event_end(struct trigger_queue *queue, struct queued_trigger *trigger, double end_s)
{
	if (get_event_type(trigger) != OCEAN_EVENT_NONE)
		queue->event_ends_s[get_event_type(trigger)] = trigger->event_end_s = end_s;
}

static void start_event(const struct queued_trigger *trigger, struct ocean_sequencer_update *update)
{
	if (get_event_type(trigger) != OCEAN_EVENT_NONE)
		update->event_seeds[get_event_type(trigger)] = hash_uint((uint32_t)trigger->id) | 1;
}

/* The hold covers the event. */
static void begin_attack(struct trigger_queue *queue, struct queued_trigger *trigger, double now_s)
{
	double attack_end_s = now_s + get_duration_s(trigger, OCEAN_CUE_ATTACK),
	       event_s = ocean_event_get_duration_s(get_event_type(trigger));
	set_stage(trigger, STAGE_HOLDING, attack_end_s + fmax(get_duration_s(trigger, OCEAN_CUE_HOLD), event_s));
	set_event_end(queue, trigger, attack_end_s + event_s + event_margin_s);
	trigger->event_start_s = trigger->has_settings ? attack_end_s : INFINITY;
	trigger->has_started = true;
}

static void advance_trigger(struct trigger_queue *queue, struct queued_trigger *trigger,
			    struct ocean_sequencer_input input, struct ocean_sequencer_update *update)
{
	enum ocean_event_type type = get_event_type(trigger);
	double now_s = input.now_s;
	if (trigger->is_cancelled && trigger->event_end_s > now_s + event_fade_s) {
		update->stops_event[type] = true;
		set_event_end(queue, trigger, now_s + event_fade_s);
	}
	bool is_due = now_s >= trigger->stage_end_s;
	if (trigger->stage == STAGE_QUEUED) {
		if (trigger->is_cancelled) {
			trigger->stage = STAGE_ENDED;
		} else if (now_s >= queue->event_ends_s[type]) {
			set_stage(trigger, STAGE_REQUESTED, now_s + build_timeout_s);
			set_event_end(queue, trigger, INFINITY);
			trigger->revision = update->revision;
			if (!trigger->has_settings)
				start_event(trigger, update);
		}
	} else if (trigger->stage >= STAGE_RELEASING) {
		if (is_due && now_s >= trigger->event_end_s)
			trigger->stage = STAGE_ENDED;
	} else if (trigger->is_cancelled || (trigger->stage == STAGE_HOLDING && is_due)) {
		set_stage(trigger, STAGE_RELEASING, now_s + get_duration_s(trigger, OCEAN_CUE_RELEASE));
	} else if (trigger->stage == STAGE_REQUESTED && (is_due || input.shown_revision >= trigger->revision)) {
		begin_attack(queue, trigger, now_s);
	} else if (trigger->stage == STAGE_HOLDING && now_s >= trigger->event_start_s) {
		trigger->event_start_s = INFINITY;
		start_event(trigger, update);
	}
}

double trigger_queue_advance(struct trigger_queue *queue, struct ocean_sequencer_input input,
			     struct ocean_sequencer_update *update)
{
	double duration_s = -1;
	for (struct queued_trigger *trigger = queue->items; trigger < queue->items + queue->count; trigger++) {
		bool was_applied = is_trigger_applied(trigger);
		advance_trigger(queue, trigger, input, update);
		if (is_trigger_applied(trigger) != was_applied)
			duration_s = fmax(duration_s,
					  get_duration_s(trigger, was_applied ? OCEAN_CUE_RELEASE : OCEAN_CUE_ATTACK));
	}
	return duration_s;
}

/* Layers the playlist and then the triggers over the user's settings. */
#include "animator.h"
#include "countdown.h"
#include "dynamic_weather.h"
#include "settings/billboard_edits.h"
#include "trigger_queue.h"

#include <stdlib.h>

static constexpr double prepare_lead_s = 20;
/* A change that follows another within rapid_interval_s takes at least rapid_duration_s. That low-pass filter leaves no
 * flash, however fast the changes come. */
static constexpr double rapid_interval_s = 1;
static constexpr double rapid_duration_s = 2;
/* A duration of 0 would select transition_s. */
static constexpr double min_duration_s = 0.01;

struct ocean_sequencer {
	struct ocean_settings user_settings, settings, next_settings;
	struct ocean_clock clock, composed_clock; /* of the first two */
	bool has_edit;
	double edit_duration_s;

	const struct ocean_playlist *playlist;
	struct ocean_playlist_entry entry;
	struct trigger_queue triggers;

	uint64_t revision;
	double changed_s, prepared_s; /* in real time */
	/* Updates that are not yet shown merge into one transition, which takes the longest of their durations. */
	uint64_t longest_revision;
	double longest_duration_s;
};

struct ocean_sequencer *ocean_sequencer_create(struct ocean_error *error)
{
	struct ocean_sequencer *sequencer = allocate_zeroed(sizeof(*sequencer), error);
	if (sequencer)
		sequencer->changed_s = sequencer->prepared_s = -INFINITY;
	return sequencer;
}

void ocean_sequencer_destroy(struct ocean_sequencer *sequencer)
{
	if (!sequencer)
		return;
	trigger_queue_clear(&sequencer->triggers);
	settings_clear(&sequencer->user_settings);
	settings_clear(&sequencer->settings);
	settings_clear(&sequencer->next_settings);
	free(sequencer);
}

static void record_edit(struct ocean_sequencer *sequencer, double duration_s)
{
	sequencer->edit_duration_s = sequencer->has_edit ? fmin(sequencer->edit_duration_s, duration_s) : duration_s;
	sequencer->has_edit = true;
}

void ocean_sequencer_configure(struct ocean_sequencer *sequencer, const struct ocean_settings *settings,
			       struct ocean_clock clock, double duration_s)
{
	/* The caller's countdown_s and camera_cycles may follow a playlist or a trigger, so they are replaced. */
	const struct ocean_settings *old = &sequencer->user_settings;
	if (sequencer->revision > 0) {
		bool is_same_countdown = settings->countdown == old->countdown &&
					 settings->countdown_duration_min == old->countdown_duration_min &&
					 settings->countdown_uses_clock == old->countdown_uses_clock;
		const struct ocean_clock old_clock = ocean_clock_advance(sequencer->clock, old, clock.time_s);
		clock.countdown_s = is_same_countdown ? old_clock.countdown_s : 0;
		clock.camera_cycles = settings->camera_motion == old->camera_motion ? old_clock.camera_cycles : 0;
	}
	ocean_settings_copy(&sequencer->user_settings, settings);
	sequencer->clock = clock;
	record_edit(sequencer, duration_s);
}

void ocean_sequencer_inherit(struct ocean_sequencer *sequencer, const struct ocean_sequencer *origin)
{
	trigger_queue_copy(&sequencer->triggers, &origin->triggers);
	sequencer->clock.countdown_s =
		ocean_clock_advance(origin->clock, &origin->user_settings, sequencer->clock.time_s).countdown_s;
}

void ocean_sequencer_set_playlist(struct ocean_sequencer *sequencer, const struct ocean_playlist *playlist)
{
	sequencer->playlist = playlist;
	sequencer->entry = (struct ocean_playlist_entry){.start_s = INFINITY};
}

void ocean_sequencer_restart_countdown(struct ocean_sequencer *sequencer, double time_s)
{
	sequencer->clock = ocean_clock_advance(sequencer->clock, &sequencer->user_settings, time_s);
	sequencer->clock.countdown_s = 0;
	if (sequencer->user_settings.countdown != COUNTDOWN_NONE)
		record_edit(sequencer, 0);
}

double ocean_sequencer_get_countdown_s(const struct ocean_sequencer *sequencer, double time_s, double unix_s)
{
	const struct ocean_settings *settings = &sequencer->user_settings;
	if (settings->countdown == COUNTDOWN_NONE)
		return NAN;
	return countdown_get_remaining_s(settings, ocean_clock_advance(sequencer->clock, settings, time_s).countdown_s,
					 unix_s);
}

bool ocean_sequencer_check_trigger(const struct ocean_sequencer *sequencer, const struct ocean_trigger *trigger,
				   double now_s, struct ocean_error *error)
{
	return trigger_queue_check(&sequencer->triggers, trigger, now_s, error) &&
	       (!trigger->settings || check_billboard_merge(&sequencer->settings, trigger->settings, error));
}

bool ocean_sequencer_add_trigger(struct ocean_sequencer *sequencer, const struct ocean_trigger *trigger, double now_s,
				 struct ocean_error *error)
{
	if (!ocean_sequencer_check_trigger(sequencer, trigger, now_s, error))
		return false;
	trigger_queue_add(&sequencer->triggers, trigger, now_s);
	return true;
}

size_t ocean_sequencer_cancel_trigger(struct ocean_sequencer *sequencer, uint64_t id)
{
	return trigger_queue_cancel(&sequencer->triggers, id);
}

bool ocean_sequencer_pop_notification(struct ocean_sequencer *sequencer,
				      struct ocean_trigger_notification *notification)
{
	return trigger_queue_pop_notification(&sequencer->triggers, notification);
}

struct ocean_sequencer_status ocean_sequencer_get_status(const struct ocean_sequencer *sequencer)
{
	return (struct ocean_sequencer_status){sequencer->triggers.count, sequencer->entry};
}

static bool is_sun_or_moon_param(const struct ocean_param *param)
{
	return param == PARAM(day_mode) || param == PARAM(sun_elevation_deg) || param == PARAM(sun_azimuth_deg) ||
	       (param >= PARAM(moon_elevation_deg) && param <= PARAM(moon_phase));
}

/* The weather only adds to the exposure. */
static bool is_replaced_by_weather(const struct ocean_param *param)
{
	return weather_sets_param(param) && param != PARAM(exposure_ev);
}

static bool sets_any_param(const struct queued_trigger *trigger, bool (*is_member)(const struct ocean_param *))
{
	const struct ocean_param *param;
	for (size_t i = 0; trigger->has_settings && (param = ocean_param_at(i)); i++)
		if (!isnan(ocean_settings_get(&trigger->settings, param)) && is_member(param))
			return true;
	return false;
}

/* Writes the values of some automated rows at `clock` into the settings. */
static void freeze_params(struct ocean_settings *settings, const struct ocean_clock *clock, double date_s,
			  bool (*is_member)(const struct ocean_param *))
{
	struct animator animator = {.target_settings = settings_strip_text(settings), .date_s = date_s};
	animator_set_clock(&animator, clock);
	const struct frame_params params = animator_get_frame_params(&animator, clock->sea_s, 0);
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		if (is_member(param))
			ocean_settings_copy_value(settings, &params.settings, param);
}

/* Automation would overwrite what the trigger sets, so the weather or the sun stops for as long as that applies. */
static void apply_trigger(const struct queued_trigger *trigger, struct ocean_settings *settings)
{
	bool is_squall = trigger->cue.values[OCEAN_CUE_EVENT] == OCEAN_CUE_SQUALL;
	if (settings->weather_mode == WEATHER_DYNAMIC &&
	    (is_squall || sets_any_param(trigger, is_replaced_by_weather))) {
		freeze_params(settings, &trigger->clock, trigger->date_s, weather_sets_param);
		settings->weather_mode = WEATHER_FIXED;
	}
	if ((settings->day_mode != DAY_MANUAL || settings->countdown != COUNTDOWN_NONE) &&
	    sets_any_param(trigger, is_sun_or_moon_param)) {
		freeze_params(settings, &trigger->clock, trigger->date_s, is_sun_or_moon_param);
		settings->day_mode = DAY_MANUAL;
		settings->countdown = COUNTDOWN_NONE;
	}
	if (trigger->has_settings) {
		settings_overlay(settings, &trigger->settings);
		/* If an edit has filled the list since the trigger was checked, the user's billboards have priority. */
		merge_billboards(settings, &trigger->settings);
	}
	if (is_squall)
		weather_apply_squall(settings);
}

static struct ocean_playlist_entry compose_settings(struct ocean_sequencer *sequencer, const struct ocean_clock *clock,
						    double date_s, struct ocean_settings *settings)
{
	ocean_settings_copy(settings, &sequencer->user_settings);
	const struct ocean_playlist_entry entry =
		ocean_playlist_apply(sequencer->playlist, clock->playlist_s, settings);
	for (size_t i = 0; i < sequencer->triggers.count; i++) {
		struct queued_trigger *trigger = &sequencer->triggers.items[i];
		if (!is_trigger_applied(trigger))
			continue;
		if (!trigger->has_clock) {
			trigger->clock = *clock;
			trigger->date_s = date_s;
			trigger->has_clock = true;
		}
		apply_trigger(trigger, settings);
	}
	return entry;
}

/* Apart from the user's own edits, which stay immediate where transition_s says so. */
static bool has_flash_source(const struct ocean_sequencer *sequencer)
{
	const struct ocean_settings *settings = &sequencer->settings;
	return sequencer->triggers.count > 0 ||
	       (settings->weather_mode == WEATHER_DYNAMIC ? settings->weather_max_lightning_per_min
							  : settings->lightning_per_min) > 0;
}

/* Returns 0 for transition_s. `trigger_duration_s` is negative unless a trigger has changed the settings. */
static double choose_duration_s(struct ocean_sequencer *sequencer, struct ocean_sequencer_input input,
				double trigger_duration_s)
{
	bool is_edit = sequencer->has_edit && trigger_duration_s < 0,
	     has_own_duration = is_edit && sequencer->edit_duration_s > 0;
	double default_s = sequencer->settings.transition_s;
	double duration_s = trigger_duration_s >= 0 ? trigger_duration_s
			    : has_own_duration      ? sequencer->edit_duration_s
						    : default_s;
	if (!has_own_duration && input.now_s - sequencer->changed_s < rapid_interval_s && has_flash_source(sequencer))
		duration_s = fmax(duration_s, rapid_duration_s);
	/* transition_s would also cut short a trigger's attack or release. */
	bool uses_default = is_edit && duration_s == default_s && sequencer->triggers.count == 0;
	if (uses_default || input.shown_revision >= sequencer->longest_revision ||
	    duration_s > sequencer->longest_duration_s) {
		sequencer->longest_revision = sequencer->revision;
		sequencer->longest_duration_s = duration_s;
	}
	return uses_default ? 0 : fmax(sequencer->longest_duration_s, min_duration_s);
}

static bool has_event_change(const struct ocean_sequencer_update *update)
{
	bool has_change = false;
	for (int type = 0; type < OCEAN_EVENT_COUNT; type++)
		has_change |= update->event_seeds[type] > 0 || update->stops_event[type];
	return has_change;
}

/* Sets update->next_settings once a second, since an ocean ignores them during a transition. */
static void prepare_next_entry(struct ocean_sequencer *sequencer, struct ocean_sequencer_input input,
			       struct ocean_sequencer_update *update)
{
	struct ocean_clock clock = update->clock;
	if (sequencer->entry.end_s - clock.playlist_s > prepare_lead_s || input.now_s - sequencer->prepared_s < 1)
		return;
	clock.playlist_s = sequencer->entry.end_s;
	compose_settings(sequencer, &clock, input.date_s, &sequencer->next_settings);
	sequencer->prepared_s = input.now_s;
	update->next_settings = &sequencer->next_settings;
}

/* A day or a camera motion that is not the user's has its own phase. `previous` are the settings until now. */
static void compose_clock(struct ocean_sequencer *sequencer, const struct ocean_settings *previous,
			  struct ocean_clock *clock)
{
	const struct ocean_settings *settings = &sequencer->settings, *user = &sequencer->user_settings;
	if (settings->camera_motion != user->camera_motion)
		clock->camera_cycles = 0;
	if (settings->day_mode != user->day_mode || settings->time_of_day_h != user->time_of_day_h ||
	    settings->day_length_s != user->day_length_s || settings->time_scale != user->time_scale) {
		const struct ocean_clock day_clock =
			sequencer->revision > 1
				? ocean_clock_advance(sequencer->composed_clock, previous, clock->time_s)
				: *clock;
		clock->cycle_start_h = day_clock.cycle_start_h;
		clock->day_cycles = day_clock.day_cycles;
	}
	sequencer->composed_clock = *clock;
}

struct ocean_sequencer_update ocean_sequencer_advance(struct ocean_sequencer *sequencer,
						      struct ocean_sequencer_input input)
{
	struct ocean_sequencer_update update = {.revision = sequencer->revision + 1};
	double trigger_duration_s = trigger_queue_advance(&sequencer->triggers, input, &update);
	bool has_update = sequencer->has_edit || trigger_duration_s >= 0 || has_event_change(&update);
	if (!has_update && sequencer->entry.start_s == -INFINITY)
		return update;
	update.clock = ocean_clock_advance(sequencer->clock, &sequencer->user_settings, input.time_s);
	if (!has_update && update.clock.playlist_s >= sequencer->entry.start_s &&
	    update.clock.playlist_s < sequencer->entry.end_s) {
		prepare_next_entry(sequencer, input, &update);
		return update;
	}

	const struct ocean_settings previous = settings_strip_text(&sequencer->settings);
	sequencer->entry = compose_settings(sequencer, &update.clock, input.date_s, &sequencer->settings);
	bool has_changed = !are_bytes_equal(&previous, &sequencer->settings, offsetof(struct ocean_settings, texts));
	if (!has_changed && !has_update)
		return update;
	sequencer->revision = update.revision;
	update.settings = &sequencer->settings;
	/* An update for an event alone must leave a pending transition as it is. */
	update.duration_s = has_changed || sequencer->has_edit ? choose_duration_s(sequencer, input, trigger_duration_s)
							       : fmax(sequencer->longest_duration_s, min_duration_s);
	if (has_changed && sequencer->revision > 1)
		sequencer->changed_s = input.now_s;
	compose_clock(sequencer, &previous, &update.clock);
	sequencer->has_edit = false;
	return update;
}

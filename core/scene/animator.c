#include "animator.h"

#include "camera.h"
#include "countdown.h"
#include "dynamic_weather.h"
#include "ephemeris.h"
#include "shared.h"

static void apply_automation(const struct animator *animator, struct ocean_settings *settings, double sea_s)
{
	const struct time_point *anchor = &animator->anchor;
	double caller_s = settings->time_scale > 0.01
				  ? anchor->caller_s + (sea_s - anchor->sea_s) / settings->time_scale
				  : animator->now.caller_s;
	/* In a loop, the real clock and the countdown stay at their values at the anchor. */
	double unlooped_s = settings->loop_s > 0 ? anchor->caller_s : caller_s;
	if (settings->countdown != COUNTDOWN_NONE)
		countdown_apply(settings, phase_get_cycles(&animator->countdown, unlooped_s),
				animator->date_s + unlooped_s);
	else if (settings->day_mode == DAY_CLOCK)
		ephemeris_apply_date(settings, animator->date_s + unlooped_s);
	else if (settings->day_mode != DAY_MANUAL)
		ephemeris_apply_hour(settings,
				     settings->time_of_day_h + 24 * phase_get_cycles(&animator->day, caller_s));
	if (settings->weather_mode == WEATHER_DYNAMIC)
		weather_apply(settings, phase_get_cycles(&animator->weather, caller_s));
}

/* The parameters once every transition has ended. */
static struct frame_params get_target_params(const struct animator *animator, double sea_s)
{
	struct frame_params params = {animator->target_settings,
				      .heave_weight = animator->target_settings.camera_motion == MOTION_FLOAT};
	struct ocean_settings *settings = &params.settings;
	params.water_weights[(int)settings->water] = 1;
	settings->time_scale *= 1 - settings->paused;
	apply_automation(animator, settings, sea_s);
	resolve_camera(settings, phase_get_cycles(&animator->camera, sea_s));
	for (size_t i = 0; i < BILLBOARD_SLOT_COUNT; i++)
		params.billboards[i] = compute_billboard_pose(&animator->billboards[i], settings);
	return params;
}

struct frame_params animator_get_frame_params(const struct animator *animator, double sea_s, double lookahead_s)
{
	struct frame_params params = get_target_params(animator, sea_s);
	double time_s = animator->now.caller_s + lookahead_s;
	transition_apply(&animator->transition, &params, time_s);
	params.shadow_blur = smoothstep(0, 1, animator->shadow_blur);
	params.transition_blur = smoothstep(0, 1, animator->transition_blur);
	params.settings.seed = animator->seed;
	params.outgoing_seed_weight = cross_fade_get_outgoing_weight(animator->seed_fade, time_s);
	params.outgoing_seed = params.outgoing_seed_weight > 0 ? animator->outgoing_seed : animator->seed;
	return params;
}

static void update_phase(struct phase_accumulator *phase, double period_s, bool restarts, double time_s)
{
	if (restarts || phase->period_s == 0)
		*phase = (struct phase_accumulator){period_s, time_s};
	phase_set_period(phase, period_s, time_s);
}

double ocean_settings_get_day_length_s(const struct ocean_settings *settings)
{
	return fit_period_to_loop(settings->day_length_s, settings->loop_s);
}

/* `previous_params` may be nullptr. It receives the target parameters until now, which include each new billboard with
 * a presence of 0. */
static void set_target(struct animator *animator, const struct ocean_settings *settings,
		       struct frame_params *previous_params)
{
	const struct ocean_settings previous = animator->target_settings;
	bool has_new_billboards = settings->billboards != previous.billboards;
	size_t slot_indices[OCEAN_MAX_BILLBOARDS];
	if (has_new_billboards)
		billboard_slots_reserve(animator->billboards,
					animator_get_frame_params(animator, animator->now.sea_s, 0).billboards,
					settings, slot_indices);
	if (previous_params)
		*previous_params = get_target_params(animator, animator->now.sea_s);
	if (has_new_billboards)
		billboard_slots_assign(animator->billboards, settings, slot_indices);
	animator->target_settings = settings_strip_text(settings);
	animator->anchor = animator->now;
	animator->loop_s = settings->loop_s * settings->time_scale;

	bool is_running = settings->time_scale > 0 && settings->paused == 0;
	update_phase(&animator->weather, is_running ? weather_get_period_s(settings) : INFINITY, false,
		     animator->now.caller_s);
	update_phase(&animator->playlist, is_running ? 1 : INFINITY, false, animator->now.caller_s);
	update_phase(&animator->countdown, is_running ? 1 : INFINITY, false, animator->now.caller_s);
	update_phase(&animator->day,
		     is_running && settings->day_mode == DAY_CYCLE ? ocean_settings_get_day_length_s(settings)
								   : INFINITY,
		     settings->day_mode != previous.day_mode || settings->time_of_day_h != previous.time_of_day_h,
		     animator->now.caller_s);
	/* motion_period_s is in the caller's seconds, independent of time_scale. */
	bool camera_moves = settings->camera_motion >= MOTION_DRIFT && settings->time_scale > 0;
	double camera_period_s = camera_moves ? settings->motion_period_s * settings->time_scale : INFINITY;
	update_phase(&animator->camera, fit_period_to_loop(camera_period_s, animator->loop_s),
		     settings->camera_motion != previous.camera_motion, animator->now.sea_s);
}

void animator_set_settings(struct animator *animator, const struct ocean_settings *settings)
{
	set_target(animator, settings, nullptr);
	billboard_slots_free_unlisted(animator->billboards);
	animator->transition = (struct transition){.end_s = -INFINITY};
	animator->seed = settings->seed;
	animator->seed_fade = (struct cross_fade){};
	animator->shadow_blur = animator->transition_blur = 0;
	animator->time_scale = get_target_params(animator, animator->now.sea_s).settings.time_scale;
}

static void resume_automation(struct animator *animator, const struct ocean_clock *clock)
{
	const struct ocean_settings *settings = &animator->target_settings;
	bool is_same_cycle = settings->day_mode == DAY_CYCLE && settings->time_of_day_h == clock->cycle_start_h;
	animator->day = (struct phase_accumulator){animator->day.period_s, clock->time_s,
						   is_same_cycle ? clock->day_cycles : 0};
	phase_set_cycles(&animator->weather, clock->weather_cycles, clock->time_s);
	phase_set_cycles(&animator->playlist, clock->playlist_s, clock->time_s);
	phase_set_cycles(&animator->countdown, clock->countdown_s, clock->time_s);
}

struct ocean_clock animator_get_clock(const struct animator *animator)
{
	return (struct ocean_clock){
		.time_s = animator->now.caller_s,
		.sea_s = animator->now.sea_s,
		.cycle_start_h = animator->target_settings.time_of_day_h,
		.day_cycles = phase_get_cycles(&animator->day, animator->now.caller_s),
		.weather_cycles = phase_get_cycles(&animator->weather, animator->now.caller_s),
		.playlist_s = phase_get_cycles(&animator->playlist, animator->now.caller_s),
		.countdown_s = phase_get_cycles(&animator->countdown, animator->now.caller_s),
		.camera_cycles = phase_get_cycles(&animator->camera, animator->now.sea_s),
	};
}

void animator_set_clock(struct animator *animator, const struct ocean_clock *clock)
{
	animator->now = (struct time_point){clock->time_s, clock->sea_s};
	animator_set_settings(animator, &animator->target_settings);
	resume_automation(animator, clock);
	bool camera_moves = animator->target_settings.camera_motion >= MOTION_DRIFT;
	animator->camera = (struct phase_accumulator){animator->camera.period_s, clock->sea_s,
						      camera_moves ? clock->camera_cycles : 0};
}

static bool is_seed_fading(const struct animator *animator)
{
	return cross_fade_get_outgoing_weight(animator->seed_fade, animator->now.caller_s) > 0;
}

/* Only two seeds can be blended, so a third waits for the fade to end. */
static void update_seed(struct animator *animator)
{
	if (animator->seed == animator->target_settings.seed || is_seed_fading(animator))
		return;
	animator->outgoing_seed = animator->seed;
	animator->seed = animator->target_settings.seed;
	animator->seed_fade = (struct cross_fade){animator->now.caller_s, animator->duration_s};
}

static void update_time_scale(struct animator *animator)
{
	animator->time_scale = animator_get_frame_params(animator, animator->now.sea_s, 0).settings.time_scale;
}

void animator_start_transition(struct animator *animator, const struct ocean_settings *settings,
			       struct ocean_transition_desc desc)
{
	double time_s = animator->now.caller_s;
	bool has_new_motion = settings->camera_motion != animator->target_settings.camera_motion;
	struct frame_params from;
	set_target(animator, settings, &from);
	if (desc.automation_clock)
		resume_automation(animator, desc.automation_clock);
	if (desc.automation_clock && has_new_motion)
		phase_set_cycles(&animator->camera, desc.automation_clock->camera_cycles, animator->now.sea_s);
	const struct frame_params to = get_target_params(animator, animator->now.sea_s);
	animator->duration_s = desc.duration_s > 0 ? desc.duration_s : settings->transition_s;
	if (desc.duration_s == 0) {
		transition_limit_duration(&animator->transition, time_s, settings->transition_s);
		cross_fade_limit_duration(&animator->seed_fade, time_s, settings->transition_s);
	}
	transition_retarget(&animator->transition, &from, &to, time_s, animator->duration_s);
	update_seed(animator);
	update_time_scale(animator);
}

bool animator_is_in_transition(const struct animator *animator)
{
	return animator->now.caller_s < animator->transition.end_s ||
	       animator->seed != animator->target_settings.seed ||
	       animator->shadow_blur + animator->transition_blur > 0 || is_seed_fading(animator);
}

static double get_angle_between_rad(double from_deg, double to_deg)
{
	return fabs(radians(remainder(to_deg - from_deg, 360)));
}

/* Uses a lookahead, so that the blur has ramped up before the motion starts. */
static void update_blur_weights(struct animator *animator, double elapsed_s)
{
	const double lookahead_s = 0.6, ramp_s = 0.4, max_shadow_speed_mps = 150, max_camera_speed_mps = 1.5;
	const struct frame_params current = animator_get_frame_params(animator, animator->now.sea_s, 0),
				  future = animator_get_frame_params(animator, animator->now.sea_s, lookahead_s);
	const struct ocean_settings *a = &current.settings, *b = &future.settings;
	double light_rad = get_angle_between_rad(a->sun_elevation_deg, b->sun_elevation_deg) +
			   get_angle_between_rad(a->sun_azimuth_deg, b->sun_azimuth_deg);
	if (a->sun_elevation_deg < 0)
		light_rad += get_angle_between_rad(a->moon_elevation_deg, b->moon_elevation_deg) +
			     get_angle_between_rad(a->moon_azimuth_deg, b->moon_azimuth_deg);
	double shadow_motion_m = 2 * a->cloud_base_m * light_rad + fabs(a->cloud_base_m - b->cloud_base_m) +
				 5000 * fabs(a->cloud_cover - b->cloud_cover) +
				 1000 * fabs(current.outgoing_seed_weight - future.outgoing_seed_weight);
	double camera_motion_m = 10 * light_rad + hypot(a->camera_x_m - b->camera_x_m, a->camera_z_m - b->camera_z_m) +
				 fabs(a->camera_height_m - b->camera_height_m);
	double max_step = fmax(elapsed_s, 0) / ramp_s;
	animator->shadow_blur +=
		clamp(saturate(shadow_motion_m / (max_shadow_speed_mps * lookahead_s)) - animator->shadow_blur,
		      -max_step, max_step);
	animator->transition_blur +=
		clamp(saturate(camera_motion_m / (max_camera_speed_mps * lookahead_s)) - animator->transition_blur,
		      -max_step, max_step);
}

void animator_advance(struct animator *animator, double time_s)
{
	bool was_in_transition = animator_is_in_transition(animator);
	double elapsed_s = time_s - animator->now.caller_s;
	const struct time_point *anchor = &animator->anchor;
	animator->now = (struct time_point){time_s, anchor->sea_s + (time_s - anchor->caller_s) * animator->time_scale};
	if (!was_in_transition)
		return;
	animator->anchor = animator->now;
	update_seed(animator);
	update_blur_weights(animator, elapsed_s);
	update_time_scale(animator);
	/* Clears the finished transition, so that it does not resume if time_s decreases. */
	if (!animator_is_in_transition(animator))
		animator_set_settings(animator, &animator->target_settings);
}

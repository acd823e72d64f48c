#include "transition.h"

#include "shared.h"

/* The space in which a value is interpolated, so that the image changes at about an even rate. */
struct interpolation_space {
	double min, max;
	bool is_bearing;
	double knee, knee_width; /* the value slows down within knee_width of knee; a width of 0 is linear */
};

/* `offset` is that of a member of billboard_pose. */
static struct interpolation_space get_billboard_space(size_t offset)
{
	if (offset >= offsetof(struct billboard_pose, opacity))
		return (struct interpolation_space){0, 1};
	if (offset == offsetof(struct billboard_pose, width_m) ||
	    offset == offsetof(struct billboard_pose, max_height_m))
		return (struct interpolation_space){0.1, INFINITY, .knee_width = 1};
	return (struct interpolation_space){-INFINITY, INFINITY,
					    .is_bearing = offset == offsetof(struct billboard_pose, bearing_deg)};
}

/* Returns false for a channel that is not interpolated. */
static bool get_interpolation_space(size_t channel, struct interpolation_space *space)
{
	const struct ocean_param *param = ocean_param_at(channel);
	size_t offset = channel * sizeof(double), billboards_offset = offsetof(struct frame_params, billboards);
	*space = offset < billboards_offset
			 ? (struct interpolation_space){0, 1}
			 : get_billboard_space((offset - billboards_offset) % sizeof(struct billboard_pose));
	if (!param)
		return true;
	*space = (struct interpolation_space){param->min, param->max,
					      .is_bearing = param->min == 0 && param->max == 360};
	if (param == PARAM(camera_x_m) || param == PARAM(camera_z_m))
		*space = (struct interpolation_space){-INFINITY, INFINITY};
	else if (param == PARAM(camera_height_m))
		*space = (struct interpolation_space){-INFINITY, INFINITY, .knee_width = 0.1};
	else if (param == PARAM(sun_elevation_deg) || param == PARAM(moon_elevation_deg))
		*space = (struct interpolation_space){param->min, param->max, .knee = -3, .knee_width = 3};
	else if (param == PARAM(wind_speed_mps) || param == PARAM(depth_m) || param == PARAM(fetch_km) ||
		 param == PARAM(rain_mm_per_h))
		space->knee_width = 1.5;
	return param->effect <= OCEAN_EFFECT_SKY &&
	       (param->type == OCEAN_PARAM_NUMBER || param->type == OCEAN_PARAM_SWITCH);
}

static double warp_value(struct interpolation_space space, double value)
{
	return space.knee_width > 0 ? asinh((value - space.knee) / space.knee_width) : value;
}

static double unwarp_value(struct interpolation_space space, double warped)
{
	return space.knee_width > 0 ? space.knee + space.knee_width * sinh(warped) : warped;
}

/* The minimum-jerk path that starts with the offset's value and rate, and ends at rest on zero. */
static struct decaying_offset evaluate_offset(struct decaying_offset offset, double time_s)
{
	if (time_s >= offset.start_s + offset.duration_s || offset.duration_s == 0)
		return (struct decaying_offset){};
	double t = fmax(time_s - offset.start_s, 0) / offset.duration_s, u = 1 - t;
	return (struct decaying_offset){
		.value = u * u * u *
			 (offset.value * (1 + t * (3 + 6 * t)) +
			  offset.rate_per_s * offset.duration_s * t * (1 + 3 * t)),
		.rate_per_s =
			u * u *
			(offset.rate_per_s * (1 + t * (2 - 15 * t)) - 30 * t * t * offset.value / offset.duration_s),
	};
}

static struct decaying_offset *get_offset(struct transition *transition, const struct ocean_param *param)
{
	return &transition->offsets[param - ocean_param_at(0)];
}

/* A camera that moves fast along the surface alternates between air and water. So it moves horizontally only while it
 * is clear of the surface: before it gets there or after, whichever leaves more time. */
static void schedule_horizontal_motion(struct transition *transition, double height_m, double time_s, double duration_s)
{
	constexpr int step_count = 32;
	struct interpolation_space space;
	get_interpolation_space((size_t)(PARAM(camera_height_m) - ocean_param_at(0)), &space);
	double clearance_m = 0.25 + 0.02 * hypot(get_offset(transition, PARAM(camera_x_m))->value,
						 get_offset(transition, PARAM(camera_z_m))->value);
	double first_contact = 1, last_contact = 0;
	for (int step = 0; step <= step_count; step++) {
		double fraction = (double)step / step_count;
		double warped_height =
			warp_value(space, height_m) +
			evaluate_offset(*get_offset(transition, PARAM(camera_height_m)), time_s + fraction * duration_s)
				.value;
		if (fabs(warped_height) < warp_value(space, clearance_m)) {
			first_contact = fmin(first_contact, fraction);
			last_contact = fraction;
		}
	}
	double clear_fraction = fmax(first_contact, 1 - last_contact);
	for (const struct ocean_param *param = PARAM(camera_x_m); param <= PARAM(camera_z_m); param++) {
		struct decaying_offset *offset = get_offset(transition, param);
		if (offset->start_s != time_s || clear_fraction == 1 || clear_fraction < 0.2)
			continue;
		offset->duration_s = clear_fraction * duration_s;
		if (first_contact < clear_fraction)
			*offset = (struct decaying_offset){time_s + last_contact * duration_s, offset->duration_s,
							   offset->value};
	}
}

/* Returns whether the offset has restarted. */
static bool retarget_offset(struct decaying_offset *offset, double discontinuity, bool is_bearing, double time_s,
			    double duration_s)
{
	const struct decaying_offset current = evaluate_offset(*offset, time_s);
	double value = is_bearing ? remainder(current.value + discontinuity, 360) : current.value + discontinuity;
	double end_s = offset->start_s + offset->duration_s;
	/* A small correction of the target rescales the path. Restarting it each time would never converge. */
	if (fabs(value - current.value) < 0.05 * fabs(current.value) && end_s <= time_s + duration_s) {
		offset->value *= value / current.value;
		offset->rate_per_s *= value / current.value;
		return false;
	}
	/* The rate of a short transition would make a long one overshoot. */
	double rate_per_s =
		current.rate_per_s * (duration_s > offset->duration_s ? offset->duration_s / duration_s : 1);
	/* If the value already moves towards the target, a shorter duration prevents overshoot. */
	if (value * rate_per_s < 0)
		duration_s = clamp(-2.5 * value / rate_per_s, clamp(end_s - time_s, 0, 0.25 * duration_s), duration_s);
	*offset = (struct decaying_offset){time_s, duration_s, value, rate_per_s};
	return true;
}

void transition_retarget(struct transition *transition, const struct frame_params *from, const struct frame_params *to,
			 double time_s, double duration_s)
{
	struct interpolation_space space;
	for (size_t channel = 0; channel < COUNT_OF(transition->offsets); channel++) {
		/* The settings' null text pointers read as zeros. */
		double old_value = ((const double *)from)[channel], new_value = ((const double *)to)[channel];
		if (old_value != new_value && get_interpolation_space(channel, &space) &&
		    retarget_offset(&transition->offsets[channel],
				    warp_value(space, old_value) - warp_value(space, new_value), space.is_bearing,
				    time_s, duration_s))
			transition->end_s = fmax(transition->end_s, time_s + duration_s);
	}
	schedule_horizontal_motion(transition, to->settings.camera_height_m, time_s, duration_s);
}

/* Compresses the remainder of an interval into `max_duration_s`, keeping the progress at `time_s`. */
static bool compress_interval(double *start_s, double *duration_s, double time_s, double max_duration_s)
{
	double remaining_s = *start_s + *duration_s - time_s;
	/* The epsilon is for rounding, when an interval of exactly this length has just started. */
	if (remaining_s <= max_duration_s + 1e-6)
		return false;
	*start_s = time_s + (*start_s - time_s) * max_duration_s / remaining_s;
	*duration_s *= max_duration_s / remaining_s;
	return true;
}

void transition_limit_duration(struct transition *transition, double time_s, double max_duration_s)
{
	for (size_t channel = 0; channel < COUNT_OF(transition->offsets); channel++) {
		struct decaying_offset *offset = &transition->offsets[channel];
		double old_duration_s = offset->duration_s;
		if (compress_interval(&offset->start_s, &offset->duration_s, time_s, max_duration_s) &&
		    offset->duration_s > 0)
			offset->rate_per_s *= old_duration_s / offset->duration_s;
	}
	transition->end_s = fmin(transition->end_s, time_s + max_duration_s);
}

void transition_apply(const struct transition *transition, struct frame_params *params, double time_s)
{
	struct interpolation_space space;
	for (size_t channel = 0; time_s < transition->end_s && channel < COUNT_OF(transition->offsets); channel++) {
		double offset = evaluate_offset(transition->offsets[channel], time_s).value;
		if (offset == 0 || !get_interpolation_space(channel, &space))
			continue;
		double *value = (double *)params + channel,
		       result = unwarp_value(space, warp_value(space, *value) + offset);
		*value = space.is_bearing ? result : clamp(result, fmin(space.min, *value), fmax(space.max, *value));
	}
}

double cross_fade_get_outgoing_weight(struct cross_fade fade, double time_s)
{
	return fade.duration_s > 0 ? 1 - smoothstep(0, fade.duration_s, time_s - fade.start_s) : 0;
}

void cross_fade_limit_duration(struct cross_fade *fade, double time_s, double max_duration_s)
{
	compress_interval(&fade->start_s, &fade->duration_s, time_s, max_duration_s);
}

#include "motion.h"

#include "base/compass.h"
#include "event_list.h"
#include "placement.h"
#include "waves/spectrum.h"

#include <cglm/vec2.h>

/* Lengths are in body lengths, and speeds are Froude numbers, so that a larger animal moves in proportion. */
struct species {
	uint32_t count, leaper_count;
	double speed, leap_height, dive_ratio; /* the last is the time under water over the time in the air */
	double path_length, half_width;
	double max_delay_s; /* of the last animal's first leap */
	double splash_radius;
	double stride; /* for each beat of the tail */
	struct underwater_path {
		uint32_t count;
		double half_length, retreat; /* its ends are this much further from the camera than its middle */
		vec3s formation;             /* half extents: across, up and along */
	} underwater_path;                   /* under water */
};

static const struct species species_table[OCEAN_EVENT_COUNT] = {
	[OCEAN_EVENT_FISH_SCHOOL] = {240, 70, 1.9, 1.5, 0.2, 34, 6, 2.6, 0.26, 1.6, {420, 28, 18, {{4.5f, 2.8f, 15}}}},
	[OCEAN_EVENT_DOLPHINS] = {7, 7, 0.72, 0.58, 0.8, 8.6, 1.5, 2.4, 0.2, 1.3, {7, 4.4, 3, {{0.8f, 0.4f, 1.6f}}}},
	[OCEAN_EVENT_WHALE] = {1, 1, 0.1, 0.2, 0, 2, 0, 0, 0.18, 0.6, {1, 0.85, 0.3}},
};

static constexpr double first_leap_s = 0.45;
static constexpr double blow_s = 7.2;

bool is_event_submerged(const struct ocean_event *event)
{
	return event->y_m < 0;
}

uint32_t count_event_animals(const struct ocean_event *event)
{
	return is_event_submerged(event) ? species_table[event->type].underwater_path.count
					 : species_table[event->type].count;
}

double get_event_reach_m(const struct ocean_event *event)
{
	const struct species *species = &species_table[event->type];
	return event->size_m *
	       (is_event_submerged(event) ? 2.5 * species->underwater_path.half_length : species->path_length);
}

static double get_member_random(const struct ocean_event *event, uint32_t index, uint32_t stream, double min,
				double max)
{
	return mix(min, max, hash_to_unit_float(hash_uint(event->seed) + 16 * index + stream));
}

/* From 0 to 1, evenly over any number of members. */
static double get_member_fraction(uint32_t index, double step)
{
	return fmod(0.5 + step * index, 1);
}

double compute_end_weight(const struct ocean_event *event, double time_s, double fade_s)
{
	return smoothstep(0, fade_s, event->start_s + ocean_event_get_duration_s(event->type) - time_s) *
	       get_event_stop_weight(event, time_s);
}

/* `local_m` is to the right of the event's bearing, up, and along it. */
static vec3s convert_to_world_position(const struct ocean_event *event, vec3s local_m)
{
	vec2 heading;
	get_bearing_vector(event->bearing_deg, heading);
	const struct map_point point =
		offset_map_point((struct map_point){event->x_m, event->z_m}, heading, local_m.z, local_m.x);
	return make_vec3s(point.x_m, event->y_m + local_m.y, point.z_m);
}

/* An animal that leaps at regular intervals along a straight line. */
struct leaper {
	double length_m, speed_mps, rise_mps;
	double along_m, across_m; /* at the first exit */
	double exit_s, air_s, period_s;
	int leap_count;
	double depth_m; /* before the first leap and after the last */
};

static struct leaper get_leaper(const struct ocean_event *event, uint32_t index)
{
	const struct species *species = &species_table[event->type];
	bool is_whale = event->type == OCEAN_EVENT_WHALE;
	double length_m = event->size_m * (is_whale ? 1 : get_member_random(event, index, 0, 0.82, 1.08));
	double height_m =
		length_m * species->leap_height * (is_whale ? 1 : get_member_random(event, index, 1, 0.7, 1.3));
	struct leaper leaper = {
		length_m,
		species->speed * sqrt(GRAVITY * event->size_m),
		sqrt(2 * GRAVITY * height_m),
		.across_m = event->size_m * species->half_width * (2 * get_member_fraction(index, 0.381966) - 1),
		/* Pairs leap almost together. */
		.exit_s =
			first_leap_s + get_member_random(event, index, 2, 0, 0.25) +
			species->max_delay_s * floor(0.5 * (index % species->leaper_count)) * 2 / species->leaper_count,
		.leap_count = 1,
		.depth_m = length_m * (is_whale ? 0.25 : 0.7),
	};
	leaper.air_s = 2 * leaper.rise_mps / GRAVITY;
	leaper.period_s = leaper.air_s * (1 + species->dive_ratio);
	if (is_whale) {
		leaper.exit_s = 0.3 + 0.5 * length_m / leaper.rise_mps;
		leaper.along_m = -0.4 * length_m;
		return leaper;
	}
	double travel_s = fmin(species->path_length * event->size_m / leaper.speed_mps,
			       ocean_event_get_duration_s(event->type) - species->max_delay_s - 1.5);
	leaper.leap_count = (int)fmax(floor((travel_s - leaper.air_s) / leaper.period_s) + 1, 1);
	leaper.along_m = -0.5 * leaper.speed_mps * travel_s * get_member_random(event, index, 3, 0.75, 1.05);
	return leaper;
}

static double get_last_entry_s(const struct leaper *leaper)
{
	return leaper->exit_s + (leaper->leap_count - 1) * leaper->period_s + leaper->air_s;
}

/* A parabola in the air. Each dive joins two of them with a continuous velocity. */
static double compute_leap_height_m(const struct leaper *leaper, double age_s)
{
	double outside_s = fmax(leaper->exit_s - age_s, age_s - get_last_entry_s(leaper));
	if (outside_s >= 0)
		return leaper->depth_m * expm1(-leaper->rise_mps * outside_s / leaper->depth_m);
	double leap_s = fmod(age_s - leaper->exit_s, leaper->period_s), dive_s = leaper->period_s - leaper->air_s;
	return leap_s <= leaper->air_s ? leap_s * (leaper->rise_mps - 0.5 * GRAVITY * leap_s)
				       : -leaper->rise_mps * dive_s / PI * sin(PI * (leap_s - leaper->air_s) / dive_s);
}

static vec3s get_leaper_position(const struct leaper *leaper, double age_s)
{
	return make_vec3s(leaper->across_m, compute_leap_height_m(leaper, age_s),
			  leaper->along_m + leaper->speed_mps * (age_s - leaper->exit_s));
}

/* Lays the body along three points of its path, from the tail to the nose. Returns the turn between the two halves:
 * (to the right, upwards). */
static vec2s align_with_path(struct animal *animal, const vec3s points[3])
{
	const vec3s chord = glms_vec3_sub(points[2], points[0]), rear = glms_vec3_sub(points[1], points[0]),
		    front = glms_vec3_sub(points[2], points[1]);
	animal->position = points[1];
	animal->bearing_rad = atan2f(chord.x, chord.z);
	animal->pitch_rad = atan2f(chord.y, hypotf(chord.x, chord.z));
	return (vec2s){{atan2f(front.x, front.z) - atan2f(rear.x, rear.z),
			atan2f(front.y, hypotf(front.x, front.z)) - atan2f(rear.y, hypotf(rear.x, rear.z))}};
}

static struct animal compute_leaping_animal(const struct ocean_event *event, uint32_t index, double age_s)
{
	const struct species *species = &species_table[event->type];
	const struct leaper leaper = get_leaper(event, index);
	struct animal animal = {.length_m = leaper.length_m};
	vec3s points[3];
	for (int i = 0; i < 3; i++) {
		points[i] = get_leaper_position(&leaper, age_s + (i - 1) * 0.25 * leaper.length_m / leaper.speed_mps);
		if (index >= species->leaper_count)
			points[i].y = (float)(-leaper.length_m * get_member_random(event, index, 4, 0.4, 1.3));
	}
	double turn_rad = align_with_path(&animal, points).y;
	animal.curvature = event->type == OCEAN_EVENT_DOLPHINS ? tanh(3 * turn_rad) : 0;
	animal.roll_rad = get_member_random(event, index, 5, -0.4, 0.4) * cos(0.9 * age_s + index);
	animal.stroke_rad = index + TAU * leaper.speed_mps * age_s / (species->stride * leaper.length_m);
	animal.opacity = smoothstep(0, first_leap_s - 0.1, age_s - leaper.exit_s + first_leap_s) *
			 (1 - smoothstep(0.3, 0.9, age_s - get_last_entry_s(&leaper)));
	return animal;
}

/* It breaches, twists and lands on its back. Then it surfaces, blows, and raises its flukes to dive. */
static struct animal compute_breaching_whale(const struct ocean_event *event, double age_s)
{
	const struct leaper leaper = get_leaper(event, 0);
	double length_m = leaper.length_m, flight = (age_s - leaper.exit_s) / leaper.air_s;
	double ascent_weight = smoothstep(4.5, blow_s, age_s), dive_weight = smoothstep(8.4, 12.2, age_s);
	struct animal whale = {get_leaper_position(&leaper, age_s), length_m};
	/* It rises at a constant speed until its centre leaves the water. */
	if (flight < 0)
		whale.position.y = (float)(leaper.rise_mps * (age_s - leaper.exit_s));
	whale.position.y += (float)((leaper.depth_m - 0.055 * length_m) * ascent_weight -
				    length_m * (0.1 * dive_weight + 0.6 * square(smoothstep(9.3, 15, age_s))));
	whale.pitch_rad = 1.25 - 1.4 * smoothstep(-0.25, 1.45, flight) + 0.22 * ascent_weight - 1.2 * dive_weight;
	whale.roll_rad = get_crossing_sign(event->seed) *
			 (2.7 * smoothstep(-0.9, 1.3, flight) + (TAU - 2.7) * smoothstep(3.6, 6.6, age_s));
	whale.curvature = 0.45 * smoothstep(-0.5, 0.6, flight) * (1 - ascent_weight) -
			  1.3 * smoothstep(7.2, 9.2, age_s) + 1.9 * smoothstep(9.6, 12, age_s);
	whale.stroke_rad = 7 * tanh(age_s / 1.6) + 0.9 * age_s;
	/* It turns away, which shows the underside of its flukes. */
	whale.bearing_rad = -1.25 * get_crossing_sign(event->seed) * smoothstep(7, 11.5, age_s);
	whale.opacity = smoothstep(0, 0.3, age_s);
	return whale;
}

/* The group comes out of the distance, passes the camera and turns away again. Each member weaves on its own. */
static struct animal compute_passing_animal(const struct ocean_event *event, uint32_t index, double age_s)
{
	const struct species *species = &species_table[event->type];
	const struct underwater_path *pass = &species->underwater_path;
	double duration_s = ocean_event_get_duration_s(event->type), sign = get_crossing_sign(event->seed);
	double rank = 2 * (index + 0.5) / pass->count - 1, angle_rad = TAU * get_member_fraction(index, 0.381966);
	double radius = sqrt(get_member_fraction(index, 0.754878) * (1 - 0.8 * square(rank)));
	double along = pass->half_length * (2 * age_s / duration_s - 1) + pass->formation.z * rank;
	double phase_rad = get_member_random(event, index, 1, 0, TAU), weave = pass->count > 1 ? 0.14 : 0.005;
	struct animal animal = {.length_m = event->size_m * get_member_random(event, index, 0, 0.85, 1.05)};
	vec3s points[3];
	for (int i = 0; i < 3; i++) {
		double z = along + 0.25 * (i - 1), progress = z / pass->half_length;
		double away = pass->retreat * square(progress) + weave * sin(6 * progress + phase_rad) +
			      pass->formation.x * (0.6 + radius * cos(angle_rad) + 0.35 * sin(5 * progress));
		double up = pass->formation.y * (radius * sin(angle_rad) + 0.3 * sin(7 * progress)) +
			    weave * sin(8 * progress + 2 * phase_rad);
		points[i] = scale_vec3s(make_vec3s(-sign * away, up, z), event->size_m);
	}
	const vec2s turn_rad = align_with_path(&animal, points);
	animal.curvature = 4 * (event->type == OCEAN_EVENT_FISH_SCHOOL ? -turn_rad.x : turn_rad.y);
	animal.roll_rad = 0.45 * sin(5 * along / pass->half_length + (pass->count > 20 ? 0.15 : 1) * phase_rad);
	animal.stroke_rad = phase_rad + TAU * along / fmin(species->stride, 0.8);
	animal.opacity = smoothstep(0, 0.7, age_s);
	return animal;
}

struct animal compute_event_animal(const struct ocean_event *event, uint32_t index, double time_s)
{
	double age_s = time_s - event->start_s;
	struct animal animal = is_event_submerged(event)          ? compute_passing_animal(event, index, age_s)
			       : event->type == OCEAN_EVENT_WHALE ? compute_breaching_whale(event, age_s)
								  : compute_leaping_animal(event, index, age_s);
	animal.position = convert_to_world_position(event, animal.position);
	animal.bearing_rad += radians(event->bearing_deg);
	animal.opacity *= compute_end_weight(event, time_s, 1);
	return animal;
}

struct splash_query {
	const struct ocean_event *event;
	double time_s, history_s;
	void (*visit)(void *context, Splash splash);
	void *context;
};

/* The splash begins at the event's `age_s`, `ahead` body lengths in front of the animal's centre. */
static void emit_splash(const struct splash_query *query, const struct leaper *leaper, int kind, double age_s,
			double ahead, double radius)
{
	const struct ocean_event *event = query->event;
	double radius_m = radius * species_table[event->type].splash_radius * leaper->length_m;
	double elapsed_s = query->time_s - event->start_s - age_s, lifetime_s = 6 * pow(radius_m, 0.75);
	if (elapsed_s <= 0 || elapsed_s >= lifetime_s + query->history_s)
		return;
	double bearing_rad = event->type == OCEAN_EVENT_WHALE ? compute_breaching_whale(event, age_s).bearing_rad : 0;
	vec3s position = offset_vec3s(get_leaper_position(leaper, age_s),
				      make_vec3s(sin(bearing_rad), 0, cos(bearing_rad)), ahead * leaper->length_m);
	uint32_t seed = hash_uint(event->seed + (uint32_t)(1e4 * (age_s + leaper->length_m)));
	position = convert_to_world_position(event, position);
	Splash splash = {
		{position.x, position.z},
		.radius_m = (float)radius_m,
		.age_s = (float)elapsed_s,
		.weight = (float)((1 - smoothstep(0.5 * lifetime_s, lifetime_s, elapsed_s - query->history_s)) *
				  compute_end_weight(event, query->time_s - query->history_s, 1.2)),
		.kind = kind,
		.seed = seed,
	};
	get_bearing_vector(event->bearing_deg, splash.velocity_mps);
	glm_vec2_scale(splash.velocity_mps, (float)leaper->speed_mps, splash.velocity_mps);
	query->visit(query->context, splash);
}

static void emit_whale_splashes(const struct splash_query *query, const struct leaper *whale)
{
	double entry_s = get_last_entry_s(whale);
	emit_splash(query, whale, SPLASH_EXIT, 0.4, 0.1, 0.6);
	emit_splash(query, whale, SPLASH_EXIT, whale->exit_s - 0.3, 0.02, 0.8);
	/* The body lands from the tail to the head. */
	for (int i = 0; i < 4; i++)
		emit_splash(query, whale, SPLASH_IMPACT, entry_s - 0.3 + 0.1 * i, 0.17 * i - 0.18, i % 3 ? 1.15 : 0.8);
	emit_splash(query, whale, SPLASH_EXIT, blow_s - 0.6, 0.15, 0.3);
	emit_splash(query, whale, SPLASH_BLOW, blow_s, 0.27, 0.4);
	emit_splash(query, whale, SPLASH_EXIT, 9.9, -0.4, 0.28);
	emit_splash(query, whale, SPLASH_IMPACT, 12.9, -0.15, 0.25);
}

void visit_event_splashes(const struct ocean_event *event, double time_s, double history_s,
			  void (*visit)(void *context, Splash splash), void *context)
{
	const struct splash_query query = {event, time_s, history_s, visit, context};
	for (uint32_t index = 0; !is_event_submerged(event) && index < species_table[event->type].leaper_count;
	     index++) {
		const struct leaper leaper = get_leaper(event, index);
		if (event->type == OCEAN_EVENT_WHALE) {
			emit_whale_splashes(&query, &leaper);
			continue;
		}
		/* The nose crosses the surface before the centre does. */
		double lead_s = 0.3 * leaper.length_m / hypot(leaper.speed_mps, leaper.rise_mps);
		for (int leap = 0; leap < leaper.leap_count; leap++) {
			double exit_s = leaper.exit_s + leap * leaper.period_s - lead_s;
			emit_splash(&query, &leaper, SPLASH_EXIT, exit_s, 0.2, 0.8);
			emit_splash(&query, &leaper, SPLASH_IMPACT, exit_s + leaper.air_s, 0.2, 1);
		}
	}
}

BigWave get_big_wave(const struct ocean_event *event, bool has_shore, double time_s)
{
	BigWave wave = {
		{(float)event->x_m, (float)event->z_m},
		.height_m = (float)event->size_m,
		.age_s = (float)(time_s - event->start_s),
		.weight = time_s < event->start_s ? 0 : (float)compute_end_weight(event, time_s, 3),
		.set_weight = has_shore,
		.seed = hash_uint(event->seed),
	};
	get_bearing_vector(event->bearing_deg, wave.heading);
	return wave;
}

/* The bound is low for the bore, or the many small patches around the camera could not be culled. */
double estimate_big_wave_displacement_m(BigWave wave, double x_m, double z_m, double half_side_m)
{
	double along_m = (x_m - wave.position[0]) * wave.heading[0] + (z_m - wave.position[1]) * wave.heading[1];
	return wave.height_m * wave.weight * smoothstep(-0.5, 1.5, wave.age_s) *
	       mix(1.5, 0.35, smoothstep(2, 4, (along_m - 1.5 * half_side_m) / wave.height_m));
}

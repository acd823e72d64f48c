#include "layers.h"

#include "shore/crests.h"

/* The crest is heard as segments on each side of the listener, longer the further they are. */
static constexpr int side_segment_count = 5;
static constexpr double segment_growth = 0.62;
static constexpr int max_crest_count = 7; /* of one train, from the beach out */

static const struct timbre spill_timbre = {
	{0.01f, 0.02f, 0.09f, 0.19f, 0.25f, 0.21f, 0.16f, 0.06f, 0.015f}, 0.4f, 90, 2.5f};
static const struct timbre impact_timbre = {
	{0.035f, 0.05f, 0.18f, 0.28f, 0.24f, 0.12f, 0.07f, 0.025f, 0.006f}, 0.3f, 70, 2.5f};
static const struct timbre bore_timbre = {
	{0.008f, 0.02f, 0.12f, 0.23f, 0.27f, 0.19f, 0.12f, 0.04f, 0.01f}, 0.5f, 70, 2};
static const struct timbre swash_timbre = {
	{0.002f, 0.006f, 0.04f, 0.12f, 0.22f, 0.25f, 0.23f, 0.11f, 0.03f}, 0.55f, 70, 2};
static const struct timbre backwash_timbre = {
	{0.002f, 0.005f, 0.03f, 0.08f, 0.16f, 0.25f, 0.28f, 0.15f, 0.04f}, 0.6f, 70, 2};

struct segment {
	int train_index;
	double along_m;
	double power;   /* of a 1 m wave, at 1 m */
	double scale_m; /* of the distances to the nearest surf */
	vec3s waterline;
};

/* Steeper than inverse-square, since nearer waves screen the further ones, and finite at the source. */
static void add_at_distance(struct spectrum *spectrum, const struct timbre *timbre, double power,
			    struct sound_path path, double scale_m)
{
	spectrum_add(spectrum, timbre,
		     power / ((square(path.distance_m) + 16) * (1 + square(path.distance_m / (1.5 * scale_m)))), path,
		     0.85);
}

/* Sound travels in real time, and a wave's age is on the sea's clock. */
static double compute_travel_time_s(const struct sound_scene *scene, struct sound_path path)
{
	return scene->time_scale * path.distance_m / sound_speed_mps;
}

static double compute_wave_power(struct segment segment, struct breaker breaker)
{
	return segment.power * breaker.height_m * square(breaker.height_m);
}

static void add_breaker(struct spectrum *spectrum, const struct sound_scene *scene, struct segment segment,
			struct breaker breaker)
{
	double plunge_s = compute_plunge_duration_s(breaker.height_m);
	const vec3s break_point = make_vec3s(breaker.x_m, 0, breaker.z_m);
	const struct sound_path path = compute_sound_path(&spectrum->listener, break_point);
	double age_s = -breaker.delay_s - compute_travel_time_s(scene, path),
	       progress = age_s / (breaker.bore_duration_s + 0.1);
	if (age_s > 0 && age_s < 8 * plunge_s) {
		double power = compute_wave_power(segment, breaker);
		add_at_distance(spectrum, &spill_timbre,
				power * (0.2 * evaluate_envelope(age_s, 0.04, 0.6 * plunge_s) +
					 0.6 * evaluate_envelope(age_s, plunge_s, 0.5 * plunge_s)),
				path, segment.scale_m);
		add_at_distance(spectrum, &impact_timbre,
				3.5 * power * breaker.plunging_weight *
					evaluate_envelope(age_s - plunge_s, 0.1, 0.45 * plunge_s),
				path, segment.scale_m);
	}
	if (progress > 0 && progress < 1)
		add_at_distance(spectrum, &bore_timbre,
				0.09 * compute_wave_power(segment, breaker) * smoothstep(0, 2 * plunge_s, age_s) *
					(1 - progress) * sqrt(sqrt(1 - progress)),
				compute_sound_path(&spectrum->listener,
						   glms_vec3_lerp(segment.waterline, break_point,
								  (float)((1 - progress) * sqrt(1 - progress)))),
				segment.scale_m);
}

static void add_swash(struct spectrum *spectrum, const struct sound_scene *scene, struct segment segment,
		      struct breaker breaker)
{
	const Shore *shore = &scene->shore;
	const struct sound_path path = compute_sound_path(&spectrum->listener, segment.waterline);
	double cycle = (-breaker.delay_s - breaker.bore_duration_s - compute_travel_time_s(scene, path)) /
		       shore->trains[segment.train_index].clock_period_s;
	if (cycle <= 0 || cycle >= 1.2)
		return;
	double power = compute_wave_power(segment, breaker);
	add_at_distance(spectrum, &swash_timbre, 0.3 * power * evaluate_envelope(cycle, 0.07, 0.06), path,
			segment.scale_m);
	/* Shingle rattles in the backwash. */
	add_at_distance(spectrum, &backwash_timbre,
			(shore->coast.kind == SHORE_ROCKY ? 0.02 : 0.006) * power * smoothstep(0.4, 0.7, cycle) *
				(1 - smoothstep(0.7, 1.2, cycle)),
			path, segment.scale_m);
}

static void add_segment(struct spectrum *spectrum, const struct sound_scene *scene, struct segment segment)
{
	const Shore *shore = &scene->shore;
	const WaveTrain *train = &shore->trains[segment.train_index];
	double x_m, z_m;
	convert_to_world_point(&shore->coast, (ShorePoint){segment.along_m, -shore->setup_m / shore->coast.slope}, &x_m,
			       &z_m);
	segment.waterline = make_vec3s(x_m, shore->setup_m, z_m);
	/* The offsets of the crests that can be heard, from beyond the waterline to the outermost breaker. */
	double phase_cycles = train->phase - train->alongshore_cycles_per_m * segment.along_m;
	double delay_cycles = compute_travel_time_s(scene, compute_sound_path(&spectrum->listener, segment.waterline)) /
			      train->clock_period_s;
	int first_offset = (int)ceil(phase_cycles - delay_cycles - 1.5);
	double zone_cycles =
		fmin(shore->break_points[segment.train_index][BREAK_POINT_COUNT - 1].phase, max_crest_count);
	for (int crest_offset = first_offset; crest_offset < phase_cycles - delay_cycles + zone_cycles + 0.5;
	     crest_offset++) {
		const struct breaker breaker =
			predict_breaker(shore, segment.train_index, crest_offset, segment.along_m);
		add_breaker(spectrum, scene, segment, breaker);
		if (crest_offset < first_offset + 2)
			add_swash(spectrum, scene, segment, breaker);
	}
}

void add_surf_sound(struct spectrum *spectrum, const struct sound_scene *scene)
{
	const Shore *shore = &scene->shore;
	if (shore->coast.kind == SHORE_NONE)
		return;
	const vec3s position = spectrum->listener.position;
	const ShorePoint listener = convert_to_shore_point(shore->coast, position.x, position.z);
	double scale_m = 0.3 * hypot(hypot(listener.offshore_m, position.y), 12);
	/* Large surf is quieter than it should be, so that every beach has a usable level. */
	double power = scene->levels.audio_waves * convert_db_to_power(-2) * sqrt(scale_m / 4) /
		       (0.1 + pow(shore->height_m, 2.9));
	for (int train_index = 0; train_index < SURF_TRAIN_COUNT; train_index++) {
		for (int i = -side_segment_count; i <= side_segment_count && shore->trains[train_index].height_m > 0.01;
		     i++) {
			const struct segment segment = {
				train_index, listener.along_m + scale_m * sinh(segment_growth * i),
				power * scale_m * segment_growth * cosh(segment_growth * i) *
					pow(shore->trains[train_index].height_m / shore->height_m, 2),
				scale_m};
			add_segment(spectrum, scene, segment);
		}
	}
}

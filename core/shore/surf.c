#include "surf.h"

#include "shore/crests.h"
#include "waves/spectrum.h"

static constexpr double drift_period_s = 240;
static constexpr double waves_per_half_set = 3.5;
static constexpr int max_crest_count = 1 << 18; /* a month of swell; wrap_crest_index multiplies it by 4096 */
static constexpr double max_incidence_sine = 0.94;

/* A train where the open sea ends. */
struct offshore_waves {
	double height_m, period_s;
	const float *heading;
};

/* The wind sea includes the residual waves. */
static struct offshore_waves get_offshore_waves(const SeaState *sea, int train_index)
{
	const Lobe *lobe = &sea->lobes[train_index == SURF_SWELL ? LOBE_SWELL : LOBE_WIND],
		   *residual = &sea->lobes[LOBE_RESIDUAL];
	if (train_index == SURF_SWELL)
		return (struct offshore_waves){lobe->height_m, TAU / lobe->peak_rad_s, lobe->heading};
	double height_m = hypotf(lobe->height_m, residual->height_m);
	double period_s =
		mix(TAU / residual->peak_rad_s, TAU / lobe->peak_rad_s, square(lobe->height_m / (height_m + 1e-6)));
	return (struct offshore_waves){height_m, fmax(period_s, 2.5), lobe->heading};
}

void surf_clock_set_sea(struct surf_clock *clock, const SeaState *sea, double loop_s, double time_s)
{
	clock->loop_s = loop_s;
	for (int i = 0; i < SURF_TRAIN_COUNT; i++)
		phase_set_period(&clock->trains[i], fit_period_to_loop(get_offshore_waves(sea, i).period_s, loop_s),
				 time_s);
	phase_set_period(&clock->drift, fit_slow_period_to_loop(drift_period_s, loop_s), time_s);
}

static double compute_deep_wavelength_m(double period_s)
{
	return GRAVITY * square(period_s) / TAU;
}

/* Guo's (2002) explicit solution of the dispersion relation, within 0.8 %. */
static double compute_wavenumber(double period_s, double depth_m)
{
	double deep_k = TAU / compute_deep_wavelength_m(period_s);
	return deep_k * pow(1 - exp(-pow(deep_k * depth_m, 1.245)), -1 / 2.49);
}

/* Stockdon et al. (2006). */
static double compute_stockdon_runup_m(double height_m, double period_s, double slope)
{
	return 1.1 * sqrt(height_m * compute_deep_wavelength_m(period_s)) *
	       (0.35 * slope + 0.5 * sqrt(0.563 * square(slope) + 0.004));
}

static WaveTrain compute_train(const Coast *coast, const SeaState *sea, int index)
{
	const struct offshore_waves waves = get_offshore_waves(sea, index);
	double shoreward = -waves.heading[0] * coast->seaward[0] - waves.heading[1] * coast->seaward[1];
	double alongshore = waves.heading[1] * coast->seaward[0] - waves.heading[0] * coast->seaward[1];
	/* Of waves that head out to sea, only the spread of directions reaches the shore. */
	double height_m = waves.height_m * mix(0.12, 1, smoothstep(-0.6, 0.45, shoreward));
	double sine = clamp(alongshore, -max_incidence_sine, max_incidence_sine);
	double wavelength_m = compute_deep_wavelength_m(waves.period_s);
	/* Komar and Gaughan (1972). */
	double breaker_height_m = 0.56 * pow(wavelength_m, 0.2) * pow(height_m + 1e-3, 0.8);
	return (WaveTrain){
		.seed = hash_uint(coast->seed + (uint32_t)index),
		.period_s = (float)waves.period_s,
		.height_m = (float)height_m,
		.alongshore_cycles_per_m = (float)(sine * compute_wavenumber(waves.period_s, coast->depth_m) / TAU),
		.crest_length_m = index == SURF_SWELL ? 27 : 13,
		.runup_m = (float)fmin(compute_stockdon_runup_m(height_m, waves.period_s, coast->slope),
				       coast->berm_height_m),
		.iribarren = (float)(coast->slope / sqrt(breaker_height_m / wavelength_m)),
	};
}

static double get_node_offshore_m(const Shore *shore, double position)
{
	return compute_node_offshore_m(-shore->setup_m / shore->coast.slope, shore->outer_m, position);
}

/* Linear shoaling, and refraction by Snell's law, which keeps the alongshore wavenumber. */
static void compute_nodes(Shore *shore, int train_index)
{
	const WaveTrain *train = &shore->trains[train_index];
	SurfNode *nodes = shore->nodes[train_index];
	double offshore_depth_m = shore->coast.depth_m, along_k = TAU * train->alongshore_cycles_per_m;
	double offshore_k = compute_wavenumber(train->period_s, offshore_depth_m);
	double flux_speed_mps =
		compute_group_speed_mps(offshore_k, offshore_depth_m) * sqrt(1 - square(along_k / offshore_k));
	double distances_m[SURF_NODE_COUNT], min_depth_m = offshore_depth_m + shore->setup_m;
	for (int i = SURF_NODE_COUNT - 1; i >= 0; i--) {
		distances_m[i] = get_node_offshore_m(shore, i);
		double depth_m = compute_profile_depth_m(shore->coast, distances_m[i], 0);
		depth_m = fmax(depth_m + shore->setup_m * saturate(1 - depth_m / shore->setup_depth_m), 0);
		min_depth_m = fmin(min_depth_m, depth_m);
		/* A bore outruns a linear wave, so it does not stop at the waterline. */
		depth_m = hypot(depth_m, 0.02 + 0.35 * train->height_m * saturate(1 - depth_m / offshore_depth_m));
		double k = fmax(compute_wavenumber(train->period_s, depth_m), offshore_k),
		       across_k = sqrt(square(k) - square(along_k));
		nodes[i] =
			(SurfNode){0, (float)(across_k / TAU),
				   (float)sqrt(flux_speed_mps * k / (across_k * compute_group_speed_mps(k, depth_m))),
				   (float)(train->breaker_index * min_depth_m)};
	}
	for (int i = 1; i < SURF_NODE_COUNT; i++)
		nodes[i].phase = nodes[i - 1].phase + 0.5f * (nodes[i - 1].cycles_per_m + nodes[i].cycles_per_m) *
							      (float)(distances_m[i] - distances_m[i - 1]);
}

/* The outermost point where a wave of that offshore height is too high for the depth. That point jumps across the
 * trough when the wave clears the bar, so this is the mean over a narrow range of heights. */
static BreakPoint find_break_point(const Shore *shore, int train_index, double height_m)
{
	constexpr double relative_height_range = 0.08;
	const SurfNode *nodes = shore->nodes[train_index];
	double broken_fraction = 0, position = 0, phase = nodes[0].phase, breaker_height_m = nodes[0].max_height_m;
	for (int i = SURF_NODE_COUNT - 2; i >= 0; i--) {
		const SurfNode inner = nodes[i], outer = nodes[i + 1];
		double limit_m = (inner.max_height_m + outer.max_height_m) / (inner.gain + outer.gain) + 1e-9;
		broken_fraction =
			fmax(broken_fraction, saturate(0.5 + (height_m / limit_m - 1) / relative_height_range));
		position += broken_fraction;
		phase += broken_fraction * (outer.phase - inner.phase);
		breaker_height_m += broken_fraction * (outer.max_height_m - inner.max_height_m);
	}
	return (BreakPoint){(float)phase, (float)get_node_offshore_m(shore, position), (float)breaker_height_m};
}

static double find_depth_contour_m(const Coast *coast, double depth_m)
{
	double near_m = 0, far_m = 4000;
	for (int i = 0; i < 24; i++) {
		double middle_m = 0.5 * (near_m + far_m);
		*(compute_profile_depth_m(*coast, middle_m, 0.75) < depth_m ? &near_m : &far_m) = middle_m;
	}
	return far_m;
}

static void compute_tables(Shore *shore, const SeaState *sea)
{
	const Coast *coast = &shore->coast;
	double variance_m2 = 0, period_moment = 0, runup_m = 0;
	for (int i = 0; i < SURF_TRAIN_COUNT; i++) {
		const WaveTrain train = shore->trains[i] = compute_train(coast, sea, i);
		variance_m2 += square(train.height_m);
		period_moment += square(train.height_m) * train.period_s;
		runup_m = fmax(runup_m, train.runup_m);
	}
	double height_m = sqrt(variance_m2), period_s = (period_moment + 4e-4) / (variance_m2 + 1e-4);
	shore->height_m = (float)height_m;
	shore->chop_height_m = (float)fmin(0.3 * sqrtf(sea->height_m), 0.07 * sea->wind_mps + 0.05);
	shore->setup_m = (float)fmin(0.3 * runup_m, 0.35 * height_m);
	shore->setup_depth_m = (float)fmin(1.35 * height_m + 0.05, coast->depth_m);
	/* Shoaling is slight where the depth exceeds a twelfth of the deep-water wavelength. */
	double inner_depth_m = fmax(compute_deep_wavelength_m(period_s) / 12, 3.5 * height_m);
	shore->inner_m = (float)fmax(find_depth_contour_m(coast, fmin(inner_depth_m, 0.97 * coast->depth_m)), 40);
	shore->outer_m = 1.5f * shore->inner_m + (coast->kind == SHORE_ROCKY ? (float)MAX_ROCK_OFFSHORE_M : 30);
	const float *wind = sea->lobes[LOBE_WIND].heading;
	shore->offshore_wind_mps = sea->wind_mps * (wind[0] * coast->seaward[0] + wind[1] * coast->seaward[1]);

	for (int i = 0; i < SURF_TRAIN_COUNT; i++) {
		WaveTrain *train = &shore->trains[i];
		/* The larger train leaves less of the depth to the smaller. */
		train->breaker_index =
			(float)(BREAKER_INDEX * mix(0.4, 1, square(train->height_m) / (variance_m2 + 1e-9)));
		compute_nodes(shore, i);
		for (int point = 0; point < BREAK_POINT_COUNT; point++)
			shore->break_points[i][point] = find_break_point(
				shore, i, train->height_m * MAX_RELATIVE_HEIGHT * point / (BREAK_POINT_COUNT - 1));
	}
}

Shore compute_surf(const Coast *coast, const SeaState *sea)
{
	Shore shore = {*coast};
	if (coast->kind != SHORE_NONE)
		compute_tables(&shore, sea);
	return shore;
}

void surf_set_time(Shore *shore, const struct surf_clock *clock, double time_s)
{
	shore->drift_phase = (float)get_cycle_fraction(phase_get_cycles(&clock->drift, time_s));
	for (int i = 0; i < SURF_TRAIN_COUNT; i++) {
		WaveTrain *train = &shore->trains[i];
		double cycles = phase_get_cycles(&clock->trains[i], time_s);
		int64_t count =
			clock->loop_s > 0 ? llround(clock->loop_s / clock->trains[i].period_s) : max_crest_count;
		train->crest_index = (int)wrap_cycle_index(get_whole_cycles(cycles), count);
		train->crest_count = (int)count;
		train->set_count = (int)ceil((double)count / waves_per_half_set);
		train->phase = (float)get_cycle_fraction(cycles);
		train->clock_period_s = (float)clock->trains[i].period_s;
	}
}

struct breaker predict_breaker(const Shore *shore, int train_index, int crest_offset, double along_m)
{
	const WaveTrain train = shore->trains[train_index];
	int index = wrap_crest_index(train, crest_offset);
	double relative_height = compute_crest_height(train, index, along_m, compute_rip_weight(shore->coast, along_m));
	double position = (BREAK_POINT_COUNT - 1) * relative_height / MAX_RELATIVE_HEIGHT,
	       weight = position - floor(position);
	const BreakPoint *points = &shore->break_points[train_index][(int)position];
	double cycles = crest_offset + compute_crest_delay(train, index, along_m) +
			train.alongshore_cycles_per_m * along_m - mix(points[0].phase, points[1].phase, weight);
	struct breaker breaker = {
		(cycles - train.phase) * train.clock_period_s,
		.height_m = mix(points[0].height_m, points[1].height_m, weight),
		.plunging_weight = compute_plunging_weight(train.iribarren),
		.bore_duration_s = mix(points[0].phase, points[1].phase, weight) * train.clock_period_s,
	};
	convert_to_world_point(&shore->coast,
			       (ShorePoint){along_m, mix(points[0].offshore_m, points[1].offshore_m, weight)},
			       &breaker.x_m, &breaker.z_m);
	return breaker;
}

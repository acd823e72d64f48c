#include "sea_state.h"

#include "base/compass.h"
#include "whitecaps.h"

/* Lengths with no small common multiple. Each band hands over at index 6 of the next, about 61 of its own, which
 * fits the smallest grid: every tier has the same large waves. */
static const double patch_lengths_m[MAX_LAYERS] = {1009, 99.2, 9.76, 0.96};
static const double handover_index = 5.99; /* just short of 6, so that no bin sits on the edge */

static const double finest_k = 400; /* 1.6 cm: little is left of shorter ripples */

static const double fully_developed_fetch = 17040; /* g F / U^2 */
static const struct band all_waves = {.low_k = 0.003, .high_k = 3000};

static double compute_lobe_height_m(const SeaState *sea, int lobe)
{
	return 4 * sqrt(compute_lobe_moments(sea, lobe, all_waves).height_m2);
}

Lobe compute_wind_lobe(double wind_mps, double fetch_m)
{
	if (wind_mps < 0.05 || fetch_m < 1)
		return (Lobe){.peak_rad_s = 1, .gamma = 1, .directionality = 1};
	double fetch = fmin(GRAVITY * fetch_m / square(wind_mps), fully_developed_fetch);
	return (Lobe){
		.alpha = (float)(0.076 * pow(fetch, -0.22)),
		.peak_rad_s = (float)(22 * GRAVITY / wind_mps / cbrt(fetch)),
		.gamma = (float)mix(3.3, 1, smoothstep(0.7, 1, fetch / fully_developed_fetch)),
		.directionality = 1,
	};
}

double ocean_beaufort_wind_mps(int force)
{
	return 0.836 * pow(clamp(force, 0, 12), 1.5);
}

static double compute_beaufort_force(double wind_mps)
{
	return pow(wind_mps / ocean_beaufort_wind_mps(1), 2.0 / 3);
}

/* The WMO's probable heights on the open sea, by Beaufort force. */
static double get_wmo_height_m(double wind_mps)
{
	static const double heights_m[] = {0, 0.1, 0.2, 0.6, 1, 2, 3, 4, 5.5, 7, 9, 11.5, 14, 16, 17.5};
	double force = compute_beaufort_force(wind_mps);
	int lower_force = (int)force;
	return mix(heights_m[lower_force], heights_m[lower_force + 1], force - lower_force);
}

/* The fetch that raises the table's height in deep water, or a full one. A young sea's height grows as a power of
 * the fetch, so the iteration converges quickly. */
static double solve_open_sea_fetch_m(SeaState deep, double wind_mps)
{
	double full_m = fully_developed_fetch * square(wind_mps) / GRAVITY, fetch_m = 0.5 * full_m;
	for (int i = 0; i < 4 && fetch_m >= 1 && fetch_m < full_m; i++) {
		deep.lobes[LOBE_WIND] = compute_wind_lobe(wind_mps, fetch_m);
		fetch_m *= pow(get_wmo_height_m(wind_mps) / fmax(compute_lobe_height_m(&deep, LOBE_WIND), 1e-9),
			       1 / 0.557);
	}
	return fetch_m;
}

static void set_free_lobe(SeaState *sea, int lobe, double height_m, double period_s, double directionality)
{
	sea->lobes[lobe] = (Lobe){.alpha = 1,
				  .peak_rad_s = (float)(TAU / period_s),
				  .gamma = 3.3f,
				  .directionality = (float)directionality};
	sea->lobes[lobe].alpha = (float)square(height_m / compute_lobe_height_m(sea, lobe));
}

static void set_lobes(SeaState *sea, const struct sea_settings *settings)
{
	double wind_mps = settings->wind_speed_mps;
	SeaState deep = *sea;
	deep.depth_m = 1e4f;
	/* A transition takes the switch through the values in between. */
	double fetch_weight = settings->fetch_limited;
	double fetch_m = pow(settings->fetch_km * 1000, fetch_weight) *
			 pow(solve_open_sea_fetch_m(deep, wind_mps), 1 - fetch_weight);
	deep.lobes[LOBE_WIND] = compute_wind_lobe(wind_mps, fetch_m);

	/* Under a light wind the table's height exceeds any wind sea's. Residual waves supply the difference. */
	double target_m = (1 - fetch_weight) * get_wmo_height_m(wind_mps);
	double residual_m = sqrt(fmax(square(target_m) - square(compute_lobe_height_m(&deep, LOBE_WIND)), 0));
	set_free_lobe(&deep, LOBE_RESIDUAL, residual_m, 3 + 2.5 * fmin(target_m, 1), 1);

	sea->lobes[LOBE_WIND] = deep.lobes[LOBE_WIND];
	sea->lobes[LOBE_RESIDUAL] = deep.lobes[LOBE_RESIDUAL];
	set_free_lobe(sea, LOBE_SWELL, settings->swell_height_m, settings->swell_period_s, 3);
	get_bearing_vector(settings->wind_direction_deg + 180, sea->lobes[LOBE_WIND].heading);
	get_bearing_vector(settings->wind_direction_deg + 180, sea->lobes[LOBE_RESIDUAL].heading);
	get_bearing_vector(settings->swell_direction_deg + 180, sea->lobes[LOBE_SWELL].heading);
}

/* Waves higher than 0.6 of the depth break. */
static void limit_by_depth(SeaState *sea)
{
	double height_m = 4 * sqrt(compute_band_moments(sea, all_waves).height_m2);
	double limit_m = 0.6 * sea->depth_m;
	for (int lobe = 0; height_m > limit_m && lobe < LOBE_COUNT; lobe++)
		sea->lobes[lobe].alpha *= (float)square(limit_m / height_m);
}

/* JONSWAP says little about ripples, so they are scaled until the total slope is what Cox and Munk measured.
 * Their line is faded out in light airs, which raise no ripples: a dead calm is a mirror. */
static void match_cox_munk(SeaState *sea)
{
	double target_variance = (0.003 + 0.00512 * sea->wind_mps) * smoothstep(0.2, 2.5, sea->wind_mps);
	double full_variance = compute_band_moments(sea, all_waves).slope;
	sea->ripple_gain = 0;
	double base_variance = compute_band_moments(sea, all_waves).slope;
	sea->ripple_gain =
		(float)clamp((target_variance - base_variance) / fmax(full_variance - base_variance, 1e-9), 0.002, 8);
}

static void set_layers(SeaState *sea, double choppiness)
{
	for (int i = 0; i < sea->layer_count; i++) {
		double step_k = TAU / patch_lengths_m[i];
		bool is_last = i == sea->layer_count - 1;
		double high_k = is_last ? fmin((sea->size - 1) * 0.5 * step_k, finest_k)
					: handover_index * TAU / patch_lengths_m[i + 1];
		Layer *layer = &sea->layers[i];
		*layer = (Layer){
			.patch_m = (float)patch_lengths_m[i],
			.patches_per_m = (float)(1 / patch_lengths_m[i]),
			.metre_lod = (float)log2(sea->size / patch_lengths_m[i]),
			.band_low = i ? sea->layers[i - 1].band_high : (float)(0.5 * step_k),
			.band_high = (float)high_k,
			.max_wave_index = (int)(high_k / step_k),
		};
		struct band_moments moments =
			compute_band_moments(sea, (struct band){layer->band_low, layer->band_high, 0, 0});
		layer->slope_variance = (float)moments.slope;
		layer->texel_slope_variance =
			(float)compute_band_moments(sea, (struct band){layer->band_low, layer->band_high,
								       patch_lengths_m[i] / sea->size, 0})
				.slope;
		/* Limited so that folds stay rare when the cascades add. */
		layer->choppiness =
			(float)fmin(choppiness, (i < FOAM_LAYERS ? 0.2 : 0.16) / fmax(sqrt(moments.compression), 1e-9));
	}
}

SeaState compute_sea_state(const struct sea_settings *settings, struct wave_grid grid)
{
	SeaState sea = {
		.size = grid.size,
		.layer_count = grid.layer_count,
		.seed = (uint32_t)settings->seed,
		.depth_m = (float)settings->depth_m,
		.wind_mps = (float)settings->wind_speed_mps,
		.ripple_gain = 1,
		.ripple_fade_m = (float)mix(0.012, 0.003, smoothstep(1, 7, settings->wind_speed_mps)),
	};
	set_lobes(&sea, settings);
	match_cox_munk(&sea);
	limit_by_depth(&sea);
	struct band_moments all = compute_band_moments(&sea, all_waves);
	sea.height_m = (float)(4 * sqrt(all.height_m2));
	sea.slope_variance = (float)all.slope;
	for (int lobe = 0; lobe < LOBE_COUNT; lobe++)
		sea.lobes[lobe].height_m = (float)compute_lobe_height_m(&sea, lobe);
	set_layers(&sea, settings->choppiness);
	whitecaps_calibrate(&sea);
	return sea;
}

/* The period of the longest energetic wave: those beyond it hold a twentieth of the energy. */
static double find_longest_period_s(const SeaState *sea)
{
	double low_k = all_waves.low_k, high_k = all_waves.high_k,
	       total_m2 = compute_band_moments(sea, all_waves).height_m2;
	for (int i = 0; i < 12; i++) {
		double k = sqrt(low_k * high_k);
		*(compute_band_moments(sea, (struct band){all_waves.low_k, k}).height_m2 > 0.05 * total_m2 ? &high_k
													   : &low_k) =
			k;
	}
	return TAU / compute_frequency_rad_s(low_k, sea->depth_m);
}

struct ocean_forecast compute_forecast(const struct sea_settings *settings, double time_scale)
{
	const SeaState sea = compute_sea_state(settings, (struct wave_grid){128, 3});
	/* A wave is out by at most half a cycle in the loop, so ten cycles keep it within 5 %. */
	return (struct ocean_forecast){
		.beaufort = (int)fmin(round(compute_beaufort_force(settings->wind_speed_mps)), 12),
		.wave_height_m = sea.height_m,
		.shortest_loop_s = time_scale > 0 ? ceil(10 * find_longest_period_s(&sea) / time_scale) : 1,
	};
}

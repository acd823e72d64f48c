#include "dynamic_weather.h"

#include "phase_accumulator.h"
#include "shared.h"

/* Quantizes the phase to limit rebuilds. The wind changes by under 0.04 % of its range in a step. */
static constexpr double steps_per_cycle = 32768;

enum level : uint8_t {
	LEVEL_CIRRUS,
	LEVEL_CLOUD,
	LEVEL_WIND,
	LEVEL_WAVES,
	LEVEL_RAIN,
	LEVEL_SWELL,
	LEVEL_COUNT
};

/* Times are from the front's passage, in cycles for a front of the usual length. */
static const struct envelope {
	double rise_start, rise_end, fall_start, fall_end;
} envelopes[LEVEL_COUNT] = {
	[LEVEL_CIRRUS] = {-0.5, -0.3, -0.15, 0.1}, [LEVEL_CLOUD] = {-0.38, -0.08, 0.14, 0.33},
	[LEVEL_WIND] = {-0.23, 0, 0.07, 0.32},     [LEVEL_WAVES] = {-0.17, 0.07, 0.07, 0.32},
	[LEVEL_RAIN] = {-0.04, 0.04, 0.08, 0.16},  [LEVEL_SWELL] = {0.02, 0.26, 0.34, 0.8},
};

double weather_get_period_s(const struct ocean_settings *settings)
{
	return fit_slow_period_to_loop(settings->weather_period_s, settings->loop_s);
}

/* In [0, 1). It repeats only with a loop. */
static double get_cycle_random(const struct ocean_settings *settings, int64_t cycle, uint32_t stream)
{
	int64_t index = wrap_cycle_index(cycle, llround(settings->loop_s / weather_get_period_s(settings)));
	return hash_to_unit_float(stream + hash_uint((uint32_t)index + hash_uint((uint32_t)settings->weather_seed)));
}

/* From 0 to 1, with a new value in each cycle. */
static double evaluate_fair_weather_noise(const struct ocean_settings *settings, double cycles, uint32_t stream)
{
	int64_t cycle = get_whole_cycles(cycles);
	return mix(get_cycle_random(settings, cycle, stream), get_cycle_random(settings, cycle + 1, stream),
		   smoothstep(0, 1, get_cycle_fraction(cycles)));
}

/* Levels combine as probabilities do, which keeps them below 1. */
static void add_front(const struct ocean_settings *settings, int64_t cycle, double cycles, double levels[LEVEL_COUNT])
{
	double length = mix(0.7, 1.15, get_cycle_random(settings, cycle, 0)),
	       age = (cycles - (double)cycle - mix(0.5, 0.85, get_cycle_random(settings, cycle, 1))) / length,
	       strength = mix(0.25, 1, get_cycle_random(settings, cycle, 2));
	/* Weak fronts are dry. */
	double rain_peak = smoothstep(0.35, 0.9, strength) * mix(0.4, 1, get_cycle_random(settings, cycle, 3));
	const double peaks[LEVEL_COUNT] = {
		[LEVEL_CIRRUS] = mix(0.4, 1, get_cycle_random(settings, cycle, 4)),
		[LEVEL_CLOUD] = sqrt(strength),
		[LEVEL_WIND] = strength,
		[LEVEL_WAVES] = strength,
		[LEVEL_RAIN] = rain_peak,
		[LEVEL_SWELL] = strength,
	};
	for (int i = 0; i < LEVEL_COUNT; i++)
		levels[i] = mix(levels[i], 1,
				peaks[i] * smoothstep(envelopes[i].rise_start, envelopes[i].rise_end, age) *
					(1 - smoothstep(envelopes[i].fall_start, envelopes[i].fall_end, age)));
}

/* Shortens the fetch until the waves are about those of `wave_wind_mps`. Their height is proportional to the wind and
 * to the root of the fetch, and the open sea's fetch is about 30 times the one set here. */
static void limit_wave_growth(struct ocean_settings *settings, double wave_wind_mps)
{
	double wind_ratio = fmin((wave_wind_mps + 0.1) / (settings->wind_speed_mps + 0.1), 1);
	if (settings->fetch_limited > 0) {
		settings->fetch_km *= square(wind_ratio);
	} else {
		settings->fetch_km = 0.5 * settings->wind_speed_mps + 0.1;
		settings->fetch_limited = fmin(-0.9 * log(wind_ratio), 1);
	}
}

void weather_apply(struct ocean_settings *settings, double cycles)
{
	cycles = round(cycles * steps_per_cycle) / steps_per_cycle;
	double base_wind_level = 0.25 * evaluate_fair_weather_noise(settings, cycles, 5);
	double levels[LEVEL_COUNT] = {[LEVEL_WIND] = base_wind_level, [LEVEL_WAVES] = base_wind_level};
	for (int offset = -1; offset <= 1; offset++)
		add_front(settings, get_whole_cycles(cycles) + offset, cycles, levels);

	double min_wind_mps = fmin(settings->weather_min_wind_mps, settings->weather_max_wind_mps),
	       max_wind_mps = fmax(settings->weather_min_wind_mps, settings->weather_max_wind_mps);
	settings->wind_speed_mps = mix(min_wind_mps, max_wind_mps, levels[LEVEL_WIND]);
	limit_wave_growth(settings, mix(min_wind_mps, max_wind_mps, levels[LEVEL_WAVES]));
	/* About half the height that the front's wind raises. */
	settings->swell_height_m =
		fmin(hypot(settings->swell_height_m, 0.008 * square(max_wind_mps * levels[LEVEL_SWELL])),
		     PARAM(swell_height_m)->max);

	/* At night the cloud keeps gaps for the moon and the stars, and a day that moves gets a longer exposure. */
	double daylight = smoothstep(-8, 2, settings->sun_elevation_deg);
	if (settings->day_mode != DAY_MANUAL)
		settings->exposure_ev =
			fmin(settings->exposure_ev + 0.9 * smoothstep(3, 12, -settings->sun_elevation_deg),
			     PARAM(exposure_ev)->max);
	settings->cloud_cover = mix(mix(0.06, 0.36, evaluate_fair_weather_noise(settings, cycles, 6)),
				    mix(0.62, 0.93, daylight), levels[LEVEL_CLOUD]);
	settings->cloud_thickness_m = mix(1000, mix(1800, 3000, daylight), square(levels[LEVEL_CLOUD]));
	settings->cirrus = mix(0.05, 0.7, levels[LEVEL_CIRRUS]);
	settings->rain_mm_per_h = settings->weather_max_rain_mm_per_h * square(levels[LEVEL_RAIN]);
	settings->lightning_per_min =
		settings->weather_max_lightning_per_min * smoothstep(0.4, 0.9, levels[LEVEL_RAIN]);
}

bool weather_sets_param(const struct ocean_param *param)
{
	return param == PARAM(wind_speed_mps) || (param >= PARAM(fetch_limited) && param <= PARAM(swell_height_m)) ||
	       param == PARAM(cloud_cover) || param == PARAM(cloud_thickness_m) || param == PARAM(cirrus) ||
	       param == PARAM(rain_mm_per_h) || param == PARAM(lightning_per_min) || param == PARAM(exposure_ev);
}

void weather_apply_squall(struct ocean_settings *settings)
{
	double old_wind_mps = settings->wind_speed_mps;
	settings->wind_speed_mps = fmax(old_wind_mps, 17);
	if (settings->wind_speed_mps > old_wind_mps)
		limit_wave_growth(settings, mix(old_wind_mps, settings->wind_speed_mps, 0.3));
	settings->cloud_cover = fmax(settings->cloud_cover, 0.88);
	settings->cloud_thickness_m = fmax(settings->cloud_thickness_m, 2800);
	settings->rain_mm_per_h = fmax(settings->rain_mm_per_h, 18);
}

struct sea_settings get_cloud_wind(const struct ocean_settings *settings)
{
	struct sea_settings sea = get_sea_settings(settings);
	if (settings->weather_mode == WEATHER_DYNAMIC)
		sea.wind_speed_mps = 0.5 * (settings->weather_min_wind_mps + settings->weather_max_wind_mps);
	return sea;
}

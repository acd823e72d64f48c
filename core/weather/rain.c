#include "rain.h"

#include "weather/rain.frag.h"
#include "weather/rain.vert.h"

static const struct sprite_pass rain_pass = SPRITE_PASS(weather_rain_vert, weather_rain_frag);

/* Long enough to hide the repeat, and short enough for a float phase to resolve a millimetre of fall. */
static constexpr double repeat_period_s = 60;

void rain_set_loop(struct rain *rain, double loop_s, double time_s)
{
	phase_set_period(&rain->clock, fit_period_to_loop(repeat_period_s, loop_s), time_s);
}

Rain rain_get_uniforms(const struct rain *rain, double rain_mm_per_h, double time_s)
{
	return (Rain){
		.intensity = (float)(rain_mm_per_h / (rain_mm_per_h + 8)),
		.size_slope_per_mm = (float)(4.1 * pow(fmax(rain_mm_per_h, 1e-4), -0.21)),
		.phase = (float)get_cycle_fraction(phase_get_cycles(&rain->clock, time_s)),
		.period_s = (float)rain->clock.period_s,
	};
}

void rain_draw(struct gpu_commands *commands, struct sprite_target *target)
{
	sprites_draw(commands, &rain_pass, target, RAIN_STREAK_COUNT + RAIN_SPLASH_COUNT);
}

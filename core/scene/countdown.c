#include "countdown.h"

#include "shared.h"

#include <time.h>

/* Quantizes the elevation to limit sky rebuilds: 1/40 of the sun's diameter. */
static constexpr double step_deg = 0.0125;

double countdown_get_remaining_s(const struct ocean_settings *settings, double elapsed_s, double unix_s)
{
	if (settings->countdown_uses_clock == 0)
		return 60 * settings->countdown_duration_min - elapsed_s;
	struct tm local = {};
	localtime_r(&(time_t){(time_t)floor(unix_s)}, &local);
	return remainder(3600 * (settings->countdown_end_hour - local.tm_hour) +
				 60 * (settings->countdown_end_minute - local.tm_min) - local.tm_sec -
				 (unix_s - floor(unix_s)),
			 86400);
}

void countdown_apply(struct ocean_settings *settings, double elapsed_s, double unix_s)
{
	/* Both ends are bright enough to show the sea. */
	bool is_sunrise = settings->countdown == COUNTDOWN_SUNRISE;
	double first_deg = is_sunrise ? -5 : 8, last_deg = is_sunrise ? 10 : -3.5;
	double duration_s = 60 * settings->countdown_duration_min,
	       remaining_s = countdown_get_remaining_s(settings, elapsed_s, unix_s);
	double elevation_deg = first_deg * fmin(remaining_s / duration_s, 1);
	if (remaining_s < 0)
		elevation_deg = last_deg * tanh(elevation_deg / last_deg);
	if (settings->countdown_uses_clock != 0)
		elevation_deg = mix(elevation_deg, first_deg, smoothstep(8 * 3600, 12 * 3600, -remaining_s));
	settings->sun_elevation_deg = step_deg * round(elevation_deg / step_deg);
	/* Right of centre, and on a slant as at a northern latitude. */
	settings->sun_azimuth_deg = settings->camera_yaw_deg + 0.25 * settings->camera_fov_deg +
				    (is_sunrise ? 0.5 : -0.5) * settings->sun_elevation_deg;
	settings->moon_elevation_deg = PARAM(moon_elevation_deg)->initial;
}

#include "clock.h"

#include "dynamic_weather.h"

struct ocean_clock capture_clock(const struct animator *animator, const struct cloud_drift *drift)
{
	struct ocean_clock clock = animator_get_clock(animator);
	clock.cloud_x_m = cloud_drift_get_offset_m(drift, 0, clock.sea_s);
	clock.cloud_z_m = cloud_drift_get_offset_m(drift, 1, clock.sea_s);
	return clock;
}

void restore_clock(struct animator *animator, struct cloud_drift *drift, const struct ocean_clock *clock)
{
	animator_set_clock(animator, clock);
	*drift = (struct cloud_drift){.origin_m = {clock->cloud_x_m, clock->cloud_z_m}};
}

struct ocean_clock ocean_clock_advance(struct ocean_clock clock, const struct ocean_settings *settings, double time_s)
{
	struct animator animator = {.target_settings = settings_strip_text(settings)};
	struct cloud_drift drift;
	restore_clock(&animator, &drift, &clock);
	const struct sea_settings sea = get_cloud_wind(settings);
	cloud_drift_set_wind(&drift, &sea, animator.loop_s, clock.sea_s);
	animator_advance(&animator, time_s);
	return capture_clock(&animator, &drift);
}

double ocean_clock_get_hour(struct ocean_clock clock, const struct ocean_settings *settings, double unix_s)
{
	if (settings->day_mode == DAY_MANUAL || settings->countdown != COUNTDOWN_NONE)
		return NAN;
	double days =
		settings->day_mode == DAY_CLOCK
			? unix_s / 86400 + settings->longitude_deg / 360
			: settings->time_of_day_h / 24 + ocean_clock_advance(clock, settings, clock.time_s).day_cycles;
	return 24 * (days - floor(days));
}

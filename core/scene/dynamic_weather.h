/* Dynamic weather: a closed form of the weather's phase, with one front in each cycle. */
#pragma once

#include "settings/sections.h"

/* Returns weather_period_s adjusted to loop_s, or infinity for a loop that is too short to hold a front. */
double weather_get_period_s(const struct ocean_settings *settings);
/* Sets the rows for which weather_sets_param is true. */
void weather_apply(struct ocean_settings *settings, double cycles);
bool weather_sets_param(const struct ocean_param *param);
/* Sets a strong wind, cloud and heavy rain, over waves that have had no time to grow. */
void weather_apply_squall(struct ocean_settings *settings);
/* The settings whose wind moves the clouds. It ignores fronts, so that the clouds' offset has a closed form. */
struct sea_settings get_cloud_wind(const struct ocean_settings *settings);

/* Sun and moon positions. Each function writes their elevations and azimuths to `settings`. */
#pragma once

#include "settings/settings.h"

/* An equinox at 28 degrees north, rotated so that the sun sets at sunset_bearing_deg. The moon is opposite. */
void ephemeris_apply_hour(struct ocean_settings *settings, double hour);
/* The astronomical positions at latitude_deg and longitude_deg. Also writes moon_phase. */
void ephemeris_apply_date(struct ocean_settings *settings, double unix_s);

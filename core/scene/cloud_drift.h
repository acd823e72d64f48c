/* The clouds' advection offset, which is continuous across changes of the wind or of loop_s. */
#pragma once

#include "settings/sections.h"

struct cloud_drift {
	double bearing_deg, speed_mps, loop_s;
	double origin_m[2];
};

void cloud_drift_set_wind(struct cloud_drift *drift, const struct sea_settings *settings, double loop_s, double time_s);
/* `axis` is 0 for x and 1 for z. */
double cloud_drift_get_offset_m(const struct cloud_drift *drift, int axis, double time_s);

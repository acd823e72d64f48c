#include "cloud_drift.h"

#include "base/compass.h"

/* In a loop the clouds follow a narrow ellipse; in a short loop they move slowly, to hide the reversal. */
double cloud_drift_get_offset_m(const struct cloud_drift *drift, int axis, double time_s)
{
	double along_s = time_s, across_s = 0;
	if (drift->loop_s > 0) {
		double radius_s = drift->loop_s / TAU * clamp(drift->loop_s / 240, 0.3, 1);
		along_s = radius_s * sin(TAU * time_s / drift->loop_s);
		across_s = 0.4 * radius_s * (1 - cos(TAU * time_s / drift->loop_s));
	}
	vec2 along, across;
	get_bearing_vector(drift->bearing_deg, along);
	get_bearing_vector(drift->bearing_deg + 90, across);
	return drift->origin_m[axis] + drift->speed_mps * (along[axis] * along_s + across[axis] * across_s);
}

void cloud_drift_set_wind(struct cloud_drift *drift, const struct sea_settings *settings, double loop_s, double time_s)
{
	struct cloud_drift updated = {settings->wind_direction_deg + 180, 3 + settings->wind_speed_mps, loop_s};
	if (updated.bearing_deg == drift->bearing_deg && updated.speed_mps == drift->speed_mps &&
	    loop_s == drift->loop_s)
		return;
	for (int axis = 0; axis < 2; axis++)
		updated.origin_m[axis] = cloud_drift_get_offset_m(drift, axis, time_s) -
					 cloud_drift_get_offset_m(&updated, axis, time_s);
	*drift = updated;
}

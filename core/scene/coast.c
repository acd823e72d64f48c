#include "coast.h"

#include "base/compass.h"

static constexpr double bar_depth_m = 2.6; /* of the profile without it */

Coast compute_coast(const struct shore_settings *settings, double depth_m)
{
	if (settings->shore == SHORE_NONE)
		return (Coast){};
	double slope = settings->shore_slope;
	Coast coast = {
		.kind = (int)settings->shore,
		.seed = hash_uint((uint32_t)settings->shore_seed),
		.slope = (float)slope,
		.depth_m = (float)depth_m,
		.bar_m = (float)(PROFILE_OFFSET_M * (pow(1 + bar_depth_m / (1.5 * slope * PROFILE_OFFSET_M), 1.5) - 1)),
		.berm_height_m = (float)(1.8 + 12 * slope),
	};
	get_bearing_vector(settings->shore_bearing_deg, coast.seaward);
	return coast;
}

void convert_to_world_point(const Coast *coast, ShorePoint point, double *x_m, double *z_m)
{
	double seaward_m = point.offshore_m + compute_coastline_m(*coast, point.along_m);
	*x_m = seaward_m * coast->seaward[0] - point.along_m * coast->seaward[1];
	*z_m = seaward_m * coast->seaward[1] + point.along_m * coast->seaward[0];
}

void compute_sand_albedo(const struct shore_settings *settings, vec3 albedo)
{
	/* Volcanic, quartz and coral sand. */
	static const double albedos[][3] = {{0.07, 0.068, 0.066}, {0.42, 0.33, 0.235}, {0.6, 0.54, 0.43}};
	double position = 2 * settings->shore_sand_tone;
	int lower = position >= 1;
	for (int channel = 0; channel < 3; channel++)
		albedo[channel] = (float)mix(albedos[lower][channel], albedos[lower + 1][channel], position - lower);
}

/* Computes the uniforms of the sun, the moon, the atmosphere and the clouds. */
#pragma once

#include "settings/sections.h"
#include "sky/uniforms.h"

/* All that the sky takes from a frame's parameters. */
struct sky_params {
	struct sky_settings settings;
	struct camera_settings camera;
	double wind_speed_mps;
	double seed, outgoing_seed, outgoing_seed_weight;
	double shadow_blur;
};

Sky compute_sky_uniforms(const struct sky_params *params);
/* The part of the sky that the camera faces. */
CloudWindow compute_cloud_window(const struct sky_params *params, double aspect_ratio);

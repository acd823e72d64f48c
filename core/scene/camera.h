/* Resolves the camera's settings into a position, an orientation and an exposure. */
#pragma once

#include "scene/uniforms.h"
#include "settings/settings.h"

/* Rewrites the camera's values in `settings`. camera_height_m becomes relative to mean sea level, and is clamped above
 * any seafloor. `motion_cycles` is the phase of a drift or an orbit. */
void resolve_camera(struct ocean_settings *settings, double motion_cycles);

/* These take resolved settings. */
Camera compute_camera(const struct ocean_settings *settings, int width, int height);
/* The metered exposure is not included, since the GPU computes it from the sky. */
Exposure compute_exposure(const struct ocean_settings *settings);

/* Whether the lens may be submerged, wholly or in part. */
static inline bool is_camera_underwater(double camera_height_m)
{
	return camera_height_m < WATERLINE_HEIGHT_M;
}

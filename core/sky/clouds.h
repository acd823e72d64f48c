/* The clouds: their noise, their shadow, and the keyframes that cache their image.
 *
 * Frames shift and blend between two keyframes while a third is rendered. Keyframes fall at regular intervals of the
 * sea's clock. When the sky changes they follow each other faster, until they have caught up with it and with that
 * schedule. */
#pragma once

#include "atmosphere.h"
#include "scene/cloud_drift.h"
#include "scene/phase_accumulator.h"

/* While catching up, a keyframe takes this long to render, and has its full weight twice this long after it began. */
#define CLOUD_CATCH_UP_S 0.45

struct cloud_keyframe_params {
	Sky sky;
	CloudWindow window;
	uint32_t width, height;
};

struct cloud_keyframe {
	struct gpu_pool pool;
	struct gpu_image *image;
	int64_t index;
	struct cloud_keyframe_params params; /* zeros until it is begun */
	bool is_catching_up;
	int rendered_slice_count;
	double drift_offset_m[2];
	CloudPush push;
};

struct clouds {
	struct gpu_pool pool;
	struct gpu_image *weather_map, *detail_noise, *shadow;
	bool has_noise;
	struct cloud_drift drift;
	struct phase_accumulator keyframe_clock, evolution;
	float shadow_evolution_phase;

	struct cloud_keyframe keyframes[CLOUD_KEYFRAME_COUNT]; /* the earlier, the later and the next */
	struct atmosphere next_atmosphere;
	double blend_weight, next_progress;
	bool is_on_schedule;
};

/* Destroy them even after a failure. */
[[nodiscard]] bool clouds_create(struct clouds *clouds, struct ocean_device *device, struct ocean_error *error);
void clouds_destroy(struct clouds *clouds);
size_t clouds_get_memory_bytes(const struct clouds *clouds);
void clouds_invalidate(struct clouds *clouds);

void clouds_set_wind(struct clouds *clouds, const struct sea_settings *settings, double loop_s, double time_s);
/* The time of the latest scheduled keyframe, or of the one `lookahead` after it. */
double clouds_get_keyframe_time_s(const struct clouds *clouds, double time_s, int lookahead);
/* Renders the slices that are due by `time_s`, up to `max_keyframes` in all; INFINITY completes them at once. `params`
 * are for a lookahead of 0, 1 and 2. It may clear the frame set. */
void clouds_advance(struct clouds *clouds, struct gpu_commands *commands,
		    const struct cloud_keyframe_params params[CLOUD_KEYFRAME_COUNT], double time_s,
		    double max_keyframes);
/* For the sky uniforms that are bound. `is_new_sky` says that they differ from the last call's. */
void clouds_update_shadow(struct clouds *clouds, struct gpu_commands *commands, double time_s, bool is_new_sky);
CloudInterpolation clouds_get_interpolation(const struct clouds *clouds, double time_s, double blend_weight);
void clouds_bind(struct clouds *clouds, struct gpu_commands *commands);

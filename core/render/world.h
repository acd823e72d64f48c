/* The features' state that outlasts a frame. Each part has its own slow tick, so most frames update nothing here. */
#pragma once

#include "billboards.h"
#include "events/event_list.h"
#include "mesh_scene.h"
#include "particles/particles.h"
#include "seafloor/seafloor.h"
#include "shore/surf.h"
#include "sky/sky.h"
#include "underwater/caustics.h"
#include "waves/fft_self_test.h"
#include "waves/noise_textures.h"
#include "weather/lightning.h"
#include "weather/rain.h"

struct world {
	struct gpu_pool pool;
	struct noise_textures noise;
	struct waves waves;
	struct fft_report fft_report;
	struct sea_inputs {
		struct sea_settings settings;
		double outgoing_seed_weight;
	} sea_inputs; /* that the spectrum was built from */
	struct sky sky;
	struct seafloor seafloor;
	struct caustics caustics;
	struct meshes meshes;
	struct mesh_scenes mesh_scenes;
	struct surf_clock surf;
	struct particles particles;
	struct rain rain;
	struct lightning lightning;
	struct event_list events;
	struct billboards billboards;
	struct phase_accumulator glints;
	struct time_point last_update;
};

/* It has no waves yet. Destroy it even after a failure. */
[[nodiscard]] bool world_create(struct world *world, struct ocean_device *device, struct ocean_error *error);
void world_destroy(struct world *world);
size_t world_get_memory_bytes(const struct world *world);
[[nodiscard]] bool world_set_meshes_enabled(struct world *world, bool is_enabled, struct ocean_error *error);
/* After the commands have failed. */
void world_invalidate(struct world *world);

/* Builds this frame's spectrum in `waves`, with the phases of the world's own. */
void world_build_spectrum(struct world *world, struct frame_context *context, struct waves *waves);
/* Rebuilds the world's spectrum if it is out of date. */
void world_update_spectrum(struct world *world, struct frame_context *context);
/* After that: the clouds, the lighting and the foam. It binds the sky. */
void world_update(struct world *world, struct frame_context *context);
/* Starts compiling what those will need for a frame that follows no other. The GPU must be idle. */
void world_compile_async(const struct world *world, const struct frame_context *context);

/* Sprites: spray above the water, and suspended particles below it. Their positions are functions of time. */
#pragma once

#include "particles/uniforms.h"
#include "scene/phase_accumulator.h"
#include "sprites.h"

struct particles {
	struct phase_accumulator spray, drift;
};

/* All that they take from a frame's parameters. */
struct particle_params {
	double wind_speed_mps, camera_height_m;
	uint32_t spray_sprite_count; /* 0 for no spray */
};

/* Sets the loop from `time_s`; 0 for none. */
void particles_set_loop(struct particles *particles, double loop_s, double time_s);
double compute_spray_strength(struct particle_params params);
Spray particles_get_spray(const struct particles *particles, struct particle_params params, double loop_s,
			  double time_s);
float particles_get_drift_phase(const struct particles *particles, double time_s);

void particles_draw(struct gpu_commands *commands, struct sprite_target *target, struct particle_params params);

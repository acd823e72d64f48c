#include "particles.h"

#include "particles/spray.vert.h"
#include "particles/sprite.frag.h"
#include "particles/suspended.vert.h"
#include "scene/camera.h"

static constexpr double drift_period_s = 1200;

static const struct sprite_pass spray_pass = SPRITE_PASS(particles_spray_vert, particles_sprite_frag);
static const struct sprite_pass suspended_pass = SPRITE_PASS(particles_suspended_vert, particles_sprite_frag);

void particles_set_loop(struct particles *particles, double loop_s, double time_s)
{
	phase_set_period(&particles->spray, fit_period_to_loop(SPRAY_LIFETIME_S, loop_s), time_s);
	phase_set_period(&particles->drift, fit_slow_period_to_loop(drift_period_s, loop_s), time_s);
}

/* Crests begin to throw spray in a fresh breeze. */
double compute_spray_strength(struct particle_params params)
{
	if (params.spray_sprite_count == 0)
		return 0;
	return smoothstep(8, 11, params.wind_speed_mps) * smoothstep(WATERLINE_HEIGHT_M, 1.2, params.camera_height_m) *
	       sqrt(12000.0 / params.spray_sprite_count);
}

Spray particles_get_spray(const struct particles *particles, struct particle_params params, double loop_s,
			  double time_s)
{
	double cycles = phase_get_cycles(&particles->spray, time_s);
	int64_t cycles_per_loop = llround(loop_s / particles->spray.period_s), cycle = get_whole_cycles(cycles);
	return (Spray){{(uint32_t)wrap_cycle_index(cycle, cycles_per_loop),
			(uint32_t)wrap_cycle_index(cycle + 1, cycles_per_loop)},
		       (float)get_cycle_fraction(cycles),
		       (float)compute_spray_strength(params)};
}

float particles_get_drift_phase(const struct particles *particles, double time_s)
{
	return (float)get_cycle_fraction(phase_get_cycles(&particles->drift, time_s));
}

void particles_draw(struct gpu_commands *commands, struct sprite_target *target, struct particle_params params)
{
	if (is_camera_underwater(params.camera_height_m))
		sprites_draw(commands, &suspended_pass, target, PARTICLE_COUNT + BUBBLE_COUNT);
	else if (compute_spray_strength(params) > 0)
		sprites_draw(commands, &spray_pass, target, params.spray_sprite_count);
}

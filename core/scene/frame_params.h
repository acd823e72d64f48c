#pragma once

#include "billboard_slots.h"

/* The resolved parameters of one frame. `settings` has no text, and a switch may be fractional. */
struct frame_params {
	/* Transitions interpolate each double down to `outgoing_seed`. */
	struct ocean_settings settings;
	double water_weights[WATER_COUNT];
	double heave_weight; /* how much the camera moves with the surface */
	struct billboard_pose billboards[BILLBOARD_SLOT_COUNT];

	double outgoing_seed, outgoing_seed_weight;
	/* From 0 to 1. Detail that moves fast during a transition would flicker, so shadow_blur blurs cloud shadows,
	 * and transition_blur blurs caustics and the ripples seen from below. */
	double shadow_blur, transition_blur;
};

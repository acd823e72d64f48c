/* The animals of an event and their splashes, in closed form. The image and the sound both read them. */
#pragma once

#include "base/point.h"
#include "events/uniforms.h"
#include "ocean.h"

/* Heights are from the sea's surface, which the GPU adds. */
struct animal {
	vec3s position;
	double length_m;
	double bearing_rad, pitch_rad, roll_rad;
	double stroke_rad; /* the phase of the tail beat */
	double curvature;  /* per body length, in the plane of that beat */
	double opacity;
};

bool is_event_submerged(const struct ocean_event *event);
/* 1 until the last `fade_s` of the event, or until it is stopped. */
double compute_end_weight(const struct ocean_event *event, double time_s, double fade_s);
/* 0 for an event with no animals. */
uint32_t count_event_animals(const struct ocean_event *event);
/* No animal is further than this from the event's position. */
double get_event_reach_m(const struct ocean_event *event);
struct animal compute_event_animal(const struct ocean_event *event, uint32_t index, double time_s);

/* Calls `visit` for each splash that has begun at `time_s`, and had not ended `history_s` before it. */
void visit_event_splashes(const struct ocean_event *event, double time_s, double history_s,
			  void (*visit)(void *context, Splash splash), void *context);
/* Its weight is 0 outside the event's duration. */
BigWave get_big_wave(const struct ocean_event *event, bool has_shore, double time_s);
/* A bound on how far it moves the surface along any axis, within a square around a point. */
double estimate_big_wave_displacement_m(BigWave wave, double x_m, double z_m, double half_side_m);

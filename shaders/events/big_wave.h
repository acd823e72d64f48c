/* The big wave's dimensions and timing, which its image and its sound share. */
#ifndef EVENTS_BIG_WAVE_H
#define EVENTS_BIG_WAVE_H

#include "uniforms.h"
#include "waves/spectrum.h"

#define WAVE_FOCUS_S 4.0 /* the age at which the group is highest, and its crest starts to break */

/* A steepness of 1/8, close to Stokes's limit. */
SHARED real get_big_wavelength_m(real height_m)
{
	return 8.0 * height_m;
}

/* The phase speed in deep water. The group moves at half of it. */
SHARED real get_big_wave_speed_mps(real height_m)
{
	return sqrt(GRAVITY * get_big_wavelength_m(height_m) / TAU);
}

/* From the start of breaking until the lip lands. */
SHARED real get_big_wave_plunge_s(real height_m)
{
	return 0.2 + sqrt(2.0 * height_m / GRAVITY);
}

/* Half of the length of the crest that breaks. */
SHARED real get_big_wave_half_width_m(BigWave wave)
{
	return wave.height_m * mix(3.0, 7.0, wave.set_weight);
}

/* How far crest `index` is past the focus. Crest 0 is the highest, and crest 1 follows it. */
SHARED real get_big_wave_crest_m(BigWave wave, real index)
{
	return get_big_wave_speed_mps(wave.height_m) * (wave.age_s - WAVE_FOCUS_S) -
	       index * get_big_wavelength_m(wave.height_m);
}

/* The time since a crest at `along_m` began to break, in units of the lip's fall. Breaking spreads from the middle to
 * the ends, where `side` is -1 and 1. */
SHARED real get_breaking_age(BigWave wave, real along_m, real side)
{
	return 0.35 + along_m / (get_big_wave_speed_mps(wave.height_m) * get_big_wave_plunge_s(wave.height_m)) -
	       1.1 * side * side;
}

/* From 0 to 1: how strongly that part of crest `index` breaks. */
SHARED real get_breaking_strength(BigWave wave, real index, real side)
{
	return (index == 0.0   ? 1.0
		: index == 1.0 ? wave.set_weight
			       : 0.0) *
	       wave.weight * (1.0 - smoothstep(0.7, 1.25, fabs(side)));
}

#endif

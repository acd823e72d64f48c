/* The wave spectrum. The GPU evaluates it per wavenumber; the CPU integrates it. */
#ifndef WAVES_SPECTRUM_H
#define WAVES_SPECTRUM_H

#include "uniforms.h"

#define GRAVITY 9.81
#define TENSION_M3_S2 7.4e-5 /* surface tension over density */

SHARED real compute_depth_factor(real k, real depth_m)
{
	return tanh(fmin(k * depth_m, 10.0));
}

/* omega^2 = (g k + T k^3) tanh(k d), for k > 0. */
SHARED real compute_frequency_rad_s(real k, real depth_m)
{
	return sqrt((GRAVITY + TENSION_M3_S2 * k * k) * k * compute_depth_factor(k, depth_m));
}

SHARED real compute_group_speed_mps(real k, real depth_m)
{
	real t = compute_depth_factor(k, depth_m), tension = TENSION_M3_S2 * k * k;
	real shallow = (GRAVITY + tension) * fmin(k * depth_m, 10.0) * (1.0 - t * t);
	return ((GRAVITY + 3.0 * tension) * t + shallow) / (2.0 * compute_frequency_rad_s(k, depth_m));
}

/* S(omega) in m^2 s. */
SHARED real evaluate_jonswap(real omega, real alpha, real peak_rad_s, real gamma)
{
	real ratio = fmax(omega / peak_rad_s, 0.2);
	real sigma = ratio <= 1.0 ? 0.07 : 0.09;
	real enhancement = pow(gamma, exp(-fmin(0.5 * square((ratio - 1.0) / sigma), 50.0)));
	return alpha * GRAVITY * GRAVITY / pow(ratio * peak_rad_s, 5.0) * exp(-1.25 / square(square(ratio))) *
	       enhancement;
}

/* Kitaigorodskii's finite-depth factor. */
SHARED real compute_tma_factor(real omega, real depth_m)
{
	real w = fmin(omega * sqrt(depth_m / GRAVITY), 2.0);
	return w <= 1.0 ? 0.5 * w * w : 1.0 - 0.5 * square(2.0 - w);
}

/* Donelan and Banner's sech^2, narrowest at the peak, over a broad cos^2 base. It integrates to 1. */
SHARED real evaluate_directional_spreading(real angle, real frequency_ratio, real directionality)
{
	real r = fmax(frequency_ratio, 0.56);
	real tail = pow(10.0, -0.4 + 0.8393 * pow(r, -1.134));
	real beta = directionality * (r < 0.95 ? 2.61 * pow(r, 1.3) : r < 1.6 ? 2.28 * pow(r, -1.3) : tail);
	real lobe = 0.5 * beta / square(cosh(clamp(beta * angle, -20.0, 20.0))) / tanh(fmin(beta * PI, 10.0));
	real base = 2.0 / PI * square(fmax(cos(angle), 0.0));
	return mix(lobe, base, 0.3 / square(directionality));
}

/* Weight of the short-wave gain on the wind sea at wavenumber `k`. */
SHARED real compute_ripple_weight(real k, real peak_k)
{
	return smoothstep(0.0, 1.8, log(k / fmin(10.0 * peak_k, 2.5)));
}

/* JONSWAP's tail has the same slope variance in every octave. Measured seas have less from 50 to 5 cm, before the
 * capillary peak (Elfouhaily et al., 1997). */
SHARED real compute_tail_dip(real k)
{
	return 1.0 - 0.7 * smoothstep(1.8, 3.3, log(k)) * (1.0 - smoothstep(4.7, 5.9, log(k)));
}

/* Variance per unit of wavenumber, in m^3, over all directions. */
SHARED real evaluate_lobe_density(SeaState sea, int index, real k)
{
	Lobe lobe = sea.lobes[index];
	real omega = compute_frequency_rad_s(k, sea.depth_m);
	/* Residual waves and swell have lost their short components in propagation. */
	real peak_k = square(lobe.peak_rad_s) / GRAVITY;
	real fade = index == LOBE_WIND ? k * sea.ripple_fade_m : square(omega) / GRAVITY / (5.0 * peak_k);
	real gain = index == LOBE_WIND
			    ? mix(1.0, sea.ripple_gain, compute_ripple_weight(k, peak_k)) * compute_tail_dip(k)
			    : 1.0;
	return evaluate_jonswap(omega, lobe.alpha, lobe.peak_rad_s, lobe.gamma) *
	       compute_tma_factor(omega, sea.depth_m) * compute_group_speed_mps(k, sea.depth_m) * gain *
	       exp(-fmin(fade * fade, 80.0));
}

/* Fraction of a wave's variance that bilinear filtering preserves, given its phase step along each axis. Amplitudes
 * compensate for it, so texel values have correspondingly higher variance. */
SHARED real compute_bilinear_variance_gain(real step_x, real step_z)
{
	return (2.0 + cos(step_x)) * (2.0 + cos(step_z)) / 9.0;
}

/* Horizontal displacement per unit of height: coth(k d), clamped to model breaking. */
SHARED real compute_orbit_aspect_ratio(real k, real depth_m)
{
	return 1.0 / fmax(compute_depth_factor(k, depth_m), 0.25);
}

#endif

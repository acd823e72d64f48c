/* Sea state structures shared by C and GLSL. */
#ifndef WAVES_UNIFORMS_H
#define WAVES_UNIFORMS_H

#include "shared.h"

#define MAX_LAYERS 4
#define FOAM_LAYERS 2
/* FFT lines per work group. Two adjacent lines read and write whole cache sectors. */
#define FFT_LINES 2
#define NOISE_TEXELS 512.0 /* size of the foam, gust and glint textures */
#define LOW_BINS 20        /* supersampled bins on each side of k = 0 */

/* The wind sea, the residual waves that persist under a light wind, and the swell. */
#define LOBE_WIND 0
#define LOBE_RESIDUAL 1
#define LOBE_SWELL 2
#define LOBE_COUNT 3

/* The maps are one array image, ordered by kind and then by layer. The detail layer has only MAP_SLOPES. */
#define MAP_SLOPES 0       /* dh/dx, dh/dz, their sum of squares, foam coverage */
#define MAP_DISPLACEMENT 1 /* east, up, south */
#define MAP_STRETCH 2      /* dDx/dx, dDz/dz, dDz/dx, height; no mipmaps */
#define MAP_END 3

SHARED int get_map_index(int map, int layer, int layer_count)
{
	return map == MAP_SLOPES ? layer : 1 + map * (layer_count - 1) + layer;
}

STRUCT(Lobe)
{
	float alpha; /* JONSWAP scale, after any rescaling; 0 disables the lobe */
	float peak_rad_s;
	float gamma;
	float directionality; /* narrows the directional spread */
	float height_m;       /* significant */
	vec2 heading;         /* propagation direction: east, south */
};

/* A cascade, or the detail layer after the last cascade, which has slopes but displaces no geometry. */
STRUCT(Layer)
{
	float patch_m;
	float patches_per_m;
	float metre_lod;                            /* mip level with 1 m texels */
	float band_low, band_high;                  /* band_low <= k < band_high, in rad/m */
	int max_wave_index;                         /* largest wavenumber index in the band */
	float slope_variance, texel_slope_variance; /* after and before bilinear filtering */
	float choppiness;
	float break_start, break_gain; /* foam generation is saturate((1 - J - start) * gain) */
	float break_per_m;             /* weight of height, so the highest crests break first */
	float foam_sharpness, mean_foam;
};

STRUCT(SeaState)
{
	Lobe lobes[LOBE_COUNT];
	Layer layers[MAX_LAYERS];
	int size, layer_count;
	vec2 origin_uv; /* of the origin in tiling band 0; set on upload */
	uint seed, outgoing_seed;
	float outgoing_weight; /* fraction of the variance from outgoing_seed, during a seed transition */
	float depth_m;
	float ripple_gain; /* scales short-wave slopes to match Cox and Munk */
	float ripple_fade_m;
	float height_m;       /* significant wave height */
	float slope_variance; /* of all waves, including those in no layer */
	float wind_mps;
	float foam_base_fraction; /* fraction of long-crest foam that is independent of short crests */
	float streak_coverage;    /* mean coverage of old foam in wind-aligned streaks */
};

/* One wavenumber of one layer. */
STRUCT(Mode)
{
	vec2 amplitude, opposite; /* h0(k) and conj(h0(-k)) */
	vec2 horizontal_gain;     /* horizontal displacement per unit of height */
	uint cycles;              /* per clock period */
	uint phase;               /* at clock 0, in 2^-32 cycles */
};

STRUCT(SpectrumPush)
{
	uint clock; /* current value, to keep phases continuous when frequencies change */
	float clock_period_s;
	int old_size, old_layer_count; /* of the previous modes, whose phases are preserved */
};

STRUCT(StepPush)
{
	uint clock;
	float since_tick_s, tick_s;
	uint is_tick;
};

#endif

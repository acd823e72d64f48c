#ifndef RENDER_UNIFORMS_H
#define RENDER_UNIFORMS_H

#include "billboards/uniforms.h"
#include "events/uniforms.h"
#include "meshes/structure_layout.h"
#include "meshes/uniforms.h"
#include "particles/uniforms.h"
#include "scene/uniforms.h"
#include "shore/uniforms.h"
#include "sky/uniforms.h"
#include "underwater/uniforms.h"
#include "weather/uniforms.h"

#define PATCH_CELLS 8

#define SEAFLOOR_MIN_DEPTH_M 0.3 /* minimum water depth over any seafloor point */
#define SEAFLOOR_MAP_EXTENT_M 40.0

/* Bit fields of the shading pass's variant: the tier's layer count and tap count, then flags. */
#define SHADE_LAYERS_MASK 7
#define SHADE_TAPS_SHIFT 3
#define SHADE_TAPS_MASK 7
#define SHADE_NO_FOAM 64
#define SHADE_SPRAY 128
#define SHADE_UNDERWATER 512
#define SHADE_MESHES 1024
#define SHADE_OPTICS_VIEW 2048
#define SHADE_SEAFLOOR 4096
#define SHADE_TRANSPARENT_SKY 8192
#define SHADE_HDR 16384
#define SHADE_RAIN 32768
#define SHADE_LIGHTNING 65536
#define SHADE_BLOOM 131072
#define SHADE_SUBMERGED 262144   /* every pixel is under water */
#define SHADE_FINE_DETAIL 524288 /* of materials and of the surf's foam */
#define SHADE_OCCLUSION 1048576
#define SHADE_STRUCTURES 2097152  /* their lamps, and the foam around them */
#define SHADE_NO_DETAIL 4194304   /* leaves out the last layer */
#define SHADE_MESH_LAYERS 8388608 /* shadows, reflections and refractions, of meshes or billboards */
#define SHADE_LINEAR 256          /* output before the tone curve */
/* The fields that change the visible surface. */
#define SHADE_SURFACE_MASK (SHADE_LAYERS_MASK | SHADE_TAPS_MASK << SHADE_TAPS_SHIFT | SHADE_RAIN | SHADE_NO_DETAIL)

STRUCT(Mesh)
{
	float lod_range;                     /* a patch splits when nearer than this multiple of its side */
	float lod_height_m;                  /* added to every LOD distance, which bounds the smallest cell */
	float coarsening_m, coarsening_gain; /* beyond that distance, the LOD distance grows faster by this factor */
	float radius_m;                      /* beyond it the sea is an analytic sphere */
	float far_m, depth_octaves;          /* depth is 0 at far_m and 1 at far_m / 2^depth_octaves */
	int first_row;                       /* the mesh covers no image row above it */
};

SHARED real compute_lod_distance_m(Mesh mesh, real distance_m)
{
	return distance_m + (mesh.coarsening_gain - 1.0) * fmax(distance_m - mesh.coarsening_m, 0.0);
}

/* Facets are too rare to glitter where their squared slope exceeds this multiple of the variance plus the margin. */
#define MAX_GLITTER_VARIANCES 11.0
#define GLITTER_VARIANCE_MARGIN 4e-3

/* Per-frame constants that frame_constants.comp computes on the GPU. */
STRUCT(DerivedFrameConstants)
{
	float eye_height_m;
	vec2 water_displacement_m; /* of the surface at the eye */
	float horizon_dip;         /* sine of the horizon's depression angle */
	vec2 inverse_resolution;
	vec3 atmosphere_extinction_per_m; /* between the sea and the eye */
	float exposure, metered_ev100;
	float inverse_slope_deviation; /* 1 / standard deviation of all slopes */
	float wave_shadowing;          /* fraction of facets that other waves do not shadow */
	float cloud_transmittance;     /* from the key light to the camera */
	float low_elevation_weight;    /* see compute_low_elevation_weight */
	float glint_variance_fraction, glints_per_pixel;
	float inverse_glitter_variance;
	float inverse_height_scale_per_m;   /* of the waves, for the light that passes through them */
	vec2 gust_deviations, slick_depths; /* of the large noise and the small; the deviations are of log2 */
	float gust_ripple_variance;         /* of the ripples that a gust raises in light air */
	vec3 crest_scattering_per_sr, bubble_scattering_per_sr; /* through crests; from subsurface bubbles */
	vec3 glare;
	float bloom_gain; /* from the bloom image to radiance */

	float water_height_m;            /* of the surface at the eye */
	vec3 underwater_light_direction; /* towards the key light, refracted by a flat surface */
	vec3 underwater_irradiance;      /* direct, horizontal, at depth 0; uses the overhead cloud shadow */
	vec3 backscatter_per_m;          /* upward scattering per unit of downwelling irradiance */
	vec3 downwelling_transmittance;  /* from the surface to the eye */
	float unattenuated_depth_m;      /* the part of a depth that takes no light; see compute_lit_depth_m */
	vec3 distant_seafloor_radiance;  /* without caustics */
	vec3 underwater_white_balance;   /* RGB gains for underwater pixels */
	vec3 buoy_position, buoy_up;
	ShadowProjection shadow;
};

STRUCT(Frame)
{
	Camera camera;
	CloudInterpolation clouds;
	Water water;
	Spray spray;
	Rain rain;
	Lightning lightning;
	Structures structures;
	float particle_drift_phase; /* periodic in [0, 1) */
	Mesh mesh, ground_mesh;
	float seafloor_albedo;                                    /* mean; 0 with neither a seafloor nor a shore */
	uint shows_seafloor;                                      /* otherwise its maps are undefined */
	uint has_refracted_layer, has_reflected_layer;            /* likewise */
	int width, height;                                        /* in pixels, before upscaling */
	vec2 surf_texel_px, surf_texels_per_pixel, surf_texel_uv; /* of the surf buffer */
	uint caustic_slice_count; /* that have been rendered; only a shore has fewer than all */
	uint has_glitter;         /* in view; otherwise the bloom is undefined */
	Exposure exposure;
	float bloom, fine_detail, footprint_gain;
	float transition_blur; /* see struct frame_params */
	float floating, sky_opacity, hdr_peak;
	float secondary_weight, defocus, dimming; /* for post-processing */
	vec2 glint_rotation;                      /* unit vector */
	int view;
	float view_min, view_max; /* range of a diagnostic view's colour map */
	uint clock;
	float clock_period_s;
	uint is_premultiplied; /* the target's alpha mode */
	Shore shore_uniforms;
	Events events;
	float billboard_presence; /* the greatest */
	int billboard_lamp_count;
	BillboardLamp billboard_lamps[MAX_BILLBOARD_LAMPS];
};

STRUCT(FrameUniforms)
{
	Frame frame; /* written by the CPU */
	DerivedFrameConstants derived_constants;
};

STRUCT(Patch)
{
	vec2 corner;
	float cell_m;
};

/* The legend is a bitmap of 8-bit palette indices, composited at an integer scale. */
#define LEGEND_WIDTH 640
#define LEGEND_HEIGHT 360
#define PALETTE_NONE 0
#define PALETTE_PANEL 1
#define PALETTE_TEXT 2
#define PALETTE_RAMP 3 /* this and higher indices select from the colour map */

SHARED int get_legend_scale(int width, int height)
{
	int scale_x = (width - 1) / LEGEND_WIDTH, scale_y = (height - 1) / LEGEND_HEIGHT;
	return 1 + (scale_x > scale_y ? scale_x : scale_y);
}

#define POST_PROCESS_TILE 32 /* with smaller groups, launch overhead would dominate this short pass */
#define DEFOCUS_RADIUS 0.025 /* maximum, as a fraction of the image's shorter side */

STRUCT(SamplePush)
{
	int field, samples;
	float extent_m;
};

#define TEST_PATTERN_TILE 32u /* a multiple of any framebuffer compression block size */

/* Returns packed RGBA8. Noise tiles expose a wrong tiling or a flip. Framebuffer compression stores noise raw, so the
 * other tiles are compressible: a constant, a gradient, and opaque black or white. */
SHARED uint get_test_pattern_pixel(uint x, uint y)
{
	uint column = x / TEST_PATTERN_TILE, row = y / TEST_PATTERN_TILE, kind = (column + 2u * row) % 4u;
	uint tile_color = hash_uint(column + hash_uint(row));
	if (kind == 0u)
		return hash_uint(x + hash_uint(y));
	if (kind == 1u)
		return tile_color;
	if (kind == 2u)
		return (tile_color & 0x7f7f7f7fu) + (x % TEST_PATTERN_TILE) * 0x00000101u +
		       (y % TEST_PATTERN_TILE) * 0x01010000u;
	return (tile_color & 1u) == 0u ? 0xff000000u : 0xffffffffu;
}

#endif

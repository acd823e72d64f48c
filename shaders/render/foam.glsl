// Foam appearance: opaque when fresh, cellular once it has decayed.
#include "waves/foam_coverage.glsl"

struct Foam {
	float coverage;  // of the pixel; its mean equals the input coverage at any distance
	float thickness; // 0 for a thin film, 1 for a fresh crest
	float relief;    // of its lumps: positive on top, negative in creases
	vec2 slope;      // of its lumps
};

// Returns (cellular field, its sub-pixel variance, relief).
vec3 sample_foam_texture(vec2 uv, float width_uv)
{
	float lod = log2(width_uv * NOISE_TEXELS), detail_weight = saturate(6.5 - lod);
	vec4 texel = textureLod(noise_textures, vec3(uv, 0.0), lod);
	return vec3(detail_weight * texel.x,
		    mix(1.0, max(texel.y - square(texel.x), 0.0), detail_weight * detail_weight),
		    detail_weight * texel.z);
}

vec2 sample_lump_slope(vec2 uv, float width_uv)
{
	return textureLod(noise_textures, vec3(uv, 1.0), log2(width_uv * NOISE_TEXELS)).zw;
}

// Thresholds a Gaussian field at the level that yields `coverage`, with the logistic function approximating the normal
// CDF. `compression` is the surface's horizontal convergence, which concentrates foam on small crests.
Foam evaluate_foam(float coverage, float compression, vec2 point, Footprint footprint)
{
	const vec2 TILES_M = vec2(19.3, 4.7);
	const float SOFTNESS = 0.14;
	vec2 position = rotate_to_wind_space(point) * vec2(0.6, 1.0);
	float width_m = max(1.1 * footprint.width_m, 0.24 * footprint.length_m);
	vec3 pattern = vec3(0.63, 0.4, 0.7) * (sample_foam_texture(position / TILES_M.x, width_m / TILES_M.x) +
					       sample_foam_texture(position.yx / TILES_M.y, width_m / TILES_M.y));
	float excess = log(coverage / max(1.0 - coverage, 0.01)) + 1.7 * pattern.x + 4.0 * compression - 0.45;
	Foam foam;
	foam.coverage = 1.0 / (1.0 + exp(min(-excess * inversesqrt(pattern.y + SOFTNESS), 30.0)));
	foam.thickness = saturate(0.12 + 0.14 * max(excess, 0.0) + 0.42 * pattern.y + 0.6 * coverage);
	// Only fresh whitewater is thick enough to pile up.
	float lump_weight = smoothstep(0.12, 0.45, coverage);
	foam.relief = lump_weight * pattern.z + 0.4 * pattern.x;
	foam.slope = vec2(0.0);
	if (lump_weight > 0.0) {
		vec2 slope = sample_lump_slope(position / TILES_M.x, width_m / TILES_M.x) +
			     sample_lump_slope(position.yx / TILES_M.y, width_m / TILES_M.y).yx;
		foam.slope = 0.9 * lump_weight * rotate_from_heading(slope, sea.lobes[LOBE_WIND].heading);
	}
	return foam;
}

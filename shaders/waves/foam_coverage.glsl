// Foam coverage is linear in each of its independent factors, so filtering preserves its mean.
#include "waves/noise_textures.glsl"

float compute_whitecap_coverage(vec2 foam)
{
	return foam.x * mix(foam.y, 1.0, sea.foam_base_fraction);
}

float sample_streak_coverage(vec2 point, Footprint footprint)
{
	const vec2 TILE_M = vec2(830.0, 131.0);
	if (sea.streak_coverage == 0.0)
		return 0.0;
	vec2 span = abs(rotate_to_wind_space(footprint.span_m)) / TILE_M, uv = rotate_to_wind_space(point) / TILE_M;
	float lod = log2(max(max(footprint.width_m / TILE_M.y, 0.3 * max(span.x, span.y)) * NOISE_TEXELS, 1e-3));
	// Domain warp, to hide the tile's repetition.
	uv += vec2(0.4, 0.05) * sin(uv.yx * vec2(2.1, 4.7) + 0.9 * uv.xy);
	return min(sea.streak_coverage *
			   mix(1.0, textureLod(noise_textures, vec3(uv, 0.0), floor(lod + 0.5)).w, saturate(6.5 - lod)),
		   0.8);
}

float sample_foam_coverage(Surface surface, vec2 point, Footprint footprint)
{
	float coverage = mix(sample_streak_coverage(point, footprint), 1.0, compute_whitecap_coverage(surface.foam));
	return mix(surface.open_sea_weight * coverage, 1.0, surface.surf_foam);
}

// Reads the meshes' shadow map.
#include "shadow_projection.glsl"

layout(PASS_SET) uniform sampler2D shadow_map;

// How far the highest mesh on the light's path to `position` is above it. Negative if there is none.
float sample_caster_height_m(vec3 position)
{
	vec3 coord = project_to_shadow_map(position);
	return (textureLod(shadow_map, 0.5 + 0.5 * coord.xy, 0.0).r - coord.z) * SHADOW_RANGE_M;
}

float get_shadow_texel_m(vec3 position)
{
	vec2 coord = abs(project_to_shadow_map(position).xy);
	return 2.0 * derived.shadow.warp_m /
	       (float(textureSize(shadow_map, 0).x) * square(1.0 - max(coord.x, coord.y)) + 1e-3);
}

// The fraction of direct light that passes the meshes, interpolated between four texels.
float sample_shadow(vec3 position, vec3 normal)
{
	float offset_m = 0.02 + 1.2 * min(get_shadow_texel_m(position), 1.0);
	vec3 coord = project_to_shadow_map(position + normal * offset_m);
	vec2 size = vec2(textureSize(shadow_map, 0)), texel = (0.5 + 0.5 * coord.xy) * size - 0.5;
	vec2 slope = position.y < 0.0 ? derived.shadow.water_slope : derived.shadow.air_slope;
	float bias_m = offset_m * inversesqrt(1.0 + dot(slope, slope));
	vec4 is_lit =
		step(textureGather(shadow_map, (floor(texel) + 1.0) / size), vec4(coord.z + bias_m / SHADOW_RANGE_M));
	vec2 rows = mix(is_lit.wx, is_lit.zy, fract(texel.x));
	return mix(rows.x, rows.y, fract(texel.y));
}

// Filters a billboard's texture over a fragment.
#include "meshes/fragment_inputs.glsl"

PUSH(Billboard);
layout(PASS_SET) uniform sampler2DArray billboard_texture;

vec4 sample_rotated_grid(vec2 uv, vec2 major, vec2 across, float lod)
{
	vec4 sum = vec4(0.0);
	unrolled_for (int i = 0; i < 4; i++)
		sum += textureLod(
			billboard_texture,
			vec3(uv + major * (0.25 * float(i) - 0.375) + across * vec4(-0.125, 0.375, -0.375, 0.125)[i],
			     0.0),
			lod);
	return 0.25 * sum;
}

// Taps from a level of twice the pixel's resolution are sharper than one from its own level, and as steady. They lie on
// a rotated grid, which is stretched along the pixel's longer side.
vec4 filter_content(vec2 texel, vec2 texels_per_x, vec2 texels_per_y, int max_tap_count)
{
	// Up to this footprint, bilinear filtering leaves out no texel.
	if (max(dot(texels_per_x, texels_per_x), dot(texels_per_y, texels_per_y)) < square(1.25))
		return textureLod(billboard_texture, vec3(texel * push.inverse_texture_size, 0.0), 0.0);
	bool is_x_longer = dot(texels_per_x, texels_per_x) > dot(texels_per_y, texels_per_y);
	vec2 major = is_x_longer ? texels_per_x : texels_per_y, minor = is_x_longer ? texels_per_y : texels_per_x;
	float major_texels = length(major) + 1e-6;
	vec2 across = vec2(-major.y, major.x) / major_texels;
	float minor_texels = abs(dot(minor, across));
	// A whole level, since blending two would double the cost of each tap.
	float lod = clamp(round(log2(max(0.5 * minor_texels, major_texels / float(max_tap_count)))), 0.0,
			  float(GPU_MIP_LEVELS - 1));
	float tap_texels = exp2(lod);
	vec2 inverse_size = push.inverse_texture_size;
	vec3 center = vec3(texel * inverse_size, 0.0);
	if (max_tap_count == 1)
		return textureLod(billboard_texture, center, lod);
	major *= max(1.0 - tap_texels / major_texels, 0.0) * inverse_size;
	across *= max(minor_texels - tap_texels, 0.0) * inverse_size;
	if (max_tap_count == 4 || major_texels <= 4.0 * tap_texels)
		return sample_rotated_grid(center.xy, major, across, lod);
	return 0.5 * (sample_rotated_grid(center.xy - 0.25 * major, 0.5 * major, across, lod) +
		      sample_rotated_grid(center.xy + 0.25 * major, 0.5 * major, across, lod));
}

// Returns sRGB with straight alpha, which includes the opacity and the coverage at the billboard's edges.
vec4 sample_content(int max_tap_count)
{
	vec2 texel = surface.xy * push.content_texels, texels_per_x = dFdx(texel), texels_per_y = dFdy(texel);
	vec2 edge_distance_px =
		min(texel, push.content_texels - texel) / (abs(texels_per_x) + abs(texels_per_y) + 1e-6);
	vec4 content = filter_content(texel, texels_per_x, texels_per_y, max_tap_count);
	return vec4(min(content.rgb / max(content.a, 1e-4), 1.0),
		    content.a * push.opacity * surface.z * saturate(edge_distance_px.x) * saturate(edge_distance_px.y));
}

// Samples the material textures in space, so that meshes and the seafloor need no texture coordinates for them.
#include "uniforms.h"

layout(PASS_SET) uniform sampler2DArray material_textures;

// Fades to `mean` beyond the last mip level.
vec4 sample_material_texture(int layer, vec2 uv, float width_uv, vec4 mean)
{
	float lod = log2(max(width_uv * float(MATERIAL_TEXELS), 1e-3));
	return mix(textureLod(material_textures, vec3(uv, layer), lod), mean, saturate(0.5 * lod - 2.5));
}

const vec4 MEAN_GROWTH = vec4(0.27, 0.19, 0.12, 0.0);

vec3 find_major_axis(vec3 size)
{
	return size.x >= max(size.y, size.z) ? vec3(1.0, 0.0, 0.0)
	       : size.y >= size.z            ? vec3(0.0, 1.0, 0.0)
					     : vec3(0.0, 0.0, 1.0);
}

// Samples the plane that is normal to the unit `axis`, and adds its slope to `gradient`.
vec4 sample_plane(int layer, vec3 coord, vec3 axis, float weight, float width, inout vec3 gradient)
{
	vec4 texel = weight * sample_material_texture(layer, vec2(dot(coord, axis.yzx), dot(coord, axis.zxy)), width,
						      layer == TEXTURE_GROWTH ? MEAN_GROWTH : vec4(0.0));
	gradient += texel.y * axis.yzx + texel.z * axis.zxy;
	return texel;
}

// Blends the two planes that face `normal` most, or takes the first alone without HAS_FINE_DETAIL. `coord` and `width`
// are in tiles. `gradient` is a relief layer's slope, in the same space.
vec4 sample_triplanar(int layer, vec3 coord, vec3 normal, float width, out vec3 gradient)
{
	vec3 size = abs(normal), major_axis = find_major_axis(size),
	     minor_axis = find_major_axis(size - 2.0 * major_axis);
	float minor_weight =
		HAS_FINE_DETAIL ? max(dot(size, minor_axis) / (dot(size, major_axis) + 1e-9) - 0.85, 0.0) : 0.0;
	minor_weight /= minor_weight + 0.15;
	gradient = vec3(0.0);
	vec4 sum = sample_plane(layer, coord, major_axis, 1.0 - minor_weight, width, gradient);
	if (minor_weight > 0.0)
		sum += sample_plane(layer, coord, minor_axis, minor_weight, width, gradient);
	return sum;
}

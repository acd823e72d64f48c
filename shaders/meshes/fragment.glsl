// Samples a mesh at a fragment. The including shader declares material_textures.
#include "fragment_inputs.glsl"

MeshSample get_fragment_sample(bool is_mirrored)
{
	vec2 uv_per_x = dFdx(surface.xy), uv_per_y = dFdy(surface.xy);
	MeshSample point = MeshSample(color.rgb, color.a, normalize(normal + 1e-9), 0.0, material);
	if (gl_FrontFacing == is_mirrored)
		point.normal = -point.normal;
	if (material == MATERIAL_SKIN) {
		vec4 skin = textureGrad(material_textures, vec3(surface.xy, TEXTURE_SKINS), uv_per_x, uv_per_y);
		point.albedo *= skin.rgb;
		point.mirror_weight = skin.a;
	} else if (material == MATERIAL_PLAIN) {
		point.mirror_weight = surface.x;
	}
	return point;
}

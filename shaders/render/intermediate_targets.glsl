// Inputs of post-processing: sRGB with premultiplied alpha.
#include "frame.glsl"

layout(PASS_SET) uniform sampler2D primary_target;
layout(PASS_SET) uniform sampler2D secondary_target;
layout(PASS_SET) uniform sampler2D defocus_target; // approximately linear

// The scenes of a cross-fade swap resolutions at its midpoint, so by then the primary is as blurred as the secondary.
vec4 sample_fading_primary(vec2 uv)
{
	vec2 offset = 0.9 * saturate(5.0 * frame.secondary_weight - 1.5) * derived.inverse_resolution;
	if (offset.x == 0.0)
		return textureLod(primary_target, uv, 0.0);
	vec4 sum = vec4(0.0);
	unrolled_for (int i = 0; i < 4; i++)
		sum += textureLod(primary_target, uv + offset * vec2(2 * (i & 1) - 1, (i & 2) - 1), 0.0);
	return 0.25 * sum;
}

vec4 sample_intermediate_color(vec2 uv)
{
	return frame.secondary_weight > 0.0
		       ? mix(sample_fading_primary(uv), textureLod(secondary_target, uv, 0.0), frame.secondary_weight)
		       : textureLod(primary_target, uv, 0.0);
}

float get_defocus_radius_texels()
{
	ivec2 size = textureSize(defocus_target, 0);
	return frame.defocus * DEFOCUS_RADIUS * float(min(size.x, size.y));
}

#version 460
#extension GL_GOOGLE_include_directive : require

// Evaluates the production optics functions at full precision, which a half-float image cannot represent.
#include "meshes/refraction.h"
#include "waves/sea.glsl"

layout(constant_id = 0) const int IS_SLOPE_PROBE = 0;
layout(local_size_x = 1) in;
BUFFER(std430, restrict, vec4[], cases);

void main()
{
	uint index = gl_WorkGroupID.x;
	if (IS_SLOPE_PROBE != 0) {
		// Each case has two rows: the slopes, then the stretch.
		cases[2u * index].zw = compute_displaced_slope(Surface(cases[2u * index].xy, cases[2u * index + 1u].xyz,
								       vec2(0.0), 0.0, 0.0, vec2(0.0), 1.0, 0.0));
		return;
	}
	vec4 inputs = cases[index];
	cases[index].w = inputs.z > 0.0 ? solve_refraction_offset_m(inputs.x, inputs.y, inputs.z)
					: compute_fresnel_reflectance(inputs.x, inputs.y);
}

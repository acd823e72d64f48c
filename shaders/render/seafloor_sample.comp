#version 460
#extension GL_GOOGLE_include_directive : require

// Samples a seafloor field on a grid, unfiltered.
#include "uniforms.h"

#include "seafloor_fields.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
BUFFER(std430, writeonly, float[], values);
PUSH(SamplePush);

void main()
{
	ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
	if (cell.x < push.samples && cell.y < push.samples)
		values[cell.y * push.samples + cell.x] = sample_seafloor_field(
			push.field, ((vec2(cell) + 0.5) / float(push.samples) - 0.5) * push.extent_m, 0.0);
}

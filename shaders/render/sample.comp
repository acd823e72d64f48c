#version 460
#extension GL_GOOGLE_include_directive : require

// Samples a sea field on a grid, unfiltered.
#include "frame.glsl"
#include "shore/sea.glsl"

#include "waves/foam_coverage.glsl"

#include "fields.def"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
BUFFER(std430, writeonly, float[], values);
PUSH(SamplePush);

float sample_sea_field(vec2 point)
{
	vec3 displacement = sample_sea_displacement(point, 0.0);
	Surf surf = evaluate_surf(point, 0.0);
	Surface surface = sample_sea_surface(point, Footprint(vec2(0.0), 0.0, 0.0), 1.0, sea.layer_count, 1, surf);
	switch (push.field) {
	case FIELD_HEIGHT:
		return max(displacement.y, -surf.sand_depth_m);
	case FIELD_WATER_DEPTH:
		return HAS_SHORE ? -compute_ground_height_m(shore.coast, surf.point) : sea.depth_m;
	case FIELD_WETNESS:
		return surf.thickness_m > 0.0 ? 1.0 : surf.wetness;
	case FIELD_DISPLACEMENT_X:
		return displacement.x;
	case FIELD_DISPLACEMENT_Z:
		return displacement.z;
	case FIELD_SLOPE_X:
		return surface.slopes.x;
	case FIELD_SLOPE_Z:
		return surface.slopes.y;
	case FIELD_JACOBIAN:
		return compute_jacobian(surface);
	default:
		return sample_foam_coverage(surface, point, Footprint(vec2(0.0), 0.0, 0.0));
	}
}

void main()
{
	ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
	if (cell.x < push.samples && cell.y < push.samples)
		values[cell.y * push.samples + cell.x] =
			sample_sea_field(((vec2(cell) + 0.5) / float(push.samples) - 0.5) * push.extent_m);
}

#version 460
#extension GL_GOOGLE_include_directive : require

// Seafloor diagnostic views: maps centred on the origin, with north up.
#include "seafloor_fields.glsl"

#include "frame.glsl"

#include "colormap.glsl"

layout(constant_id = 0) const int VARIANT = 0;
layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D target;

// Side-scan sonar towed north, beyond the map's west edge: Lambert's law, shadows and Rayleigh speckle.
float simulate_sonar(vec2 point, float west_m, float width_m, ivec2 pixel)
{
	float height_m = sample_seafloor_top_m(point, width_m);
	vec2 slope = (vec2(sample_seafloor_top_m(point + vec2(0.05, 0.0), width_m),
			   sample_seafloor_top_m(point + vec2(0.0, 0.05), width_m)) -
		      height_m) /
		     0.05;
	float grazing_slope = (12.0 - height_m) / (point.x - west_m + 15.0), visibility = 1.0;
	for (float offset_m = 0.06; offset_m < 12.0; offset_m *= 1.12)
		visibility *= step(sample_seafloor_top_m(point - vec2(offset_m, 0.0), width_m),
				   height_m + 0.005 + grazing_slope * offset_m);
	float lambert_term =
		max(dot(normalize(vec3(-slope.x, 1.0, -slope.y)), normalize(vec3(-1.0, grazing_slope, 0.0))), 0.0) *
		sqrt(1.0 + grazing_slope * grazing_slope) / grazing_slope;
	float speckle = sqrt(-log(max(hash_to_unit_float(uint(pixel.x) + hash_uint(uint(pixel.y))), 1e-6)));
	return (0.02 + visibility * lambert_term) * sample_seafloor(SEAFLOOR_MATERIAL, point, width_m).x * speckle;
}

void main()
{
	ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
	if (pixel.x >= frame.width || pixel.y >= frame.height)
		return;
	float width_m = SEAFLOOR_MAP_EXTENT_M / float(frame.height);
	vec2 point = (vec2(pixel) + 0.5 - 0.5 * vec2(frame.width, frame.height)) * width_m;
	const int FIELDS[4] = int[](FIELD_FLOOR_HEIGHT, FIELD_FLOOR_ZONE, FIELD_FLOOR_PROTECTION, FIELD_FLOOR_ALBEDO);
	float value = frame.view == VIEW_SONAR
			      ? simulate_sonar(point, -0.5 * float(frame.width) * width_m, width_m, pixel)
			      : sample_seafloor_field(FIELDS[frame.view - VIEW_FLOOR_HEIGHT], point, width_m);
	imageStore(target, pixel, vec4(encode_diagnostic_value(value, VARIANT), 1.0));
}

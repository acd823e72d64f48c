#version 460
#extension GL_GOOGLE_include_directive : require

// Cloud shadow map: key light transmittance over one weather map tile.
#include "cloud_shape.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D shadow;

float compute_cloud_transmittance(vec2 origin_tiles)
{
	const int STEP_COUNT = 12;
	vec2 sea_m = ((vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(shadow)) - origin_tiles) * WEATHER_TILE_M;
	vec3 light_step = sky.key.direction / max(sky.key.direction.y, 0.15);
	float step_m = 0.8 * sky.cloud_thickness_m / float(STEP_COUNT), optical_depth = 0.0;
	for (int i = 0; i < STEP_COUNT; i++) {
		float height_m = sky.cloud_base_m + (float(i) + 0.7) * step_m;
		vec3 position = vec3(sea_m + light_step.xz * height_m, height_m).xzy;
		optical_depth += compute_cloud_extinction_per_m(
					 estimate_cloud_distance_m(position, sample_weather_map(position), 1, false),
					 1.0, 30.0) *
				 step_m;
	}
	// Scaled down because thin cloud scatters mostly forwards.
	return exp(-0.4 * optical_depth);
}

void main()
{
	// Cross-fades the two seeds' shadows, which varies the light less than morphing the clouds would.
	secondary_weight = 0.0;
	float transmittance = sky.shadow_blur < 1.0 ? compute_cloud_transmittance(sky.cloud_origin_tiles) : 0.0;
	if (sky.secondary_weight > 0.0 && sky.shadow_blur < 1.0)
		transmittance = mix(transmittance, compute_cloud_transmittance(sky.secondary_origin_tiles),
				    sky.secondary_weight);
	imageStore(shadow, ivec2(gl_GlobalInvocationID.xy),
		   vec4(blur_cloud_shadow(transmittance * (1.0 - sky.overcast) * (1.0 - sky.overcast * sky.overcast))));
}

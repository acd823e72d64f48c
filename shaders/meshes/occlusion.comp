#version 460
#extension GL_GOOGLE_include_directive : require

// At reduced resolution, the direct and the ambient light that reach the meshes and the seafloor past other meshes.
// Each texel of a 4 x 4 block takes different samples. Writes (direct, ambient, depth).
#include "render/frame.glsl"
#include "render/gbuffer.glsl"

#include "shadow.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D occlusion;
layout(PASS_SET) uniform sampler2D gbuffer_depth;
layout(PASS_SET) uniform usampler2D gbuffer_surface;

const int SAMPLE_COUNT = 4;

vec3 reconstruct_position(vec2 uv, float depth)
{
	return get_eye_position() + normalize(compute_image_plane_point(uv)) * convert_depth_to_distance_m(depth);
}

// From the depths around the pixel. What is far in front does not occlude.
float estimate_contact_occlusion(vec3 position, vec3 normal, vec2 uv, vec2 disc_point)
{
	const float RADIUS_M = 0.5;
	float radius = min(RADIUS_M / distance(position, get_eye_position()), 0.2);
	uv += 0.5 * disc_point * length(disc_point) * radius / frame.camera.half_extent;
	uv = (floor(uv / derived.inverse_resolution) + 0.5) * derived.inverse_resolution;
	vec3 offset_m = reconstruct_position(uv, textureLod(gbuffer_depth, uv, 0.0).r) - position;
	float distance_m = length(offset_m) + 0.01;
	return saturate(1.3 * dot(offset_m, normal) / distance_m - 0.25) * saturate(2.0 - distance_m / RADIUS_M);
}

void main()
{
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(occlusion);
	if (any(greaterThanEqual(texel, size)))
		return;
	ivec2 pixel = ivec2((vec2(texel) + 0.5) / vec2(size) * vec2(frame.width, frame.height));
	float depth = texelFetch(gbuffer_depth, pixel, 0).r;
	uint encoded = texelFetch(gbuffer_surface, pixel, 0).r;
	if (depth == 0.0 || decode_material(encoded) == MATERIAL_WATER) {
		imageStore(occlusion, texel, vec4(1.0, 1.0, depth, 0.0));
		return;
	}
	vec2 uv = (vec2(pixel) + 0.5) * derived.inverse_resolution;
	vec3 position = reconstruct_position(uv, depth), normal = decode_normal(encoded);
	float bias_m = 0.03 + 1.5 * min(get_shadow_texel_m(position), 0.5), jitter = get_bayer_jitter(texel);
	vec3 probe = position + normal * bias_m;
	// Waves spread the sun's light over a few degrees, so a shadow blurs with the distance from its caster.
	float penumbra_m = 0.5 * bias_m + 0.035 * clamp(sample_caster_height_m(probe), 0.6, 12.0);
	vec3 sums = vec3(0.0);
	unrolled_for (int i = 0; i < SAMPLE_COUNT; i++) {
		float fraction = (float(i) + jitter) / float(SAMPLE_COUNT);
		float angle_rad = TAU * fract(0.381966 * float(i) + get_bayer_jitter(texel.yx)) - PI;
		vec2 disc_point = sqrt(fraction) * vec2(cos(angle_rad), sin(angle_rad));
		float sky_radius_m = 0.15 + 3.0 * fraction * fraction;
		sums += vec3(
			step(bias_m + penumbra_m,
			     sample_caster_height_m(probe + vec3(penumbra_m * disc_point, 0.0).xzy)),
			saturate(sample_caster_height_m(probe + vec3(sky_radius_m * normalize(disc_point), 0.0).xzy) /
					 sky_radius_m -
				 0.6),
			estimate_contact_occlusion(position, normal, uv, disc_point));
	}
	sums /= float(SAMPLE_COUNT);
	imageStore(occlusion, texel, vec4(1.0 - sums.x, (1.0 - 0.8 * sums.y) * square(1.0 - sums.z), depth, 0.0));
}

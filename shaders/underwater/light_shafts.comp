#version 460
#extension GL_GOOGLE_include_directive : require

// Light shafts at reduced resolution: the mean caustic gain along each ray, weighted by contribution to the pixel.
#include "render/frame.glsl"
#include "shore/sea.glsl"
#include "sky/sky.glsl"
#include "waves/noise_textures.glsl"

#include "irradiance.glsl"
#include "meshes/shadow.glsl"

layout(constant_id = 0) const int VARIANT = 22;
const int STEP_COUNT = VARIANT & ~SHAFTS_HAVE_SHADOWS;
layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform sampler2D gbuffer_depth;
layout(PASS_SET) uniform writeonly image2D light_shafts;

void main()
{
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
	if (any(greaterThanEqual(texel, imageSize(light_shafts))))
		return;
	vec2 uv = (vec2(texel) + 0.5) / vec2(imageSize(light_shafts));
	vec3 ray = normalize(compute_image_plane_point(uv)),
	     eye = vec3(frame.camera.position.x, min(derived.eye_height_m, -0.05), frame.camera.position.z);
	float max_distance_m = min(-eye.y / max(ray.y, 1e-6), 85.0);
	max_distance_m = min(max_distance_m, convert_depth_to_distance_m(textureLod(gbuffer_depth, uv, 0.0).r));

	// Importance-samples the transmittance: steps lengthen with attenuation, so all have equal weight.
	float attenuation_per_m = frame.water.extinction_per_m.g + 0.06,
	      total_opacity = 1.0 - exp(-attenuation_per_m * max_distance_m), sum = 0.0;
	rolled_for (int i = 0; i < STEP_COUNT; i++) {
		float ray_distance_m =
			-log(1.0 - total_opacity * (float(i) + get_bayer_jitter(texel)) / float(STEP_COUNT)) /
			attenuation_per_m;
		vec3 position = eye + ray * ray_distance_m;
		vec2 entry = compute_light_entry_point(position);
		float lod = get_caustic_lod(0.026 + 0.008 * ray_distance_m), depth_m = -position.y;
		TilingBands bands = compute_tiling_bands(CAUSTIC_LAYER, entry);
		// Thin shafts near the surface give way to wider ones.
		float slice = 0.9 + 0.1 * depth_m + get_bayer_jitter(texel.yx);
		vec3 gains = textureLod(caustics, vec3(bands.uv, 0.0), floor(lod + get_bayer_jitter(texel.yx))).rgb;
		float caustic_gain = slice < 1.0 ? gains.r : slice < 2.0 ? gains.g : gains.b;
		// Clouds of turbidity drift past, and break each shaft along its length.
		float turbidity =
			textureLod(noise_textures,
				   vec3(0.011 * (entry + 0.35 * depth_m) - frame.particle_drift_phase, 1.0), 0.0)
				.x;
		// Bands fade to the mean at their borders instead of blending, which saves a texture read.
		float contrast = 3.4 * saturate(0.55 + 0.45 * turbidity) * (1.0 - 2.0 * bands.secondary_weight) *
				 compute_caustic_contrast(1.2 + 1.1 * depth_m, lod) * saturate(depth_m);
		bool is_shadowed = (VARIANT & SHAFTS_HAVE_SHADOWS) != 0 && sample_caster_height_m(position) > 0.1;
		sum += is_shadowed ? 0.0 : 1.0 + 0.2 * turbidity + contrast * (caustic_gain - 1.0);
	}
	imageStore(light_shafts, texel, vec4(max(sum / float(STEP_COUNT), 0.0)));
}

// Events in front of the sun or the moon.

// The fraction of the light's disc that no animal or wave hides from the lens.
float compute_event_light_visibility()
{
	const float MAX_DISTANCE_M = 300.0;
	vec4 clip = project_to_clip_space(light.direction);
	if (any(greaterThanEqual(abs(clip.xy), clip.ww)))
		return 1.0;
	float coverage = 0.0;
	unrolled_for (int i = 0; i < 4; i++) {
		vec2 offset = 0.005 * vec2(2 * (i & 1) - 1, (i & 2) - 1) / frame.camera.half_extent;
		float depth = textureLod(gbuffer_depth, 0.5 + 0.5 * (clip.xy / clip.w + offset), 0.0).r;
		coverage += 0.25 * float(convert_depth_to_distance_m(depth) < MAX_DISTANCE_M);
	}
	return 1.0 - frame.events.weight * coverage;
}

// Large drops scatter much of the light through small angles, so a splash glows against a low sun.
vec3 compute_backlit_spray_radiance(vec3 ray, float transmittance)
{
	return (1.0 - transmittance) * (0.15 + 0.85 * sqrt(transmittance)) *
	       evaluate_henyey_greenstein(dot(ray, light.direction), 0.72) * light.direct_irradiance *
	       derived.cloud_transmittance * 0.6;
}

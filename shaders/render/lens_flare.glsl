// Light that the lens scatters.

// Relative to its mean: the six spikes of the aperture's diffraction, and finer streaks from dust.
float evaluate_flare_pattern(vec3 offset)
{
	float turns = compute_bearing_turns(vec2(dot(offset, frame.camera.right), dot(offset, frame.camera.up)));
	vec3 waves = sin(TAU * fract(turns * vec3(6.0, 17.0, 29.0) + 0.1) - PI);
	return 0.72 + square(square(square(0.5 + 0.5 * waves.x))) * 1.4 + 0.16 * waves.y * waves.z;
}

// From the sun or moon, and from the glints.
vec3 compute_lens_flare(vec3 ray, ivec2 pixel)
{
	vec3 offset = ray - light.direction;
	float angle_squared = dot(offset, offset), inverse_angle = inversesqrt(angle_squared + 1e-4);
	float intensity = inverse_angle * inverse_angle * (inverse_angle + 5.0 * saturate(1.0 - angle_squared));
	if (angle_squared < 0.05)
		intensity *= mix(1.0, evaluate_flare_pattern(offset),
				 0.07 * (1.0 - 20.0 * angle_squared) * saturate(2e3 * angle_squared));
	vec3 flare = intensity * derived.glare;
	if (HAS_EVENTS)
		flare *= compute_event_light_visibility();
	// A selection, since a branch would delay the read.
	if ((VARIANT & SHADE_BLOOM) != 0)
		flare += derived.bloom_gain *
			 mix(vec3(0.0),
			     textureLod(bloom_or_lens_heights, (vec2(pixel) + 0.5) * derived.inverse_resolution, 0.0)
				     .rgb,
			     bvec3(frame.has_glitter != 0u));
	return flare;
}

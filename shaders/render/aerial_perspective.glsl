// The air between the eye and a point: what it transmits, and the light that it scatters towards the eye.

// `density` is relative to the mean, and `height_m` is the point's.
vec3 compute_air_transmittance(float distance_m, float height_m, float density)
{
	vec3 transmittance = compute_transmittance(derived.atmosphere_extinction_per_m, distance_m * density);
	// Surf fills the lowest air with salt haze.
	if (HAS_SHORE)
		transmittance *= exp(-shore.haze_optical_depth * distance_m /
				     ((distance_m + 350.0) * (1.0 + max(derived.eye_height_m + height_m, 0.0) / 40.0)));
	return transmittance;
}

// The horizon's colour holds only for level rays. Towards the nadir, the air scatters light from the whole sky.
vec3 compute_airlight(vec3 ray)
{
	vec3 horizon = sample_environment_map(vec2(compute_bearing_turns(ray.xz), 0.0), min(-60.0 * ray.y, 5.0));
	return mix(light.ambient / PI, horizon, square(square(dot(ray.xz, ray.xz))));
}

// What the water scatters of the billboards' light, and what its ripples mirror beyond the reflected layer's image.
vec3 compute_billboard_light_on_water(vec3 position, vec3 ray, vec2 slope, float slope_variance)
{
	vec3 sum = vec3(0.0);
	rolled_for (int i = 0; i < frame.billboard_lamp_count; i++) {
		BillboardLamp lamp = frame.billboard_lamps[i];
		vec3 to_lamp = lamp.position - position;
		float squared_distance = dot(to_lamp, to_lamp) + 0.5;
		float cosine = saturate(dot(convert_slope_to_normal(slope), to_lamp) * inversesqrt(squared_distance));
		// The glitter comes from the part of its width that is straight ahead, and is spread over all of it.
		vec2 across = vec2(-ray.z, ray.x);
		float half_width_m = dot(lamp.right.xz, across);
		vec3 to_nearest = to_lamp - lamp.right * clamp(dot(to_lamp.xz, across) * half_width_m /
								       (square(half_width_m) + 1e-6),
							       -1.0, 1.0);
		float path_width_m = 2.5 * sqrt(slope_variance + 1e-3) *
				     (abs(to_lamp.y) + max(-ray.y, 0.0) * sqrt(squared_distance));
		float glitter = path_width_m / (path_width_m + 2.0 * abs(half_width_m) + 1e-3) * squared_distance *
				compute_mirrored_density(to_nearest, ray, slope, slope_variance, 0.01 * lamp.area_m2);
		sum += compute_billboard_irradiance(lamp, to_lamp) *
		       (glitter +
			2.0 * cosine * (frame.water.deep_reflectance_per_sr + derived.bubble_scattering_per_sr));
	}
	return sum;
}

// Extinction and inscattering along underwater view rays.

// Downwelling light decays exponentially with depth, so the inscattering integral has a closed form and no banding.
// `downwelling` is its transmittance at the ray origin, and `light_shafts` is the mean caustic gain along the ray.
vec3 apply_water_scattering(vec3 background, vec3 ray, vec3 downwelling, float distance_m, float light_shafts)
{
	Water water = frame.water;
	float backscatter_gain = exp(0.75 * (1.0 + ray.y));
	float forward_scatter = 0.2 * water.scatter_per_m *
				evaluate_henyey_greenstein(dot(ray, derived.underwater_light_direction), 0.78);
	// A bright seafloor lights the water from below.
	vec3 inscatter = derived.backscatter_per_m * backscatter_gain *
				 (get_underwater_sky_irradiance() +
				  derived.underwater_irradiance * mix(1.0, light_shafts, 0.6)) +
			 0.3 * water.scatter_per_m * derived.distant_seafloor_radiance +
			 forward_scatter * light_shafts * derived.underwater_irradiance;
	vec3 attenuation_per_m = water.extinction_per_m - water.diffuse_attenuation_per_m * ray.y;
	return background * compute_transmittance(water.extinction_per_m, distance_m) +
	       inscatter * downwelling * (1.0 - compute_transmittance(attenuation_per_m, distance_m)) /
		       attenuation_per_m;
}

float compute_seafloor_distance_m(float depth_m, vec3 ray)
{
	return ray.y < -1e-4 ? min(max(get_local_depth_m() - depth_m, 0.0) / -ray.y, 1e4) : 1e4;
}

// The radiance that the underside of the surface reflects.
vec3 compute_upwelling_radiance(vec3 ray)
{
	ray.y = -max(abs(ray.y), 1e-3);
	return apply_water_scattering(derived.distant_seafloor_radiance, ray, vec3(1.0),
				      frame.seafloor_albedo > 0.0 ? get_local_depth_m() / -ray.y : 1e4, 1.0);
}

// Adds the suspended particles in front of `radiance`, and the camera's response to the light under water.
vec3 apply_underwater_camera(vec3 radiance, float optical_depth)
{
	vec3 particle_radiance = 0.085 * (derived.underwater_irradiance + get_underwater_sky_irradiance()) *
				 derived.downwelling_transmittance * vec3(0.3, 0.9, 0.9);
	radiance = (radiance + optical_depth * particle_radiance) * derived.underwater_white_balance;
	// Sensor crosstalk: the red filter passes some of the remaining cyan.
	return radiance + vec3(0.1 * radiance.g, 0.0, 0.0);
}

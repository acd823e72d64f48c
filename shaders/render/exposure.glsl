// Adapts the incident-light meter to views of water, and writes the exposure to `derived`.

float get_camera_depth_m()
{
	return clamp(-frame.camera.position.y, 0.0, get_local_depth_m());
}

// The depth that light has at `depth_m`. It levels off at 55 m, so that a deep seafloor is still lit.
float compute_lit_depth_m(float depth_m)
{
	return depth_m < 30.0 ? depth_m : 55.0 - 25.0 * exp((30.0 - depth_m) / 25.0);
}

vec3 compute_camera_downwelling()
{
	return exp(-compute_lit_depth_m(get_camera_depth_m()) * frame.water.diffuse_attenuation_per_m);
}

// Uses the mean cloud cover, so that a passing cloud does not change the exposure.
vec3 estimate_surface_irradiance()
{
	return light.ambient + light.direct_irradiance * (1.0 - sky.cloud_cover) * max(light.direction.y, 0.0);
}

// Per unit of downwelling irradiance at the camera.
vec3 estimate_seafloor_reflectance_per_sr()
{
	return frame.seafloor_albedo / PI *
	       exp(-2.0 * (get_local_depth_m() - get_camera_depth_m()) * frame.water.diffuse_attenuation_per_m);
}

// Haze and fog count only in part, since they should look light.
vec3 estimate_nadir_radiance()
{
	float height_m = max(frame.camera.position.y, 0.0);
	vec3 irradiance = estimate_surface_irradiance();
	vec3 water = irradiance * (frame.water.deep_reflectance_per_sr + estimate_seafloor_reflectance_per_sr()) +
		     0.02 / PI * light.ambient;
	return mix(0.2 / PI * light.ambient, 0.7 * water, exp(-height_m * compute_mean_extinction_per_m(height_m)));
}

vec3 estimate_underwater_radiance()
{
	// Only part of the depth counts, so that deeper water still looks darker.
	float depth_m = compute_lit_depth_m(get_camera_depth_m());
	vec3 downwelling = exp(-0.55 * depth_m * frame.water.diffuse_attenuation_per_m);
	vec3 snell_window = 0.1 * smoothstep(0.3, 0.9, frame.camera.forward.y) * light.ambient *
			    exp(-depth_m * frame.water.scatter_per_m);
	return downwelling *
	       (snell_window + estimate_surface_irradiance() * (3.0 * frame.water.deep_reflectance_per_sr +
								estimate_seafloor_reflectance_per_sr()));
}

// The gain that lifts `exposed_radiance` to a minimum display level. Night stays darker than day.
float compute_minimum_level_gain(vec3 exposed_radiance)
{
	const float MIN_EXPOSED_RADIANCE = 0.07, MAX_GAIN = 64.0;
	float lux = max(compute_luminance(estimate_surface_irradiance()) / sky.lux_scale, 1e-6);
	float min_radiance = MIN_EXPOSED_RADIANCE * mix(0.5, 1.0, smoothstep(-4.0, 8.0, log2(lux)));
	return clamp(min_radiance / max(compute_luminance(exposed_radiance), 1e-9), 1.0, MAX_GAIN);
}

// The meter suits a view with sky in it. Water alone can be far darker, as under a low sun. Returns the exposure.
float update_exposure()
{
	// Like a diving camera, exposure and white balance partly compensate for attenuation and the loss of red.
	vec3 downwelling = compute_camera_downwelling();
	float brightness = max(dot(downwelling, vec3(0.15, 0.55, 0.3)), 1e-4);
	float exposure = light.exposure * pow(brightness, -0.7);
	Camera camera = frame.camera;
	float underwater_weight = smoothstep(0.3, 2.0, -camera.position.y);
	float nadir_weight = smoothstep(0.0, 0.3, -camera.forward.y - camera.up.y * camera.half_extent.y);
	float underwater_gain = compute_minimum_level_gain(exposure * estimate_underwater_radiance());
	float gain = pow(compute_minimum_level_gain(exposure * estimate_nadir_radiance()),
			 nadir_weight * (1.0 - underwater_weight)) *
		     pow(underwater_gain, underwater_weight);
	// At the waterline, underwater pixels get their own gain, as through a graduated filter.
	derived.underwater_white_balance = max(underwater_gain / gain, 1.0) *
					   mix(vec3(1.35, 1.0, 0.95), vec3(1.55, 1.0, 0.95), underwater_weight) *
					   pow(clamp(brightness / max(downwelling, 1e-9), 0.3, 8.0), vec3(0.68));

	// At ISO 100 a sensor saturates at 1.2 * 2^EV cd/m^2.
	float ev100 = -log2(1.2 * sky.lux_scale * exposure * gain);
	derived.metered_ev100 = ev100;
	exposure = frame.exposure.gain * exp2(-mix(ev100, frame.exposure.locked_ev100, frame.exposure.lock_weight)) /
		   (1.2 * sky.lux_scale);
	derived.exposure = exposure;
	return exposure;
}

// The air below the clouds: volumetric shadows, rain curtains and haze banks.

// Transmittance of the key light to a position, from the clouds' outlines alone. They are blurred for samples
// `step_m` apart.
float estimate_light_visibility(vec3 position, float step_m)
{
	vec3 light_step = sky.key.direction / max(sky.key.direction.y, 0.025);
	float visibility = 1.0, softness = min(0.04 + step_m / 4000.0 + 0.3 * compute_low_elevation_weight(), 0.6);
	unrolled_for (int i = 0; i < 2; i++) {
		float fraction = 0.06 + 0.2 * float(i);
		float rise_m = sky.cloud_base_m + fraction * sky.cloud_thickness_m - position.y;
		float top = compute_top_fraction(sample_weather_map(position + light_step * max(rise_m, 0.0)));
		visibility *= 1.0 - smoothstep(-softness, softness, top - fraction) * saturate(1.0 + rise_m / 300.0);
	}
	return visibility;
}

// The fraction of the airlight along a ray that comes from shadowed air.
float compute_shadowed_fraction(vec3 direction, MarchState cumulus)
{
	const int STEP_COUNT = 24;
	float end_m =
		min(compute_shell_path_m(sky.eye_height_m, direction.y, sky.cloud_base_m + 0.3 * sky.cloud_thickness_m),
		    70000.0);
	float extinction_per_m = compute_path_extinction_per_m(end_m * abs(direction.y)).g;
	// Each sample stands for an equal share of the airlight.
	float opacity = 1.0 - exp(-min(extinction_per_m * end_m, 4.0)), sum = 0.0;
	rolled_for (int i = 0; i < STEP_COUNT; i++) {
		float transmittance = 1.0 - opacity * (float(i) + 0.5) / float(STEP_COUNT);
		float distance_m = -log(transmittance) / extinction_per_m;
		float step_m = opacity / (float(STEP_COUNT) * transmittance * extinction_per_m);
		sum += (1.0 - estimate_light_visibility(compute_cloud_position(direction, distance_m), step_m)) *
		       (1.0 - cumulus.opacity * smoothstep(0.9, 1.1, distance_m / max(cumulus.distance_m, 1.0)));
	}
	return opacity * sum / float(STEP_COUNT);
}

// Returns the radiance that cloud shadows take from the clear sky's airlight.
vec3 compute_shadowed_airlight(vec3 direction, vec3 clear_radiance, MarchState cumulus)
{
	// The skylight that is left is bluer.
	float luminance = compute_luminance(clear_radiance);
	vec3 direct_radiance =
		clear_radiance * vec3(1.06, 1.0, 0.88) *
		(0.35 + 0.55 * luminance / (luminance + compute_luminance(sample_skylight(direction)) + 1e-6));
	return direct_radiance * compute_shadowed_fraction(direction, cumulus) * sky.key_directionality *
	       (1.0 - 0.6 * sky.overcast) * (1.0 - 0.7 * compute_sun_clearance_weight(direction));
}

// Returns the opacity of the heavier rain under thick clouds, as seen through the uniform rain.
float compute_rain_curtain_opacity(vec3 direction)
{
	const int STEP_COUNT = 14;
	const float FIRST_M = 700.0, STEP_RATIO = 1.28;
	float opacity = 0.0, transmittance = 1.0, distance_m = FIRST_M;
	rolled_for (int i = 0; i < STEP_COUNT; i++, distance_m *= STEP_RATIO) {
		vec3 position = compute_cloud_position(direction, distance_m);
		float height = position.y / sky.cloud_base_m;
		// The wind tilts the shafts.
		vec2 uv = (position.xz + 0.3 * position.y) / WEATHER_TILE_M;
		float density =
			smoothstep(0.2, 1.3, sample_weather_map(position).coverage - max(sky.cloud_threshold, 0.0)) *
			saturate(0.7 + 0.35 * textureLod(weather_map, 5.0 * uv, 0.0).y) *
			(1.0 - smoothstep(0.8, 1.4, height));
		float step_opacity = 1.0 - exp(-4.0 * sky.rain_per_m * density * distance_m * (STEP_RATIO - 1.0));
		opacity += transmittance * step_opacity * exp(-0.3 * (sky.rain_per_m + sky.haze_per_m) * distance_m);
		transmittance *= 1.0 - step_opacity;
	}
	return opacity;
}

// Banks of haze far away, whose uneven tops rise a degree or two above the horizon. They are thick enough to shadow
// themselves, so they are darker and bluer than the clear air.
vec4 shade_haze_banks(vec3 direction, vec3 clear_radiance)
{
	float optical_depth = 0.0;
	unrolled_for (int i = 1; i <= 3; i++) {
		float distance_m = 22000.0 * float(i);
		vec2 fields = sample_regional_fields(direction, distance_m, vec2(4e5));
		float top_m = (350.0 + 200.0 * float(i)) * exp(0.45 * fields.y);
		float height = compute_cloud_position(direction, distance_m).y / top_m;
		optical_depth += 0.36 * exp(fields.x - min(height * height, 30.0));
	}
	float opacity = (1.0 - exp(-optical_depth)) * saturate(5.0 * (sky.cloud_cover + sky.cirrus)) *
			(1.0 - 0.7 * sky.overcast) * exp(-8000.0 * (sky.rain_per_m + sky.mist_per_m)) *
			(1.0 - 0.9 * compute_sun_clearance_weight(direction));
	vec3 skylight = sample_skylight(direction);
	skylight = mix(skylight, vec3(compute_luminance(skylight)), 0.85 * compute_low_elevation_weight());
	skylight *= min(0.8 * compute_luminance(clear_radiance) / max(compute_luminance(skylight), 1e-6), 2.0);
	return vec4(opacity * (0.35 * clear_radiance + 0.5 * skylight), 1.0 - opacity);
}

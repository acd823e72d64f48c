// The light on a cloud, and the air between it and the camera.
layout(FRAME_SET(SKY_VIEW_LUT)) uniform sampler2D sky_view_lut;

// A cloud is (inscattered radiance, transmittance).
const vec4 NO_CLOUD = vec4(0.0, 0.0, 0.0, 1.0);

vec4 composite_clouds(vec4 front, vec4 back)
{
	return vec4(front.rgb, 0.0) + front.a * back;
}

vec3 compute_key_illuminance(vec3 direction, float distance_m, float height_m)
{
	float cos_zenith = sky.key.direction.y + dot(sky.key.direction.xz, direction.xz) * distance_m / EARTH_RADIUS_M;
	return sky.key.lux * compute_atmosphere_transmittance(height_m, cos_zenith);
}

// The mean radiance of the sky that lights a cloud's visible side.
vec3 sample_skylight(vec3 direction)
{
	return 0.5 * (textureLod(sky_view_lut, vec2(compute_bearing_turns(-direction.xz), 0.6), 0.0).rgb +
		      textureLod(sky_view_lut, vec2(compute_bearing_turns(direction.xz), 0.85), 0.0).rgb);
}

// Between the camera and `height_m`. Most of the rain towards a cloud is drawn as curtains instead.
vec3 compute_path_extinction_per_m(float height_m)
{
	float scale_height_m = height_m + 2.0 * sky.eye_height_m;
	return compute_mean_extinction_per_m(scale_height_m) -
	       0.7 * sky.rain_per_m * sky.cloud_base_m / max(scale_height_m, sky.cloud_base_m);
}

// Fades a distant cloud into the haze in front of it.
vec4 apply_cloud_aerial_perspective(vec4 cloud, vec3 clear_radiance, float height_m, float distance_m)
{
	vec3 transmittance = exp(-distance_m * compute_path_extinction_per_m(height_m)) *
			     saturate(3.0 - 3.0 * distance_m / MAX_DISTANCE_M);
	return vec4(cloud.rgb * transmittance + clear_radiance * (1.0 - transmittance) * (1.0 - cloud.a), cloud.a);
}

// The thin layers above the cumulus: altocumulus patches and cirrus. Both follow the cirrus setting.

const float ALTOCUMULUS_ABOVE_M = 2200.0, CIRRUS_HEIGHT_M = 9000.0;

float intersect_high_layer(vec3 direction, float height_m)
{
	return compute_shell_path_m(sky.eye_height_m, direction.y, height_m);
}

// Fades features of `size_m` as they shrink to a texel.
float compute_detail_weight(vec3 direction, float distance_m, float size_m)
{
	float texel_rad = 2.0 * TAU * push.window.half_width_turns / (WINDOW_FRACTION * float(imageSize(clouds).x));
	return 1.0 / (1.0 + square(2.0 * distance_m * texel_rad / size_m) / (abs(direction.y) + 0.05));
}

// Ice falls from small cells into slower wind and trails behind them, so a fibre is one cell seen at many heights.
float compute_cirrus_optical_depth(vec3 direction, float distance_m, float jitter)
{
	const int STEP_COUNT = 20;
	vec2 regional = sample_regional_fields(direction, distance_m, vec2(1.1e6, 4e5));
	vec2 uv = compute_cloud_position(direction, distance_m).xz / WEATHER_TILE_M;
	vec4 local = textureLod(weather_map, uv.yx, 0.0);
	float excess = regional.x + 0.3 * local.x + 2.6 * sky.cirrus - 1.6;
	if (excess < -0.6)
		return 0.0;
	float angle = TAU * sky.cloud_origin_tiles.x + 0.25 * regional.y + 0.05 * local.y;
	vec2 shear = vec2(cos(angle), sin(angle)) * (7000.0 / WEATHER_TILE_M);
	vec2 parallax = direction.xz / (direction.y + 0.2) * (350.0 / WEATHER_TILE_M);
	float sum = 0.0, detail_weight = compute_detail_weight(direction, distance_m, 400.0);
	rolled_for (int i = 0; i < STEP_COUNT; i++) {
		float fall = (float(i) + jitter) / float(STEP_COUNT);
		vec2 source = uv + shear * fall * (0.4 + 0.6 * fall) - parallax * fall;
		float cell = dot(textureLod(weather_map, source, 0.0).yz, vec2(0.55, 0.45)) +
			     0.6 * detail_weight * textureLod(weather_map, mat2(3, -1, 1, 3) * source, 0.0).w;
		sum += square(max(cell + 0.5 * min(excess, 1.5) + 0.1, 0.0)) * (1.0 - fall);
	}
	return 0.2 * (sum / float(STEP_COUNT) + 0.15 * max(excess, 0.0)) * smoothstep(-0.6, 0.8, excess) *
	       min(4.0 * sky.cirrus, 1.0);
}

// `excess` is the patch's density. Its edges break into cloudlets, times `detail_weight`.
float compute_altocumulus_optical_depth(vec3 position, float excess, float detail_weight)
{
	vec4 local = textureLod(weather_map, mat2(1, 1, -1, 1) * position.zx / WEATHER_TILE_M, 0.0);
	position.y = 60.0 * local.x;
	// Gravity waves order the cloudlets in rows.
	float rows = sin(TAU * fract(dot(position.xz, vec2(23.0, 41.0)) / WEATHER_TILE_M + 0.3 * local.y) - PI);
	float cloudlets = max(0.7 + 0.6 * local.x, 0.0) * sample_detail_noise(position, 31.0, 0.0).x +
			  max(0.6 - 0.7 * local.x, 0.0) * sample_detail_noise(position, 9.0, 0.0).x +
			  0.1 * rows * saturate(0.5 + local.x) +
			  dot(sample_detail_noise(position.zyx, 71.0, 1.0), vec2(0.5, 1.0)) +
			  1.2 * sample_detail_noise(position, 11.0, 0.0).y;
	float density = max(excess + 0.28 * local.y + 0.17 * local.z + 0.8 * detail_weight * cloudlets, 0.0);
	return 3.5 * density * density * density / (2.0 + density * (1.0 + density)) * min(4.0 * sky.cirrus, 1.0);
}

vec4 shade_cirrus(vec3 direction, vec3 clear_radiance, float jitter)
{
	float distance_m = intersect_high_layer(direction, CIRRUS_HEIGHT_M);
	float optical_depth = compute_cirrus_optical_depth(direction, distance_m, jitter) / (abs(direction.y) + 0.2);
	float opacity = (1.0 - exp(-optical_depth)) * smoothstep(0.0, 0.1, direction.y);
	vec3 direct_radiance = compute_key_illuminance(direction, distance_m, CIRRUS_HEIGHT_M) *
			       (0.075 + 0.25 * evaluate_forward_phase(direction)) *
			       exp(-distance_m * compute_mean_extinction_per_m(1.5 * CIRRUS_HEIGHT_M));
	return vec4(opacity * (direct_radiance + 0.8 * clear_radiance), 1.0 - opacity);
}

vec4 shade_altocumulus(vec3 direction, vec3 clear_radiance)
{
	float height_m = max(sky.cloud_base_m + sky.cloud_thickness_m, sky.eye_height_m) + ALTOCUMULUS_ABOVE_M;
	float distance_m = intersect_high_layer(direction, height_m);
	float excess = 0.75 * sample_regional_fields(direction, distance_m, vec2(8e5, 3e5)).y + 1.9 * sky.cirrus - 0.8 +
		       0.5 * smoothstep(3e4, 1.2e5, distance_m) - compute_sun_clearance_weight(direction);
	if (excess < -1.5)
		return NO_CLOUD;
	vec3 position = compute_cloud_position(direction, distance_m);
	float detail_weight = compute_detail_weight(direction, distance_m, 130.0);
	float optical_depth = compute_altocumulus_optical_depth(position, excess, detail_weight);
	vec3 to_light = sky.key.direction * vec3(1.0, 0.0, 1.0);
	float light_optical_depth =
		1.2 * optical_depth +
		2.0 * compute_altocumulus_optical_depth(position + 90.0 * to_light, excess, detail_weight) +
		3.5 * dot(to_light, to_light) *
			compute_altocumulus_optical_depth(position + 400.0 * to_light, excess, detail_weight);
	vec3 radiance = compute_key_illuminance(direction, distance_m, height_m) * 0.65 *
				compute_cloud_scattering(light_optical_depth, dot(direction, sky.key.direction),
							 evaluate_forward_phase(direction)) +
			0.8 * sample_skylight(direction);
	float opacity = 1.0 - exp(-optical_depth * inversesqrt(abs(direction.y) + 0.03) * 0.6);
	return apply_cloud_aerial_perspective(vec4(opacity * radiance, 1.0 - opacity), clear_radiance, height_m,
					      0.7 * distance_m);
}

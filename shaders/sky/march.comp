#version 460
#extension GL_GOOGLE_include_directive : require

// Advances one slice of a keyframe's rays through the cumulus layer, from push.first_step to push.end_step.
#include "cloud_keyframe.glsl"

int get_octave_count(float distance_m)
{
	return distance_m < 16000.0 ? 3 : 2;
}

// Marches towards the key light, or upwards when overcast, since light then arrives by diffusion.
float compute_light_optical_depth(vec3 position)
{
	vec3 to_light = normalize(mix(sky.key.direction, vec3(0.0, 1.0, 0.0), 0.75 * sky.overhead_overcast) + 1e-4);
	const int STEP_COUNT = 5;
	float first_m = 0.025 * min(sky.cloud_thickness_m, 2000.0), optical_depth = 0.0;
	vec3 positions[STEP_COUNT];
	Weather weather_samples[STEP_COUNT];
	// The step length doubles each iteration.
	unrolled_for (int i = 0; i < STEP_COUNT; i++) {
		positions[i] = position + to_light * first_m * (1.5 * float(1 << i) - 1.0);
		weather_samples[i] = sample_weather_map(positions[i]);
	}
	unrolled_for (int i = 0; i < STEP_COUNT; i++)
		optical_depth +=
			first_m * float(1 << i) *
			compute_cloud_extinction_per_m(
				estimate_cloud_distance_m(positions[i], weather_samples[i], i < 3 ? 2 : 1, false), 1.0,
				20.0);
	return optical_depth;
}

// Cloud bases lose light to the dark sea, increasingly at lower heights. Creases between billows are darker too.
float compute_cloud_occlusion(vec3 position)
{
	float height_m = position.y, overcast = sky.overhead_overcast;
	float crease_factor = clamp(0.95 + 0.7 * sample_coarse_noise(position).x +
					    dot(sample_detail_noise(position.zyx, 47.0, 2.0), vec2(0.2, 0.35)),
				    0.5, 1.25);
	return mix(0.42 + 0.58 * sqrt(compute_height_fraction(height_m)),
		   0.22 + 0.7 * saturate((height_m - sky.cloud_base_m) / (0.4 * min(sky.cloud_thickness_m, 1500.0))),
		   overcast) *
	       mix(crease_factor, 1.0, 0.6 * overcast);
}

// The last sample, if a long step through clear air followed it. Otherwise `inside_m` is 0.
struct ClearSample {
	float distance_m, inside_m;
};

// Advances `ray_distance_m` by one step and returns the step's opacity.
float integrate_step(vec3 direction, int step, float erosion_m, inout float ray_distance_m, inout ClearSample previous)
{
	vec3 position = compute_cloud_position(direction, ray_distance_m);
	Weather weather = sample_weather_map(position);
	float inside_m =
		estimate_cloud_distance_m(position, weather, get_octave_count(ray_distance_m), true) - erosion_m;
	// A long step that lands in a cloud returns to the interpolated surface. Its overshoot would show as stripes.
	if (previous.inside_m < 0.0 && inside_m > 0.0) {
		ray_distance_m =
			mix(previous.distance_m, ray_distance_m, previous.inside_m / (previous.inside_m - inside_m));
		previous.inside_m = 0.0;
		return 0.0;
	}
	float step_m = (10.0 + 0.003 * ray_distance_m) * (1.0 + 0.3 * sky.overcast + 0.02 * float(step));
	float extinction_per_m = compute_cloud_extinction_per_m(
		inside_m, compute_convection_weight(position.y, weather), 0.002 * ray_distance_m);
	// The distance estimate is approximate, and longer steps would cause slicing artefacts in small clouds.
	float clear_step_m = min(-inside_m * (0.75 + 0.01 * float(step)), 130.0 + 0.015 * ray_distance_m);
	previous = ClearSample(ray_distance_m, clear_step_m > step_m ? inside_m : 0.0);
	ray_distance_m += max(step_m, clear_step_m);
	return 1.0 - exp(-extinction_per_m * step_m);
}

// `stride_offset` shortens the first stride by that many steps.
MarchState march_ray(MarchState state, vec3 direction, int stride_offset)
{
	float cosine = dot(direction, sky.key.direction), forward_phase = evaluate_forward_phase(direction);
	float end_m = intersect_cloud_layer(direction).y, erosion_m = 260.0 * compute_sun_clearance_weight(direction);

	vec2 sums = state.opacity * vec2(state.scattering, state.distance_m);
	float ray_distance_m = state.march_distance_m, opacity = state.opacity;
	ClearSample previous = ClearSample(0.0, 0.0);
	for (int first = push.first_step; first < push.end_step && ray_distance_m < end_m && opacity < OPAQUE_THRESHOLD;
	     first += CLOUD_STRIDE) {
		vec2 stride_sums = vec2(0.0); // opacity, and opacity times distance
		rolled_for (int step = max(first - stride_offset, 0);
			    step < first - stride_offset + CLOUD_STRIDE && ray_distance_m < end_m; step++) {
			vec2 weights = (1.0 - opacity - stride_sums.x) * vec2(1.0, ray_distance_m);
			stride_sums += weights * integrate_step(direction, step, erosion_m, ray_distance_m, previous);
		}
		if (stride_sums.x > 0.0) {
			vec3 position = compute_cloud_position(direction, stride_sums.y / stride_sums.x);
			sums += vec2(stride_sums.x *
					     compute_cloud_scattering(compute_light_optical_depth(position), cosine,
								      forward_phase) *
					     compute_cloud_occlusion(position),
				     stride_sums.y);
			opacity += stride_sums.x;
		}
	}
	sums /= max(opacity, 1e-9);
	// The state has no room for `previous`, so the next stage repeats that sample.
	float resume_m = previous.inside_m < 0.0 ? previous.distance_m : ray_distance_m;
	return MarchState(ray_distance_m < end_m && opacity < OPAQUE_THRESHOLD ? resume_m : -1.0, opacity, sums.x,
			  sums.y);
}

void main()
{
	ivec2 texel = get_invocation_texel();
	if (any(greaterThanEqual(texel, imageSize(clouds))))
		return;
	MarchState state = push.first_step > 0 ? load_march_state(texel) : MarchState(0.0, 0.0, 0.0, 0.0);
	if (state.march_distance_m < 0.0)
		return;
	vec3 direction = apply_horizon_dip(get_texel_direction(texel));
	if (push.first_step == 0)
		state.march_distance_m =
			intersect_cloud_layer(direction).x * (1.0 + 0.02 * compute_interleaved_gradient_noise(texel));
	// Adjacent texels use different stride offsets, which prevents banding.
	state = march_ray(state, direction, (texel.x + texel.y) % CLOUD_STRIDE);
	imageStore(clouds, texel,
		   vec4(state.march_distance_m, state.opacity, state.scattering, state.distance_m) / MARCH_STATE_SCALE);
}

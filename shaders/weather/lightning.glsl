// A lightning strike's light. Its radiance is relative to the metered exposure, so it shows by day and does not blind
// at night.

const vec3 LIGHTNING_TINT = vec3(0.85, 0.88, 1.15);

bool is_strike_triggered()
{
	return frame.lightning.channel_height_m > 0.0;
}

// Radiance of the cloud around the strike, without the cloud's own structure.
vec3 compute_lightning_glow(vec3 direction)
{
	Lightning lightning = frame.lightning;
	// The cloud over a near strike would be out of view.
	if (is_strike_triggered())
		lightning.distance_m = 2500.0;
	vec3 center = normalize(vec3(lightning.heading * lightning.distance_m, sky.cloud_base_m + 500.0).xzy);
	vec3 offset = (direction - center) * vec3(1.0, 1.5, 1.0) * lightning.distance_m / 1100.0;
	return LIGHTNING_TINT * lightning.brightness / light.exposure *
	       (0.05 + 1.3 / square(1.0 + dot(offset, offset)));
}

// Piecewise-linear fractal noise, for the kinks of a channel.
float compute_channel_offset(float height, uint seed)
{
	float sum = 0.0;
	unrolled_for (int octave = 0; octave < 5; octave++) {
		float segment_count = 2.0 * exp2(1.25 * float(octave)), position = saturate(height) * segment_count;
		uint index = seed + 997u * uint(octave) + uint(position);
		sum += (mix(hash_to_unit_float(index), hash_to_unit_float(index + 1u), fract(position)) - 0.5) * 0.36 /
		       pow(segment_count, 0.8);
	}
	return sum;
}

// A channel from the cloud base to the sea, with three branches. `position` and `distance` are in cloud base heights.
vec3 compute_channel_radiance(vec2 position, float distance)
{
	Lightning lightning = frame.lightning;
	if (lightning.bolt_weight == 0.0 || abs(position.x) > 1.0 || position.y > 1.3)
		return vec3(0.0);
	float height = position.y / 1.3, width = max(0.7 * frame.camera.pixel_rad * distance, 0.002);
	float separation = abs(position.x - compute_channel_offset(height, lightning.seed));
	float sum = exp(-min(square(separation / width), 30.0)) + 0.04 / (1.0 + square(separation / 0.025));
	rolled_for (uint branch = 1u; branch <= 3u; branch++) {
		vec4 random = unpackUnorm4x8(hash_uint(lightning.seed + branch));
		float root = 0.4 + 0.5 * random.x, drop = root - height;
		uint seed = lightning.seed + 7919u * branch;
		float x = compute_channel_offset(root, lightning.seed) + compute_channel_offset(height, seed) -
			  compute_channel_offset(root, seed) + (random.y < 0.5 ? -drop : drop) * (0.5 + 0.7 * random.z);
		sum += 0.14 * step(0.0, drop) * saturate(1.0 - drop / (0.15 + 0.25 * random.w)) *
		       exp(-min(square((position.x - x) / width), 30.0));
	}
	// The channel fades into the cloud. Rain hides it less than it hides the sea, since it is far brighter.
	return LIGHTNING_TINT * 14.0 * sum * (1.0 - smoothstep(0.7, 1.0, height)) * lightning.bolt_weight *
	       lightning.brightness / light.exposure;
}

// A natural strike is beyond the horizon.
vec3 compute_bolt_radiance(vec3 direction)
{
	if (is_strike_triggered())
		return vec3(0.0);
	vec2 heading = rotate_to_heading(direction.xz, frame.lightning.heading);
	float scale = frame.lightning.distance_m / sky.cloud_base_m;
	return compute_channel_radiance(vec2(heading.y, direction.y) * scale / max(heading.x, 1e-3), scale);
}

// A triggered strike's channel, the air that it lights, and its light on the sea. `distance_m` is to the nearest
// surface along `ray`.
vec3 compute_near_strike_radiance(vec3 ray, float distance_m)
{
	Lightning lightning = frame.lightning;
	if (!is_strike_triggered())
		return vec3(0.0);
	vec2 heading = rotate_to_heading(ray.xz, lightning.heading);
	float plane_m = lightning.distance_m / max(heading.x, 1e-3), eye_m = derived.eye_height_m;
	vec2 position = vec2(plane_m * heading.y, eye_m + plane_m * ray.y) / lightning.channel_height_m;
	// The ray's end, or its closest approach to the channel's foot.
	vec3 foot = vec3(lightning.distance_m, 0.0, -eye_m), local_ray = vec3(heading, ray.y);
	vec3 offset = (local_ray * clamp(dot(foot, local_ray), 0.0, distance_m) - foot) / length(foot);
	vec3 radiance = LIGHTNING_TINT * lightning.brightness / light.exposure *
			(0.02 + 0.12 / (1.0 + 60.0 * dot(offset, offset)) + 2.0 / (1.0 + 3e4 * dot(offset, offset)));
	if (plane_m > 1.05 * distance_m || position.y < 0.0)
		return radiance;
	position.x += compute_channel_offset(0.0, lightning.seed);
	return radiance + compute_channel_radiance(position, 1.5 * plane_m / lightning.channel_height_m);
}

// The glitter path of a triggered strike's channel, along a ray that the sea reflects.
vec3 compute_channel_reflection(vec3 reflected)
{
	vec2 heading = rotate_to_heading(reflected.xz, frame.lightning.heading);
	return LIGHTNING_TINT * frame.lightning.brightness / light.exposure * float(is_strike_triggered()) * 5.0 *
	       saturate(heading.x) / (1.0 + square(heading.y / 0.035));
}

// The factor by which a triggered strike brightens the water, most of all from above.
vec3 compute_underwater_flash_gain(vec3 ray)
{
	return 1.0 + LIGHTNING_TINT * frame.lightning.brightness * float(is_strike_triggered()) *
			     (1.2 + 3.0 * smoothstep(-0.3, 0.8, ray.y));
}

// The glow, modulated by the cloud's structure, and the bolt. `sky_radiance` is without them.
vec3 compute_lightning_radiance(vec3 direction, vec3 sky_radiance)
{
	float clear_luminance = compute_luminance(textureLod(sky_view_lut, get_panorama_uv(direction), 0.0).rgb);
	float structure = min(compute_luminance(sky_radiance) / max(clear_luminance, 1e-6), 1.5);
	return compute_lightning_glow(direction) * (0.1 + structure * structure) * sqrt(sky.cloud_cover) +
	       compute_bolt_radiance(direction);
}

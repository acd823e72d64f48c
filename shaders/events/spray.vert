#version 460
#extension GL_GOOGLE_include_directive : require

// One stateless triangle per sprite of the events' spray. Under water, the same sprites are clouds of bubbles.
#include "render/frame.glsl"
#include "shore/sea.glsl"

layout(location = 0) out vec2 local_position;
layout(location = 1) flat out vec4 sprite_params; // noise uv, optical depth, dispersion

struct Sprite {
	vec2 point;     // on the undisplaced surface
	float height_m; // above the surface there
	float radius_m, optical_depth;
	float dispersion; // 0 for a solid lump, 1 for droplets, 2 for mist
	vec3 stretch;     // added to the radius in its direction, as a fraction
};

vec4 get_random_values(uint bits)
{
	return vec4(unpackUnorm2x16(hash_uint(bits)), unpackUnorm2x16(hash_uint(~bits)));
}

// Each sprite repeats: as spindrift off the lip, as the burst where the lip lands, or as the mist that is left.
// Mist is most of the overdraw, so it has few sprites.
Sprite compute_wave_sprite(uint index)
{
	BigWave wave = frame.events.wave;
	bool is_underwater = frame.camera.position.y < -WATERLINE_HEIGHT_M, is_mist = index % 16u == 0u;
	float plunge_s = get_big_wave_plunge_s(wave.height_m), lifetime_s = plunge_s * (is_underwater ? 2.5 : 1.2);
	float cycles = wave.age_s / lifetime_s + fract(0.618034 * float(index)), life = fract(cycles);
	uint bits = hash_uint(index + hash_uint(wave.seed + uint(cycles)));
	vec4 random = get_random_values(bits);
	float side = 2.4 * (random.x - 0.5), across_m = side * get_big_wave_half_width_m(wave);
	float crest_index =
		float(wave.set_weight > 0.0 && wave.age_s - life * lifetime_s > 1.6 * WAVE_FOCUS_S && index % 5u < 3u);
	float travel_m = life * lifetime_s * get_big_wave_speed_mps(wave.height_m);
	float birth_m = get_big_wave_crest_m(wave, crest_index) - travel_m, age = get_breaking_age(wave, birth_m, side);
	float height_m = wave.height_m * compute_group_envelope(wave, vec2(birth_m, across_m));
	// Spray rises in separate plumes.
	float plume = square(
		saturate(0.55 + 0.8 * evaluate_plane_noise(1.6 * across_m / wave.height_m, 0.7 * age, wave.seed + 5u)));
	float burst = smoothstep(0.5, 0.95, age) * (1.0 - smoothstep(1.1, 2.4, age));
	float strength = get_breaking_strength(wave, crest_index, side) * smoothstep(0.0, 0.12, life) * (1.0 - life);
	float along_m;
	Sprite sprite;
	if (is_underwater) {
		along_m = birth_m + 0.25 * travel_m * (1.0 - 0.5 * life) + height_m * random.y;
		sprite = Sprite(vec2(0.0),
				-clamp(-0.8 * frame.camera.position.y, 0.6 * height_m, 1.6 * height_m) * random.z *
					(0.5 + plume) * sqrt(life) * (1.5 - 0.6 * life),
				height_m * (0.06 + 0.14 * life) * (0.5 + random.w),
				clamp(-0.28 * frame.camera.position.y, 1.0, 4.0) * (0.125 + 1.25 * plume) * strength *
					smoothstep(0.4, 0.9, age) * (1.0 - smoothstep(1.5, 4.0, age)),
				0.6 + life, vec3(0.0));
	} else if (is_mist) {
		along_m = birth_m + travel_m * (1.0 - (0.25 + 0.3 * random.y) * life);
		sprite = Sprite(vec2(0.0), height_m * life * (0.15 + 0.6 * random.z * (0.3 + plume)),
				height_m * (0.05 + 0.25 * life),
				strength * (0.15 + plume) * smoothstep(-0.9, -0.1, age) *
					(1.0 - smoothstep(1.0, 3.0, age)),
				1.3 + 0.7 * life, vec3(0.0));
	} else {
		along_m = birth_m + travel_m + height_m * (1.2 * random.y * smoothstep(0.0, 1.0, age) - 0.4 * life);
		sprite = Sprite(vec2(0.0),
				height_m * (0.08 + 0.8 * burst) * square(random.z) * (0.15 + plume) * 4.0 * life *
					(1.0 - 0.9 * life),
				height_m * (0.03 + 0.04 * burst) * (0.5 + random.w) * (0.7 + 0.9 * life),
				1.7 * (0.03 + plume) * strength * smoothstep(-0.4, 0.4, age) *
					(1.0 - smoothstep(2.0, 5.0, age)),
				0.45 + life * (0.5 + 0.5 * random.z),
				vec3(wave.heading * (random.y - 0.3), 2.2 * (1.0 - life)).xzy * burst);
	}
	sprite.point = wave.position +
		       rotate_from_heading(vec2(along_m - compute_crest_lag_m(wave, across_m), across_m), wave.heading);
	sprite.optical_depth *= saturate(get_water_depth_m(sprite.point));
	return sprite;
}

// A jet of mist that slows, spreads and drifts downwind.
Sprite compute_blow_sprite(Splash splash, vec4 random, vec2 outward)
{
	float age_s = max(splash.age_s - 0.7 * random.z, 0.0);
	float height_m = splash.radius_m * (1.0 + 4.0 * random.y) * (1.0 - exp(-3.0 * age_s));
	vec2 drift_m = sea.lobes[LOBE_WIND].heading * min(0.25 * sea.wind_mps, 3.0) * age_s * saturate(0.5 * age_s);
	return Sprite(splash.position + drift_m + splash.velocity_mps * 0.7 * random.z +
			      outward * random.w * height_m * (0.16 + 0.1 * age_s),
		      0.3 * splash.radius_m + height_m, 0.08 * splash.radius_m + height_m * (0.1 + 0.05 * age_s),
		      0.6 * smoothstep(0.0, 0.05, age_s) * exp(-1.5 * age_s), 1.5 + 0.5 * saturate(age_s), vec3(0.0));
}

// Water leaves the cavity's rim in jets, and flies ballistically. A seventh of it stays behind as mist.
Sprite compute_splash_sprite(Splash splash, uint index)
{
	vec4 random = get_random_values(index + hash_uint(splash.seed));
	vec4 jet = get_random_values(index % (5u + uint(13.0 * splash.radius_m)) + splash.seed);
	float angle_rad = TAU * jet.x + 0.35 * (random.x - 0.5);
	vec2 outward = vec2(cos(angle_rad), sin(angle_rad));
	if (splash.kind == SPLASH_BLOW)
		return compute_blow_sprite(splash, random, vec2(cos(TAU * random.x), sin(TAU * random.x)));
	bool is_exit = splash.kind == SPLASH_EXIT, is_mist = random.w > 6.0 / 7.0;
	// Lengths are in radii, and times in `unit_s`.
	float unit_s = sqrt(splash.radius_m / GRAVITY), delay = (is_exit ? 2.4 : 0.7) * jet.z * (0.7 + 0.3 * random.z);
	float age = max(splash.age_s / unit_s - delay, 0.0);
	float speed = (is_exit ? 2.5 : 3.0) * (0.15 + 0.85 * random.y) * mix(0.5, 1.0, jet.y * jet.y);
	float life = saturate(age / (speed * (is_mist ? 4.5 : 2.1)));
	float flight = is_mist ? speed * (1.0 - exp(-age / speed)) : age;
	vec2 velocity =
		outward * speed * (is_exit ? 0.2 : 0.62) * (0.08 + jet.w * (1.1 - 0.6 * jet.y) + 0.1 * random.w) +
		splash.velocity_mps * unit_s / splash.radius_m * (is_exit ? 0.6 : 0.25) * random.y;
	float size = inversesqrt(1.0 + splash.radius_m) * (0.6 + 0.8 * random.z) * (1.3 - 0.8 * random.y);
	return Sprite(splash.position + splash.radius_m * (outward * mix(0.2, 0.65, jet.w) + velocity * flight),
		      splash.radius_m * flight * (speed - 0.5 * flight) * (is_mist ? 0.8 : 1.0),
		      splash.radius_m * size * (is_mist ? 0.3 + 1.1 * life : 0.13 + 0.16 * life),
		      smoothstep(0.0, 0.15, age) * (1.0 - life) *
			      (is_mist ? 0.12 * (1.0 - life) : 3.0 - 2.3 * random.y),
		      is_mist ? 1.7 : 0.5 + 0.6 * life, is_mist ? vec3(0.0) : vec3(velocity, speed - age).xzy);
}

// Replaces `index`, which shifts as splashes expire, with a seed that is constant for the sprite.
Sprite find_splash_sprite(inout uint index)
{
	uint splash_index = 0u;
	unrolled_for (uint stride = 128u; stride > 0u; stride /= 2u) {
		uint next = min(splash_index + stride, frame.events.splash_count - 1u);
		splash_index = frame.events.splashes[next].first_sprite <= index ? next : splash_index;
	}
	Splash splash = frame.events.splashes[splash_index];
	index -= splash.first_sprite;
	Sprite sprite = compute_splash_sprite(splash, index);
	index += splash.seed;
	sprite.optical_depth *= splash.weight;
	return sprite;
}

void main()
{
	uint index = uint(gl_VertexIndex) / 3u;
	Sprite sprite = index < frame.events.wave_sprite_count ? compute_wave_sprite(index) : find_splash_sprite(index);
	gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
	local_position = get_sprite_corner(uint(gl_VertexIndex) % 3u);
	sprite_params = vec4(0.0);
	if (sprite.optical_depth < 0.004)
		return;
	vec3 view_offset_m = vec3(sprite.point, sprite.height_m).xzy + sample_sea_displacement(sprite.point, 0.5) -
			     get_eye_position();
	float distance_m = length(view_offset_m) + 1e-3;
	// A sprite below the resolvable size is enlarged, and its opacity reduced to compensate.
	float radius_m = max(sprite.radius_m, 2.4 * frame.camera.pixel_rad * distance_m);
	float fade = square(sprite.radius_m / radius_m) * smoothstep(2.0, 6.0, distance_m / radius_m);
	if (frame.camera.position.y < -WATERLINE_HEIGHT_M)
		fade *= exp(min(view_offset_m.y, 20.0) * frame.water.diffuse_attenuation_per_m.g -
			    0.6 * distance_m * frame.water.extinction_per_m.g);
	// Nearer by its size, so that the surface does not cut it.
	view_offset_m *= max(1.0 - 0.6 * radius_m / distance_m, 0.5);
	vec3 corner = frame.camera.right * local_position.x + frame.camera.up * local_position.y;
	corner += sprite.stretch * dot(corner, sprite.stretch) / (length(sprite.stretch) + 0.3);
	gl_Position = project_to_clip_space(view_offset_m + radius_m * corner);
	sprite_params = vec4(unpackUnorm2x16(hash_uint(index)),
			     fade * sprite.optical_depth / frame.events.sprite_density, sprite.dispersion);
}

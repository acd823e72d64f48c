#version 460
#extension GL_GOOGLE_include_directive : require

// One stateless triangle per falling drop near the camera, and then one per splash.
#include "render/frame.glsl"
#include "shore/sea.glsl"

layout(location = 0) out vec2 local_position;
layout(location = 1) flat out float peak_optical_depth;

struct Sprite {
	vec3 view_offset_m;
	vec3 axis_m; // half its length
	float radius_m, optical_depth;
};

// Drops fill a cube that tiles the world. Each keeps its diameter, and the rain rate selects which ones show.
Sprite compute_streak(uint index)
{
	const float CUBE_M = 9.0, SHUTTER_S = 1.0 / 50.0;
	vec4 random = unpackUnorm4x8(hash_uint(index));
	float diameter_mm = 1.0 + 2.0 * random.x * random.x;
	float cycle_count = max(round(compute_drop_speed_mps(diameter_mm) * frame.rain.period_s / CUBE_M), 1.0);
	float cycles = frame.rain.phase * cycle_count + hash_to_unit_float(index + 7919u);
	vec2 column = unpackUnorm2x16(hash_uint(hash_uint(index) + uint(cycles) % uint(cycle_count)));
	vec2 slant = sea.lobes[LOBE_WIND].heading * 1.6 * sea.wind_mps / (sea.wind_mps + 18.0);
	vec3 center = get_eye_position() + 0.45 * CUBE_M * frame.camera.forward;

	// The height wraps at the cube's faces, where a drop has faded out.
	float height = 0.5 - fract(cycles);
	vec2 horizontal = fract(column - center.xz / CUBE_M - slant * height) - 0.5;
	vec3 position = vec3(horizontal, height).xzy;
	vec3 view_offset_m = center + CUBE_M * position - get_eye_position();
	float drops_per_m3_mm = 8000.0 * exp(-frame.rain.size_slope_per_mm * diameter_mm);
	float fade = saturate(6.0 - 12.0 * max(max(abs(position.x), abs(position.y)), abs(position.z))) *
		     smoothstep(1.0, 3.5, length(view_offset_m)) * saturate(8.0 * (drops_per_m3_mm / 60.0 - random.y));
	float speed_mps = cycle_count * CUBE_M / frame.rain.period_s;
	return Sprite(view_offset_m, 0.5 * SHUTTER_S * speed_mps * vec3(slant, -1.0).xzy, 1e-3 * diameter_mm,
		      fade * sqrt(frame.rain.intensity) * (0.1 + 0.25 * random.z * random.z));
}

Sprite compute_splash(uint index)
{
	const float LIFETIME_S = 0.2;
	float cycle_count = max(round(frame.rain.period_s / LIFETIME_S), 1.0);
	float cycles = frame.rain.phase * cycle_count + hash_to_unit_float(index), age = fract(cycles);
	uint bits = hash_uint(hash_uint(index) + uint(cycles) % uint(cycle_count));
	vec2 random = unpackUnorm2x16(bits);
	vec2 offset_m = (1.0 + 30.0 * random.x) * compute_sector_heading(random.y, 1.1);
	vec3 displacement = sample_sea_displacement(frame.camera.position.xz + offset_m, 0.3);
	float height_m = 0.016 * age * (2.0 - age);
	return Sprite(displacement + vec3(offset_m, 0.015 + height_m - derived.eye_height_m).xzy,
		      vec3(0.0, 0.002 + height_m, 0.0), 0.005 + 0.01 * age,
		      1.3 * age * (1.0 - age) * (1.0 - random.x) *
			      saturate(8.0 * (frame.rain.intensity - hash_to_unit_float(bits))));
}

void main()
{
	uint index = uint(gl_VertexIndex) / 3u;
	Sprite sprite = index < uint(RAIN_STREAK_COUNT) ? compute_streak(index) : compute_splash(index);
	local_position = get_sprite_corner(uint(gl_VertexIndex) % 3u);
	// A sprite thinner than a texel is widened, and made fainter to match.
	float distance_m = length(sprite.view_offset_m) + 1e-3;
	float radius_m = max(sprite.radius_m, 2.2 * frame.camera.pixel_rad * distance_m);
	vec3 across = normalize(cross(sprite.axis_m, sprite.view_offset_m) + 1e-6 * frame.camera.right);
	vec3 along_m =
		sprite.axis_m + normalize(cross(sprite.view_offset_m, across) + 1e-6 * frame.camera.up) * radius_m;
	peak_optical_depth = sprite.optical_depth * sprite.radius_m / radius_m *
			     smoothstep(WATERLINE_HEIGHT_M, 1.2, frame.camera.position.y);
	gl_Position = peak_optical_depth > 0.0
			      ? project_to_clip_space(sprite.view_offset_m + across * radius_m * local_position.x +
						      along_m * local_position.y)
			      : vec4(2.0, 2.0, 0.0, 1.0);
}

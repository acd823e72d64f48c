#version 460
#extension GL_GOOGLE_include_directive : require

// One stateless triangle per spray sprite. Each cycle picks a random position, and is drawn if a crest breaks there.
#include "render/frame.glsl"
#include "shore/sea.glsl"

#include "waves/foam_coverage.glsl"

layout(location = 0) out vec2 local_position;
layout(location = 1) flat out vec4 sprite_params; // noise uv, optical depth, dispersion

struct Sprite {
	vec3 offset_m; // from the surface
	float radius_m;
	float stretch; // along the wind
	float optical_depth;
	float dispersion; // 0 for a solid lump, 1 for droplets, 2 for mist
};

// Whitewater that tumbles down the face of a crest, and breaks into droplets.
Sprite compute_burst(float age, vec2 random)
{
	float size_m = (0.08 + 0.075 * min(sea.height_m, 6.0)) * (0.6 + random.x * random.x);
	float rise = age * (1.15 - age) * (0.7 + 7.0 * square(square(random.y)));
	return Sprite(size_m * vec3(4.0 * age * sea.lobes[LOBE_WIND].heading, 0.1 + rise).xzy,
		      size_m * (0.8 + 1.3 * age), 0.6, 4.0 * smoothstep(0.0, 0.15, age) * square(1.0 - age),
		      0.2 + age * (0.7 + 0.6 * random.y));
}

// Droplets that the wind tears off a crest, from 15 m/s. In a hurricane they rise in sheets, metres high.
Sprite compute_spindrift(float age, vec2 random, float distance_m)
{
	float age_s = age * SPRAY_LIFETIME_S, violence = 1.0 + smoothstep(20.0, 36.0, sea.wind_mps);
	vec2 offset_m =
		sea.lobes[LOBE_WIND].heading * sea.wind_mps * (0.3 + 0.4 * random.x) * age_s * (0.5 + 0.5 * age);
	float rise_m = violence * sea.wind_mps * (0.03 + 0.13 * random.y * random.y) * age_s * (1.3 - 0.7 * age);
	return Sprite(vec3(offset_m, rise_m).xzy,
		      (0.3 + 0.04 * sea.wind_mps) * (0.4 + 1.2 * age) * (0.6 + 0.008 * distance_m), 0.1 * sea.wind_mps,
		      violence * violence * smoothstep(15.0, 25.0, sea.wind_mps) / (1.0 + 0.003 * distance_m) *
			      smoothstep(0.0, 0.12, age) * (1.0 - age) * (1.0 - 0.6 * age),
		      1.35 + 0.5 * age);
}

float sample_layer_foam(int layer, vec2 point)
{
	return sample_banded_sea_map(layer, MAP_SLOPES, compute_tiling_bands(layer, point), 0.0).w;
}

void main()
{
	uint index = uint(gl_VertexIndex) / 3u, corner = uint(gl_VertexIndex) % 3u;
	float cycle_phase = frame.spray.phase + fract(0.618034 * float(index)), age = fract(cycle_phase);
	uint bits = hash_uint(index + hash_uint(frame.spray.cycles[int(cycle_phase >= 1.0)]));
	vec2 random_position = unpackUnorm2x16(bits);
	vec4 random = unpackUnorm4x8(hash_uint(bits));
	bool is_spindrift = index % 3u == 0u;

	// Positions cover the camera's sector. Density falls with distance as sprite size grows.
	float distance_m = (6.0 + 0.7 * min(frame.camera.position.y, 20.0)) * exp2(5.3 * pow(random_position.x, 0.7));
	vec2 point = frame.camera.position.xz + distance_m * compute_sector_heading(random_position.y, 1.15);
	gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
	local_position = vec2(0.0);
	sprite_params = vec4(0.0);
	float long_crest_foam = sample_layer_foam(0, point);
	if (long_crest_foam < 0.3)
		return;
	float coverage = compute_whitecap_coverage(vec2(long_crest_foam, sample_layer_foam(1, point)));
	float breaking_weight = smoothstep(0.3, 0.7, coverage);
	if (HAS_SHORE)
		breaking_weight *= saturate(get_shore_point(point).offshore_m / shore.inner_m - 0.5);
	if (breaking_weight == 0.0)
		return;

	Sprite sprite = is_spindrift ? compute_spindrift(age, random.xy, distance_m) : compute_burst(age, random.xy);
	if (sprite.optical_depth == 0.0)
		return;
	vec3 view_offset_m = sample_sea_displacement(point, 0.5) + sprite.offset_m +
			     vec3(point - frame.camera.position.xz, -derived.eye_height_m).xzy;
	local_position = get_sprite_corner(corner);
	vec3 offset_m = min(sprite.radius_m, 0.05 * length(view_offset_m)) *
			(frame.camera.right * local_position.x + 0.7 * frame.camera.up * local_position.y);
	offset_m.xz += sprite.stretch * sea.lobes[LOBE_WIND].heading * dot(offset_m.xz, sea.lobes[LOBE_WIND].heading);
	gl_Position = project_to_clip_space(view_offset_m + offset_m);
	// A sprite that is large in the image would show its texture, and a narrow sector packs them more densely.
	float fade = smoothstep(3.0, 8.0, length(view_offset_m)) * saturate(10.0 - 10.0 * random_position.x) *
		     saturate(0.25 + frame.camera.half_extent.x) /
		     (1.0 + square(6.0 * sprite.radius_m / (distance_m * frame.camera.half_extent.y)));
	sprite_params = vec4(random.zw, frame.spray.strength * sprite.optical_depth * breaking_weight * fade,
			     sprite.dispersion);
}

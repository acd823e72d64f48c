#version 460
#extension GL_GOOGLE_include_directive : require

// Suspended particles and rising bubbles, in periodic boxes around the camera. Rendered with sprite.frag.
#include "render/frame.glsl"
#include "shore/sea.glsl"

#include "waves/motion.glsl"

layout(location = 0) out vec2 local_position;
layout(location = 1) flat out vec4 sprite_params;

struct Particle {
	vec3 position; // in boxes
	float box_size_m, radius_m, optical_depth;
};

vec3 get_random_position(uint bits)
{
	return vec3(uvec3(bits, bits >> 10u, bits >> 20u) & 1023u) / 1024.0;
}

Particle compute_detritus(uint bits, vec4 random)
{
	// An integer number of boxes per drift period, so that the motion loops.
	vec3 drift = frame.particle_drift_phase * (vec3(7.0, -1.0, 3.0) + floor(3.0 * random.xyz) - 1.0);
	return Particle(get_random_position(bits) + drift, 7.0, 0.0016 + 0.0035 * square(square(random.w)), 1.3);
}

// Bubbles rise from a few seeps in loose trains, at about 0.25 m/s, and zigzag. A short loop would rush them,
// so it has none.
Particle compute_bubble(uint index, vec4 random)
{
	const float BOX_SIZE_M = 13.0;
	const uint TRAIN_LENGTH = 20u, SEEP_COUNT = 3u;
	uint train = index / TRAIN_LENGTH;
	vec3 position = get_random_position(hash_uint(train % SEEP_COUNT + 5u));
	position.y = get_oscillator(TAU * 0.25 / BOX_SIZE_M, train).angle_rad / TAU + 0.07 * square(random.x);
	vec2 zigzag =
		sin(vec2(get_oscillator(7.0 + 5.0 * random.y, index).angle_rad, get_oscillator(0.6, index).angle_rad));
	position.xz += (0.012 * zigzag.x + 0.07 * (random.yz - 0.5) + 0.05 * zigzag.y +
			0.12 * sin(TAU * position.y * vec2(2.0, 3.0))) /
		       BOX_SIZE_M;
	return Particle(position, BOX_SIZE_M, 0.002 + 0.007 * random.w * random.w,
			5.0 * smoothstep(15.0, 30.0, frame.clock_period_s));
}

void main()
{
	uint index = uint(gl_VertexIndex) / 3u, corner = uint(gl_VertexIndex) % 3u, bits = hash_uint(index);
	vec4 random = unpackUnorm4x8(hash_uint(bits));
	Particle particle = index < uint(BUBBLE_COUNT) ? compute_bubble(index, random) : compute_detritus(bits, random);
	vec3 eye = get_eye_position();
	vec3 view_offset_m = (fract(particle.position - eye / particle.box_size_m) - 0.5) * particle.box_size_m;
	float depth_m = -(eye.y + view_offset_m.y), distance_m = length(view_offset_m);
	view_offset_m += sample_orbital_displacement(eye.xz + view_offset_m.xz, max(depth_m, 0.0));

	// A particle below the resolvable size is enlarged, and its opacity reduced to compensate.
	float radius_m = max(particle.radius_m, 2.4 * frame.camera.pixel_rad * distance_m);
	local_position = get_sprite_corner(corner);
	gl_Position = project_to_clip_space(view_offset_m + radius_m * (frame.camera.right * local_position.x +
									frame.camera.up * local_position.y));
	float fade = saturate(4.0 - 8.0 * distance_m / particle.box_size_m) * saturate(distance_m - 0.5) *
		     saturate(depth_m) * saturate(get_local_depth_m() - depth_m);
	sprite_params = vec4(random.xy, particle.optical_depth * fade * square(particle.radius_m / radius_m), 2.0);
}

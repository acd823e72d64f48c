// The skin atlas: each species' albedo, and in alpha the weight of its mirror-like scales.
#include "uniforms.h"

float evaluate_band(float coord, float center, float half_width)
{
	return 1.0 - smoothstep(0.7 * half_width, 1.3 * half_width, abs(coord - center));
}

// `u` is from the nose, and `y` from -1 at the belly to 1 at the back. `fin` is 1 on the fins.
vec4 evaluate_species_color(int species, float u, float y, float fin, float mottle, float spots)
{
	float back = smoothstep(0.25, 0.85, y + 0.05 * mottle), tail = smoothstep(-0.04, 0.02, u - SKIN_TAIL_U);
	const vec3 YELLOW = vec3(0.8, 0.6, 0.03);
	switch (species) {
	case SPECIES_SARDINE:
		return mix(mix(vec4(0.7, 0.72, 0.73, 0.95), vec4(0.03, 0.09, 0.13, 0.4), back),
			   vec4(0.1, 0.12, 0.13, 0.0), fin);
	case SPECIES_JACK:
		return mix(mix(vec4(0.74, 0.77, 0.78, 0.65), vec4(0.07, 0.14, 0.17, 0.4), back),
			   vec4(0.09, 0.1, 0.08, 0.0), fin);
	case SPECIES_SNAPPER:
		return mix(mix(vec4(0.8, 0.76, 0.76, 0.35), vec4(mix(vec3(0.14, 0.2, 0.32), YELLOW, 0.5 * spots), 0.25),
			       back),
			   vec4(YELLOW, 0.05),
			   max(max(tail, fin * step(0.0, y)), evaluate_band(y, 0.12, 0.06 + 0.5 * u * u * u)));
	case SPECIES_DAMSELFISH:
		return vec4(vec3(mix(0.5, 0.24, back) * (1.0 - 0.35 * fin)), 0.15);
	case SPECIES_SERGEANT_MAJOR: {
		float bars = evaluate_band(fract((u + 0.015 * y * y) / 0.125), 0.5, 0.2) * evaluate_band(u, 0.5, 0.3) *
			     smoothstep(-1.0, -0.3, y);
		vec3 ground =
			mix(vec3(0.5, 0.55, 0.57), 0.8 * YELLOW, smoothstep(0.1, 0.7, y) * smoothstep(0.15, 0.25, u));
		return vec4(mix(mix(ground, vec3(0.015), bars), vec3(0.33, 0.33, 0.34), 0.8 * fin), 0.15);
	}
	case SPECIES_SURGEONFISH:
		return vec4(mix(mix(vec3(0.035, 0.08, 0.17) * (1.0 + 0.25 * sin(38.0 * y + mottle)),
				    vec3(0.015, 0.025, 0.07), 0.7 * max(fin, 1.0 - smoothstep(0.1, 0.24, u))),
				YELLOW, tail * (1.0 - smoothstep(0.93, 0.97, u))),
			    0.05);
	case SPECIES_BASS: {
		vec3 ground =
			mix(vec3(0.42, 0.4, 0.3), vec3(0.1, 0.085, 0.05), smoothstep(-0.8, 0.2, y + 0.25 * mottle));
		return vec4(
			mix(ground * (1.0 + 0.2 * mottle), vec3(0.5, 0.48, 0.38), smoothstep(0.9, 1.3, mottle) * back) *
				(1.0 - 0.45 * fin),
			0.08);
	}
	}
	return vec4(mix(vec3(0.025, 0.03, 0.04), vec3(0.6), spots), 0.03);
}

vec4 evaluate_skin(vec2 uv)
{
	ivec2 cell = ivec2(uv * vec2(2.0, 4.0));
	vec2 coord = fract(uv * vec2(2.0, 4.0));
	int species = 2 * cell.y + cell.x;
	float u = coord.x, y = (coord.y - 0.5) / SKIN_BODY_V;
	float fin = max(smoothstep(1.0, 1.08, abs(y)), smoothstep(0.0, 0.04, u - SKIN_TAIL_U));
	vec4 color = evaluate_species_color(species, u, y, fin, evaluate_fractal_noise(uv, 30, 3, 0.7, 130u),
					    1.0 - smoothstep(0.16, 0.26, compute_worley_distances(uv, 61, 131u).x));
	if (species == SPECIES_RAY)
		return color;
	float row = floor(9.0 * y), scale_edge = fract(42.0 * u + 0.5 * row + 0.8 * square(fract(9.0 * y) - 0.5));
	float scales = (0.5 - scale_edge) * 0.3 * smoothstep(0.19, 0.22, u);
	float rays = 0.25 * sin(u > SKIN_TAIL_U ? 34.0 * y : 210.0 * u);
	float gill = evaluate_band(u + 0.06 * y * y, 0.215, 0.005) * evaluate_band(y, -0.1, 0.75);
	float mouth = evaluate_band(y + 5.0 * u, -0.05, 0.09) * (1.0 - smoothstep(0.04, 0.06, u));
	return vec4(max(color.rgb * (1.0 + mix(scales, rays, fin)) * (1.0 - 0.55 * max(gill, mouth)), 0.0), color.a);
}

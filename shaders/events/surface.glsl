// What events add to the sea's surface: the big wave, and each splash's rings and foam.
#include "big_wave.h"

const bool HAS_EVENTS = (FRAME_VARIANT & FRAME_VARIANT_EVENTS) != 0;

bool has_big_wave()
{
	return HAS_EVENTS && frame.events.wave.weight > 0.0;
}

// The crest's ends trail its middle by this distance.
float compute_crest_lag_m(BigWave wave, float across_m)
{
	float side = across_m / get_big_wave_half_width_m(wave);
	return wave.height_m * (0.55 * sqrt(0.3 + side * side) - 0.3 +
				0.16 * evaluate_line_noise(0.7 * across_m / wave.height_m, wave.seed));
}

// Returns the distances from the focus: along the wave's heading as if its crests were straight, and across it.
vec2 convert_to_wave_space(BigWave wave, vec2 point)
{
	vec2 coord_m = rotate_to_heading(point - wave.position, wave.heading);
	return vec2(coord_m.x + compute_crest_lag_m(wave, coord_m.y), coord_m.y);
}

// The group's envelope, from 0 to 1. It grows until the focus, and then loses its energy by breaking.
float compute_group_envelope(BigWave wave, vec2 coord_m)
{
	float ahead = (coord_m.x - 0.5 * get_big_wave_crest_m(wave, 0.0)) / get_big_wavelength_m(wave.height_m);
	vec2 offset = vec2(ahead / (ahead > 0.0 ? 0.7 : mix(0.75, 1.5, wave.set_weight)),
			   coord_m.y / (1.45 * get_big_wave_half_width_m(wave)));
	float growth =
		1.0 - square(1.0 - smoothstep(-0.6, WAVE_FOCUS_S, wave.age_s) * smoothstep(0.0, 0.6, wave.age_s));
	return wave.weight * growth * max(1.02 * exp(-min(dot(offset, offset), 9.0)) - 0.02, 0.0);
}

struct WavePoint {
	vec2 offset_m;       // forwards and up
	float behind_m;      // the nearest crest
	float height_m;      // of that crest, over its trough
	float age, strength; // of its breaking
	float lobes;
};

// `depth_m` is that of still water, which limits a bore on a beach.
WavePoint evaluate_big_wave(BigWave wave, vec2 coord_m, float envelope, float depth_m)
{
	float wavelength_m = get_big_wavelength_m(wave.height_m), side = coord_m.y / get_big_wave_half_width_m(wave);
	float index = round((get_big_wave_crest_m(wave, 0.0) - coord_m.x) / wavelength_m);
	float crest_m = get_big_wave_crest_m(wave, index);
	WavePoint point;
	point.behind_m = crest_m - coord_m.x;
	point.strength = get_breaking_strength(wave, index, side);
	vec2 cell = vec2(coord_m.y, 0.3 * crest_m) / wave.height_m;
	point.lobes = evaluate_plane_noise(1.3 * cell.x, cell.y, wave.seed + 1u) +
		      0.5 * evaluate_plane_noise(4.1 * cell.x, 3.0 * cell.y, wave.seed + 2u);
	point.age = get_breaking_age(wave, crest_m, side) + 0.2 * point.lobes;
	float local_age = get_breaking_age(wave, coord_m.x, side);
	point.height_m = wave.height_m * envelope * mix(1.0, 0.4, smoothstep(0.7, 3.2, local_age));
	if (HAS_SHORE)
		point.height_m *=
			max(depth_m, 0.0) * inversesqrt(square(depth_m) + square(0.25 * point.height_m) + 1e-3);
	float steepness = square(envelope) * smoothstep(-2.8, -0.2, local_age);
	float lip_age = saturate(point.age),
	      lip_m = point.height_m * point.strength * (1.0 - smoothstep(1.0, 1.9, point.age));
	WaveShape shape = WaveShape(point.height_m, wavelength_m, 1.2 + steepness * vec2(2.0, 0.5),
				    0.6 * lip_m * smoothstep(-1.8, 0.2, point.age) *
					    saturate(4.0 - 8.0 * abs(point.behind_m) / wavelength_m),
				    lip_m * lip_age * vec2(0.9, 0.75 * lip_age));
	point.offset_m = evaluate_wave_shape(shape, point.behind_m) - vec2(0.0, 0.22 * point.height_m);
	return point;
}

// The coverage of tumbling whitewater. It starts at the crest, and spreads down the face.
float compute_big_wave_roller(WavePoint point, float wave_height_m)
{
	float spread = square(smoothstep(-0.6, 1.7, point.age)), behind = point.behind_m / wave_height_m;
	float toe = mix(0.08, 0.95 + 0.25 * point.lobes, spread), tail = mix(0.25, 1.5 - 0.6 * point.lobes, spread);
	return smoothstep(-1.4 * toe, -0.5 * toe, behind) * (1.0 - smoothstep(0.2 * tail, 1.3 * tail, behind)) *
	       smoothstep(-0.7, 0.2, point.age) * (1.0 - smoothstep(2.5, 6.0, point.age + point.lobes)) *
	       point.strength * smoothstep(0.0, 0.12, point.height_m / wave_height_m) *
	       min(0.8 - 0.25 * point.lobes * spread, 1.0);
}

// A higher wave has larger lumps.
float get_lump_scale(BigWave wave)
{
	return min(2.2 / wave.height_m, 1.0);
}

// For the lumps' texture, which moves with the crest.
vec2 get_roller_coord_m(BigWave wave, vec2 coord_m, WavePoint point)
{
	return get_lump_scale(wave) *
	       vec2(coord_m.y, point.behind_m + sign(point.behind_m) * (0.78 * point.height_m - point.offset_m.y) -
				       point.offset_m.x + 1.5 * wave.age_s);
}

vec3 compute_big_wave_displacement(vec2 position, float width_m, float depth_m)
{
	BigWave wave = frame.events.wave;
	vec2 coord_m = convert_to_wave_space(wave, position);
	float envelope = compute_group_envelope(wave, coord_m);
	if (envelope == 0.0)
		return vec3(0.0);
	WavePoint point = evaluate_big_wave(wave, coord_m, envelope, depth_m);
	float roller = compute_big_wave_roller(point, wave.height_m);
	if (roller > 0.0)
		point.offset_m += 0.09 * roller * point.height_m * smoothstep(0.2, 1.6, point.age) *
				  (0.8 + sample_roller_lumps(get_roller_coord_m(wave, coord_m, point),
							     width_m * get_lump_scale(wave))
						 .x);
	return vec3(wave.heading * point.offset_m.x, point.offset_m.y).xzy;
}

// Moves a mesh vertex towards the highest crest, so that the face and the lip have several times as many.
vec2 concentrate_at_big_wave(vec2 position)
{
	BigWave wave = frame.events.wave;
	vec2 coord_m = convert_to_wave_space(wave, position);
	float behind = (get_big_wave_crest_m(wave, 0.0) - coord_m.x) / (3.0 * wave.height_m);
	return position + wave.heading * 2.3 * wave.height_m * compute_group_envelope(wave, coord_m) * behind *
				  square(square(saturate(1.0 - behind * behind)));
}

// Each breaker leaves a patch of foam, which thins into the foam texture.
float compute_big_wave_foam(BigWave wave, vec2 coord_m)
{
	vec2 cell = coord_m / wave.height_m;
	float patches = evaluate_plane_noise(0.9 * cell.y, 0.4 * cell.x, wave.seed + 3u) +
			0.6 * evaluate_plane_noise(2.7 * cell.y, 0.8 * cell.x, wave.seed + 4u);
	float side = coord_m.y / get_big_wave_half_width_m(wave), foam = 0.0;
	float age = get_breaking_age(wave, coord_m.x, side) + 0.5 * patches;
	unrolled_for (int index = 0; index < 2; index++) {
		float elapsed_s =
			(get_big_wave_crest_m(wave, float(index)) - coord_m.x) / get_big_wave_speed_mps(wave.height_m);
		foam = max(foam, get_breaking_strength(wave, float(index), side + 0.15 * patches) *
					 smoothstep(-0.1, 0.1, elapsed_s) *
					 exp(-max(elapsed_s, 0.0) * 0.25 * exp(-0.9 * patches)));
	}
	return 0.75 * foam * smoothstep(0.0, 1.2, age) * (1.0 - smoothstep(2.0, 6.0, age));
}

void add_big_wave(inout Surf surf, vec2 position)
{
	BigWave wave = frame.events.wave;
	vec2 coord_m = convert_to_wave_space(wave, position);
	if (any(greaterThan(abs(coord_m), vec2(24.0 * wave.height_m))))
		return;
	surf.foam = mix(surf.foam, 1.0, compute_big_wave_foam(wave, coord_m) * smoothstep(0.0, 0.1, surf.thickness_m));
	float step_m = 0.02 * wave.height_m;
	vec2 behind_m = coord_m - vec2(step_m, 0.0);
	WavePoint point = evaluate_big_wave(wave, coord_m, compute_group_envelope(wave, coord_m), surf.sand_depth_m);
	vec2 tangent =
		evaluate_big_wave(wave, behind_m, compute_group_envelope(wave, behind_m), surf.sand_depth_m).offset_m -
		point.offset_m;
	surf.slope -= wave.heading * tangent.y / max(step_m - tangent.x, 0.25 * abs(tangent.y) + 1e-4);
	float rise_m = max(point.offset_m.y, -0.7 * max(surf.thickness_m, 0.0));
	surf.thickness_m += rise_m;
	surf.displacement.y += rise_m;
	float height = point.offset_m.y / wave.height_m;
	surf.translucency += smoothstep(0.0, 0.75, height) * (1.0 - smoothstep(0.0, wave.height_m, point.behind_m)) *
			     (1.0 - 0.7 * smoothstep(1.0, 2.5, point.age)) * (1.0 - saturate(surf.translucency));
	float roller = compute_big_wave_roller(point, wave.height_m);
	if (roller > surf.roller) {
		surf.roller = roller;
		surf.roller_coord = vec3(get_roller_coord_m(wave, coord_m, point), 0.0);
	}
}

void add_splash(inout Surf surf, Splash splash, vec2 offset_m, float width_m)
{
	float distance_m = length(offset_m) + 1e-3, distance = distance_m / splash.radius_m;
	float age = splash.age_s * sqrt(GRAVITY / splash.radius_m);
	// Cauchy and Poisson's rings: each wavelength is where its group speed has carried it.
	float phase_rad = age * age / (4.0 * distance + 1.0), wavenumber = phase_rad / (distance + 0.25);
	float window = splash.weight * (1.0 - smoothstep(0.5, 1.0, distance / SPLASH_REACH));
	surf.slope += offset_m / distance_m * sin(1.6 * phase_rad) * window * 0.9 * wavenumber *
		      exp(-min(0.07 * wavenumber * wavenumber, 20.0)) / (1.5 + distance) *
		      saturate(1.5 - 1.6 * wavenumber * width_m / splash.radius_m);
	vec2 cell = 1.1 * offset_m / splash.radius_m;
	float reach = (0.55 * sqrt(age) * inversesqrt(1.0 + 0.03 * age) + 0.01) *
		      (1.0 + 0.4 * evaluate_plane_noise(cell.x, cell.y, splash.seed));
	surf.foam = mix(surf.foam, 1.0,
			window * smoothstep(0.0, 0.5, age) * exp(-0.07 * age) *
				(1.0 - smoothstep(0.35, 1.45, distance / reach)) * 0.95);
}

// Returns `surf` with the events added.
Surf add_events(Surf surf, vec2 position, Footprint footprint)
{
	float width_m = max(footprint.width_m, 0.25 * footprint.length_m);
	if (has_big_wave())
		add_big_wave(surf, position);
	if (!HAS_EVENTS || any(lessThan(position, frame.events.splash_min)) ||
	    any(greaterThan(position, frame.events.splash_max)) || surf.thickness_m <= 0.0)
		return surf;
	rolled_for (uint i = 0u; i < frame.events.splash_count; i++) {
		vec2 offset_m = position - frame.events.splashes[i].position;
		if (dot(offset_m, offset_m) < square(SPLASH_REACH * frame.events.splashes[i].radius_m) &&
		    frame.events.splashes[i].kind != SPLASH_BLOW)
			add_splash(surf, frame.events.splashes[i], offset_m, width_m);
	}
	return surf;
}

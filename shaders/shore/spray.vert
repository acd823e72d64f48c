#version 460
#extension GL_GOOGLE_include_directive : require

// One stateless triangle per sprite of the surf's spray. Each cycle picks a crest or a rock near the camera.
#include "render/frame.glsl"
#include "shore/sea.glsl"

layout(location = 0) out vec2 local_position;
layout(location = 1) flat out vec4 sprite_params; // noise uv, optical depth, dispersion
PUSH(float);                                      // the sprite count

const float SPRITES_PER_WAVE_HEIGHT = 170.0; // along the shore

struct Sprite {
	ShorePoint point;
	float height_m, radius_m, optical_depth;
	float dispersion; // 0 for a solid lump, 1 for droplets, 2 for mist
};

// Inverts the nodes' phase.
float find_crest_offshore_m(int train, float phase)
{
	int node = 0;
	unrolled_for (int stride = SURF_NODE_COUNT / 2; stride > 0; stride /= 2)
		node += node + stride < SURF_NODE_COUNT - 1 && shore.nodes[train][node + stride].phase < phase ? stride
													       : 0;
	float inner = shore.nodes[train][node].phase, outer = shore.nodes[train][node + 1].phase;
	return compute_node_offshore_m(get_mean_waterline_m(), shore.outer_m,
				       float(node) + saturate((phase - inner) / (outer - inner)));
}

// `life` is the elapsed fraction of the sprite's lifetime.
Sprite compute_crest_sprite(int train_index, float along_m, float life, vec4 random, bool is_mist)
{
	WaveTrain train = shore.trains[train_index];
	float clock = train.phase - train.alongshore_cycles_per_m * along_m, life_s = life * SPRAY_LIFETIME_S;
	float birth_phase = random.w * (sample_break_point(train_index, 1.1).phase + 0.3);
	int offset = int(round(birth_phase + clock - life_s / train.period_s)), index = wrap_crest_index(train, offset);
	float phase = float(offset) + compute_crest_delay(train, index, along_m) - clock;
	float relative_height = compute_crest_height(train, index, along_m, compute_rip_weight(shore.coast, along_m));
	BreakPoint point = sample_break_point(train_index, relative_height);
	float age = ((point.phase - phase) * train.period_s - life_s) / compute_plunge_duration_s(point.height_m);

	Sprite sprite = Sprite(ShorePoint(along_m, find_crest_offshore_m(train_index, phase)), 0.0, 0.0, 0.0, 0.0);
	SurfNode node = sample_surf_node(train_index, sprite.point.offshore_m);
	float height_m =
		min(relative_height * train.height_m * node.gain, node.max_height_m) * compute_bore_height_ratio(age);
	float depth_m = compute_sand_depth_m(shore.coast, sprite.point),
	      plunging = compute_plunging_weight(train.iribarren);
	float strength = smoothstep(0.12, 0.7, height_m) * smoothstep(0.0, 0.12, life) * (1.0 - life);
	sprite.height_m = compute_mean_level_m(depth_m);
	// Spray rises in separate plumes.
	float plume = square(saturate(0.5 + 0.75 * evaluate_plane_noise(0.8 * along_m / shore.height_m, 0.5 * age,
									train.seed + uint(index))));
	if (is_mist) {
		// Wind that blows up the face carries spindrift off the lip, and the impact leaves mist.
		float wind_mps = max(shore.offshore_wind_mps, 0.0),
		      lag_mps = 1.0 / (node.cycles_per_m * train.period_s);
		float spindrift_weight = smoothstep(1.5, 8.0, wind_mps) * smoothstep(-1.0, -0.2, age) *
					 (1.0 - smoothstep(0.4, 1.6, age));
		sprite.point.offshore_m += life_s * life * (0.7 * lag_mps + 0.4 * random.x * wind_mps) - 0.5 * height_m;
		sprite.height_m +=
			height_m * (0.8 + life * (1.4 - 0.6 * life) *
						  (0.2 + (0.3 + 1.1 * spindrift_weight) * random.y * (0.3 + plume)));
		sprite.radius_m = height_m * (0.12 + 0.5 * life);
		// The wind carries it along the shore too.
		sprite.point.along_m +=
			life * life_s * 0.4 * sea.wind_mps *
			(rotate_to_heading(sea.lobes[LOBE_WIND].heading, shore.coast.seaward).y + random.z - 0.5);
		sprite.optical_depth =
			strength * (0.15 + plume) *
			(0.8 * spindrift_weight + 0.15 * smoothstep(1.0, 1.8, age) * (1.0 - smoothstep(2.0, 4.5, age)));
		sprite.dispersion = 1.5 + 0.5 * life;
		return sprite;
	}
	// The lip lands in a burst, and the bore goes on throwing smaller splashes.
	float burst = (0.25 + 0.75 * plunging) * smoothstep(0.4, 0.9, age) * (1.0 - smoothstep(1.1, 2.4, age));
	float rise = (0.2 + 0.9 * burst) * square(random.y) * (0.1 + plume) * 4.0 * life * (1.0 - 0.85 * life);
	sprite.point.offshore_m -= height_m * (2.2 * random.x * smoothstep(0.0, 1.0, age) - 0.9 * life);
	sprite.height_m += height_m * (0.78 - 0.8 * random.x * smoothstep(0.0, 1.0, age) + rise);
	sprite.radius_m = height_m * (0.17 + 0.22 * burst) * (0.5 + random.z) * (0.7 + 0.9 * life);
	sprite.optical_depth = 3.5 * (0.2 + plume) * strength * smoothstep(-0.3, 0.5, age) *
			       compute_dissipation(train, node, depth_m + compute_mean_level_m(depth_m), age);
	sprite.dispersion = 0.45 + life * (0.5 + 0.5 * random.y);
	return sprite;
}

// A crest bursts against the seaward side of a stack, or against the foot of a cliff.
Sprite compute_rock_sprite(int train_index, float along_m, float life, vec4 random)
{
	ShorePoint point = ShorePoint(along_m, random.w * MAX_ROCK_OFFSHORE_M);
	ShoreRock stack = get_shore_rock(shore.coast, point, STACK_CELL_M);
	float angle_rad = 5.0 * (random.z - 0.3), inside_m = 0.0;
	if (stack.radius_m > 0.0 && random.z < 0.6) {
		point = ShorePoint(stack.center.along_m + stack.radius_m * sin(angle_rad),
				   stack.center.offshore_m + stack.radius_m * cos(angle_rad));
	} else {
		rolled_for (int i = 0; i < 4; i++) {
			inside_m = compute_cliff_distance_m(shore.coast, point) + 5.0;
			point.offshore_m += inside_m;
		}
	}
	RockImpact impact = find_rock_impact(train_index, point);
	float height_m = impact.height_m, elapsed_s = impact.elapsed_s - life * SPRAY_LIFETIME_S;
	float rise = (0.3 + 3.0 * random.y * random.x) * 4.0 * life * (1.0 - 0.8 * life);
	point.offshore_m += height_m * life * random.x;
	return Sprite(point, height_m * (0.4 + rise), height_m * (0.35 + 0.4 * random.y) * (0.6 + life),
		      2.0 * smoothstep(0.0, 0.1, elapsed_s) * (1.0 - smoothstep(0.4, 1.7, elapsed_s)) *
			      saturate(3.0 - abs(inside_m)) * smoothstep(0.2, 0.8, height_m) *
			      smoothstep(0.0, 0.12, life) * (1.0 - life),
		      0.2 + 1.3 * life);
}

void main()
{
	uint index = uint(gl_VertexIndex) / 3u, corner = uint(gl_VertexIndex) % 3u;
	float cycle_phase = frame.spray.phase + fract(0.618034 * float(index)), life = fract(cycle_phase);
	uint bits = hash_uint(index + hash_uint(frame.spray.cycles[int(cycle_phase >= 1.0)]));
	vec4 random = unpackUnorm4x8(hash_uint(bits));

	// Sprites are densest along the part of the surf that the camera faces.
	int train_index = hash_to_unit_float(bits + 2u) < compute_swell_weight() ? SURF_SWELL : SURF_WIND_SEA;
	ShorePoint camera = get_shore_point(frame.camera.position.xz);
	float range_m = length(vec3(camera.offshore_m - sample_break_point(train_index, 0.7).offshore_m,
				    frame.camera.position.y, 25.0));
	float side = 2.0 * unpackUnorm2x16(bits).x - 1.0,
	      facing = rotate_to_heading(frame.camera.forward.xz, shore.coast.seaward).y;
	float spread_m = range_m * (0.2 * frame.camera.half_extent.x + 0.15 * abs(facing));
	float along_m = camera.along_m + 1.3 * range_m * facing + spread_m * sinh(3.0 * side);
	// The excess over the density that the waves' size needs is dropped, and a shortage makes sprites more opaque.
	float density_ratio = push * shore.height_m / (6.0 * spread_m * cosh(3.0 * side) * SPRITES_PER_WAVE_HEIGHT);
	gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
	local_position = get_sprite_corner(corner);
	sprite_params = vec4(0.0);
	if (hash_to_unit_float(bits + 1u) * density_ratio > 1.0 || shore.height_m < 0.05)
		return;
	Sprite sprite = shore.coast.kind == SHORE_ROCKY && index % 3u == 1u
				? compute_rock_sprite(train_index, along_m, life, random)
				: compute_crest_sprite(train_index, along_m, life, random, index % 3u == 0u);

	if (sprite.optical_depth < 0.01)
		return;
	vec2 point = rotate_from_heading(
		vec2(sprite.point.offshore_m + compute_coastline_m(shore.coast, sprite.point.along_m),
		     sprite.point.along_m),
		shore.coast.seaward);
	vec3 view_offset_m = vec3(point, sprite.height_m).xzy - get_eye_position();
	// Nearer by its size, so that the surface does not cut it.
	view_offset_m *= max(1.0 - sprite.radius_m / length(view_offset_m) - 0.008, 0.5);
	gl_Position = project_to_clip_space(
		view_offset_m + min(sprite.radius_m, 0.08 * length(view_offset_m)) *
					(frame.camera.right * local_position.x + frame.camera.up * local_position.y));
	float fade = smoothstep(2.0, 6.0, length(view_offset_m)) * saturate(8.0 - 8.0 * abs(side));
	sprite_params =
		vec4(unpackUnorm4x8(bits).zw, fade * sprite.optical_depth * inversesqrt(clamp(density_ratio, 0.3, 1.0)),
		     sprite.dispersion);
}

// Closed-form motion of fish and birds. An animal faces along its own velocity, which is a difference of positions.
#include "path.glsl"
#include "uniforms.h"

layout(PASS_SET) uniform sampler2DArray seafloor_envelope;

// Positions at three times, sample_interval_s apart, are relative to the territory's centre.
float sample_interval_s = min(0.2, 0.1 * frame.clock_period_s);

struct Trajectory {
	vec3 positions[3];
	float formation_height_m, half_height_m; // of this member in its group, and of the group
	float stroke_rad;                        // the phase of the tail beat
	float extra_roll_rad;
};

// Points that fill the unit disc evenly, on a sunflower spiral.
vec2 get_disc_point(uint index, float count)
{
	float angle_rad = TAU * fract(0.381966 * float(index)) - PI;
	return sqrt((float(index) + 0.5) / count) * vec2(cos(angle_rad), sin(angle_rad));
}

float get_sample_delay_s(int sample_index)
{
	return sample_interval_s * float(1 - sample_index);
}

float compute_wander_height_m(GroupMotion motion, uint seed, float delay_s)
{
	float rate_rad_s = motion.speed_mps / (motion.radius_m + 4.0 * motion.vertical_range_m);
	return motion.vertical_range_m *
	       (0.7 * sin(get_angle_rad(get_oscillator(0.9 * rate_rad_s, seed + 5u), delay_s)) +
		0.3 * sin(get_angle_rad(get_oscillator(2.3 * rate_rad_s, seed + 6u), delay_s)));
}

// A member's small movements about its position in the formation, from -1 to 1.
vec3 compute_jitter(uint seed, float delay_s)
{
	vec3 jitter;
	unrolled_for (int i = 0; i < 3; i++)
		jitter[i] = sin(get_angle_rad(
			get_oscillator(0.5 + 0.8 * hash_to_unit_float(seed + uint(i)), seed + uint(i)), delay_s));
	return jitter;
}

// `lateral_m` is the distance from the path, which lengthens the outside of a turn.
float compute_stroke_rad(Path path, float delay_s, float lateral_m, float stride_m, uint seed)
{
	vec2 excess = evaluate_path_excess(path, delay_s);
	float speed_mps = get_mean_speed_mps(path) - lateral_m * path.rates_rad_s.x;
	return get_oscillator(TAU * max(speed_mps, 0.01) / stride_m, seed).angle_rad +
	       TAU * (excess.x - lateral_m * excess.y) / stride_m;
}

// Each member repeats the group's path after its own delay, so the school bends as it turns.
Trajectory trace_school_member(Instance group, uint member, uint seed, float length_m)
{
	float rank_count = count_school_ranks(float(group.member_count));
	float file_count = ceil(float(group.member_count) / rank_count);
	uint file = member / uint(rank_count);
	float radius_m = get_bundle_radius_lengths(file_count) * group.scale.z;
	vec2 section_m = radius_m * get_disc_point(file, file_count);
	float rank = float(member % uint(rank_count)) + 0.7 * rank_count * hash_to_unit_float(group.seed + file);
	float delay_s = rank * RANK_SPACING_LENGTHS * group.scale.z / group.motion.speed_mps;
	Path path = get_path(group.motion.speed_mps, group.motion.radius_m, 0.55, group.seed);

	Trajectory trajectory;
	rolled_for (int i = 0; i < 3; i++) {
		float sample_delay_s = delay_s + get_sample_delay_s(i);
		vec2 heading = normalize(evaluate_path_velocity(path, sample_delay_s));
		vec3 jitter_m = 0.2 * group.scale.z * compute_jitter(seed, get_sample_delay_s(i));
		vec2 point = evaluate_path_position(path, sample_delay_s) + heading * jitter_m.z +
			     vec2(-heading.y, heading.x) * (section_m.x + jitter_m.x);
		trajectory.positions[i] =
			vec3(point,
			     0.6 * jitter_m.y + compute_wander_height_m(group.motion, group.seed, sample_delay_s))
				.xzy;
	}
	trajectory.formation_height_m = section_m.y;
	trajectory.half_height_m = radius_m;
	trajectory.stroke_rad = compute_stroke_rad(path, delay_s, section_m.x, STRIDE_LENGTHS * length_m, seed);
	trajectory.extra_roll_rad = 0.0;
	return trajectory;
}

// Each file is a ring about a vertical axis. Slow shear waves, which keep the spacing, change the ball's shape.
Trajectory trace_mill_member(Instance group, uint member, uint seed, float length_m)
{
	uint file = member / MILL_RANK_COUNT;
	float file_count = ceil(float(group.member_count) / float(MILL_RANK_COUNT)), unit_m = group.scale.z;
	vec2 disc_point = get_disc_point(file, file_count);
	// Outer files get up to 50 % of radial jitter.
	disc_point *= 1.0 + 0.5 * square(square(square(dot(disc_point, disc_point)))) * hash_to_unit_float(seed + 9u);
	vec2 section_m =
		get_bundle_radius_lengths(file_count) * unit_m * disc_point * vec2(1.0 / MILL_ASPECT, MILL_ASPECT);
	float radius_m = MILL_RADIUS_LENGTHS * unit_m * (1.1 - 0.35 * square(disc_point.y)) + section_m.x;
	radius_m = max(radius_m, 0.5 * MILL_RADIUS_LENGTHS * unit_m);
	Oscillator ring =
		get_oscillator(group.motion.speed_mps * (0.9 + 0.2 * hash_to_unit_float(group.seed + file)) / radius_m,
			       group.seed + file);
	ring.angle_rad +=
		TAU * (float(member % MILL_RANK_COUNT) + 0.3 * hash_to_unit_float(seed + 8u)) / float(MILL_RANK_COUNT);
	Path drift = get_path(0.1 * group.motion.speed_mps, group.motion.radius_m, 1.0, group.seed);

	Trajectory trajectory;
	rolled_for (int i = 0; i < 3; i++) {
		float delay_s = get_sample_delay_s(i), angle_rad = get_angle_rad(ring, delay_s);
		vec3 position = vec3(radius_m * cos(angle_rad), section_m.y, radius_m * sin(angle_rad));
		vec3 phases = vec3(get_angle_rad(get_oscillator(0.17, group.seed + 11u), delay_s),
				   get_angle_rad(get_oscillator(-0.13, group.seed + 12u), delay_s),
				   get_angle_rad(get_oscillator(0.21, group.seed + 13u), delay_s));
		position.y += 2.2 * unit_m *
			      (sin(0.13 * position.x / unit_m + phases.y) + sin(0.11 * position.z / unit_m - phases.x));
		position.xz += 3.0 * unit_m * sin(vec2(0.17, 0.12) * position.y / unit_m + phases.xz);
		position += vec3(evaluate_path_position(drift, delay_s), -section_m.y).xzy +
			    0.22 * unit_m * compute_jitter(seed, delay_s);
		trajectory.positions[i] = position;
	}
	trajectory.formation_height_m = section_m.y;
	trajectory.half_height_m = 1.5 * MILL_ASPECT * get_bundle_radius_lengths(file_count) * unit_m;
	trajectory.stroke_rad =
		get_oscillator(TAU * ring.rate_rad_s * radius_m / (STRIDE_LENGTHS * length_m), seed).angle_rad;
	// A wave of rolling passes through the school, and its flanks flash.
	float wave = sin(get_oscillator(1.3, group.seed + 14u).angle_rad +
			 dot(trajectory.positions[1].xz, vec2(0.16, 0.1)) / unit_m + 0.2 * section_m.y / unit_m);
	trajectory.extra_roll_rad =
		(0.4 + hash_to_unit_float(seed + 7u)) * 0.7 * square(square(square(max(wave, 0.0))));
	return trajectory;
}

// Members keep apart by having their own heights.
Trajectory trace_shoal_member(Instance group, uint member, uint seed, float length_m)
{
	float member_count = float(group.member_count);
	vec2 site_m =
		get_disc_point(member, member_count) * get_shoal_radius_lengths(member_count - 1.0) * group.scale.z;
	Path path = get_path(group.motion.speed_mps * (0.8 + 0.4 * hash_to_unit_float(seed + 9u)),
			     group.motion.radius_m * (0.6 + 0.4 * hash_to_unit_float(seed + 8u)), 1.0, seed);
	Trajectory trajectory;
	rolled_for (int i = 0; i < 3; i++)
		trajectory.positions[i] = vec3(site_m + evaluate_path_position(path, get_sample_delay_s(i)),
					       compute_wander_height_m(group.motion, seed, get_sample_delay_s(i)))
						  .xzy;
	trajectory.half_height_m = min(0.4 * (member_count - 1.0), 4.0) * group.scale.z;
	trajectory.formation_height_m = trajectory.half_height_m * (2.0 * fract(0.754878 * float(member)) - 1.0);
	float stride_m = (group.deformation == DEFORMATION_UNDULATE ? 1.0 : STRIDE_LENGTHS) * length_m;
	trajectory.stroke_rad = compute_stroke_rad(path, 0.0, 0.0, stride_m, seed);
	trajectory.extra_roll_rad = 0.0;
	return trajectory;
}

float sample_envelope_m(vec2 point)
{
	return frame.shows_seafloor != 0u ? sample_seafloor_levels(seafloor_envelope, 0, point, 0.0).x : 0.0;
}

// A group swims level with the high points of its territory, instead of following every hollow.
float find_territory_level_m(Instance group)
{
	float level_m = -1e4, radius_m = min(0.4 + 0.6 * group.motion.radius_m, 2.5);
	rolled_for (int i = 0; i < 4; i++)
		level_m = max(level_m, sample_envelope_m(group.position.xz +
							 0.7 * radius_m * vec2(2 * (i & 1) - 1, (i & 2) - 1)));
	return level_m;
}

// Fish swerve around the camera, but never so far that they would reach a pile.
vec3 compute_avoidance_m(vec3 position)
{
	vec3 camera = frame.camera.position, offset_m = position - camera;
	float radius_m = clamp(0.5 * compute_pile_distance_m(frame.structures, camera.x, camera.z), 0.0, 1.7);
	float squared_distance = dot(offset_m, offset_m) + 0.02;
	return offset_m * (sqrt(1.0 + square(radius_m) / squared_distance) - 1.0) / (1.0 + 0.1 * squared_distance);
}

// Moves a trajectory into the water, between the seafloor's envelope and the troughs. Returns the clearance between
// them.
float confine_to_water(inout Trajectory trajectory, Instance group)
{
	float bed_depth_m = get_water_depth_m(group.position.xz + trajectory.positions[1].xz);
	float depth_m = group.motion.follows_seafloor != 0u ? bed_depth_m : -group.position.y;
	vec3 surge_m = sample_orbital_displacement(group.position.xz + trajectory.positions[1].xz, depth_m);
	surge_m.xz *= inversesqrt(1.0 + 12.0 * dot(surge_m.xz, surge_m.xz));
	float ceiling_m = -0.2 - 0.3 * group.scale.z - sea.height_m, free_distance_m = 1e4;
	float level_m = find_territory_level_m(group);
	rolled_for (int i = 0; i < 3; i++) {
		vec3 position = trajectory.positions[i] + vec3(surge_m.x, group.position.y, surge_m.z);
		float floor_m =
			group.motion.clearance_m - bed_depth_m + sample_envelope_m(group.position.xz + position.xz);
		// A group that is too tall for the water is flattened.
		float vertical_scale = saturate(0.45 * (ceiling_m - floor_m) / max(trajectory.half_height_m, 1e-3));
		float margin_m = vertical_scale * trajectory.half_height_m;
		if (group.motion.follows_seafloor != 0u)
			position.y += group.motion.clearance_m - bed_depth_m + level_m + margin_m;
		position.y = -compute_smooth_max(-compute_smooth_max(position.y, floor_m + margin_m, 0.63),
						 margin_m - ceiling_m, 0.63);
		position.y += vertical_scale * trajectory.formation_height_m;
		position += compute_avoidance_m(position + vec3(group.position.x, 0.0, group.position.z));
		floor_m = group.motion.clearance_m - bed_depth_m + sample_envelope_m(group.position.xz + position.xz);
		position.y = max(min(position.y, ceiling_m), floor_m);
		free_distance_m = min(free_distance_m, ceiling_m - floor_m);
		trajectory.positions[i] = position;
	}
	return free_distance_m;
}

// Returns the slopes of the inner and outer wings. A gull flaps in bouts, and more when it climbs.
vec2 compute_wing_slopes(uint seed, float climb_mps)
{
	const float FLAP_RAD_S = TAU * 2.9;
	float flap_weight = smoothstep(0.2, 0.8,
				       0.7 * sin(get_oscillator(0.83, seed + 20u).angle_rad) +
					       0.5 * sin(get_oscillator(0.31, seed + 21u).angle_rad) + 0.5 * climb_mps -
					       0.02 * sea.wind_mps);
	float angle_rad = get_oscillator(FLAP_RAD_S, seed + 22u).angle_rad;
	return vec2(0.24, -0.2 + 0.2 * flap_weight) +
	       flap_weight * vec2(0.6 * sin(angle_rad), 0.85 * sin(angle_rad - 0.9));
}

void compute_animal_pose(inout Pose pose, Instance group, uint member)
{
	uint seed = hash_uint(group.seed + 64u * member + 32u);
	float size = 0.86 + 0.28 * hash_to_unit_float(seed + 16u), length_m = size * group.scale.z;
	Trajectory trajectory;
	if (group.anchor == ANCHOR_SCHOOL)
		trajectory = trace_school_member(group, member, seed, length_m);
	else if (group.anchor == ANCHOR_MILL)
		trajectory = trace_mill_member(group, member, seed, length_m);
	else
		trajectory = trace_shoal_member(group, member, seed, length_m);
	bool is_bird = group.anchor == ANCHOR_FLIGHT;
	if (!is_bird)
		pose.opacity = saturate(confine_to_water(trajectory, group) / 0.2);
	pose.origin = trajectory.positions[1] + group.position * vec3(1.0, is_bird, 1.0);
	pose.origin.y += is_bird ? sea.height_m : 0.0;

	vec3 velocity = (trajectory.positions[2] - trajectory.positions[0]) / (2.0 * sample_interval_s);
	vec2 acceleration = (trajectory.positions[2] - 2.0 * trajectory.positions[1] + trajectory.positions[0]).xz /
			    square(sample_interval_s);
	// A bird faces into the air that flows past it.
	if (is_bird)
		velocity.xz -= sea.lobes[LOBE_WIND].heading * min(sea.wind_mps, 0.4 * group.motion.speed_mps);
	float speed_mps = length(velocity.xz) + 1e-4;
	float lateral_acceleration = (acceleration.x * velocity.z - acceleration.y * velocity.x) / speed_mps;
	float curvature = lateral_acceleration * length_m / square(speed_mps + 0.02); // per body length
	float roll_rad =
		is_bird ? atan(lateral_acceleration / 9.81) : 0.45 * curvature * inversesqrt(1.0 + square(curvature));
	velocity.y *= inversesqrt(1.0 + square(0.6 * velocity.y / speed_mps));
	set_axes(pose, compute_rotation(normalize(velocity + 1e-7), trajectory.extra_roll_rad - roll_rad),
		 size * group.scale);

	pose.parameters[0] = is_bird ? vec4(compute_wing_slopes(seed, velocity.y), 0.0, 0.0)
				     : vec4(trajectory.stroke_rad, clamp(curvature, -1.2, 1.2), 0.0, 0.0);
	pose.tint = packUnorm4x8(unpackUnorm4x8(pose.tint) * (0.92 + 0.16 * hash_to_unit_float(seed + 17u)));
	pose.opacity *=
		compute_range_weight(group, pose.origin.xz) *
		smoothstep(0.0, 0.25, distance(pose.origin, get_eye_position()) - 0.5 * length_m - LENS_DISTANCE_M);
}

#version 460
#extension GL_GOOGLE_include_directive : require

// Resolves each drawn instance's anchor and motion into a pose.
#include "render/frame.glsl"
#include "seafloor/maps.glsl"
#include "shore/sea.glsl"

#include "buoy.glsl"

layout(constant_id = 0) const int HAS_LIFE = 0;
layout(local_size_x = 64) in;
BUFFER(scalar, readonly, Instance[], instances);
BUFFER(std430, readonly, uint[], sources);
BUFFER(scalar, writeonly, Pose[], poses);
PUSH(uint); // the pose count

// `roll_rad` raises the +x side.
mat3 compute_rotation(vec3 forward, float roll_rad)
{
	vec3 side = normalize(vec3(forward.z, 0.0, -forward.x) + vec3(1e-6, 0.0, 0.0)), up = cross(forward, side);
	return mat3(cos(roll_rad) * side + sin(roll_rad) * up, cos(roll_rad) * up - sin(roll_rad) * side, forward);
}

void set_axes(inout Pose pose, mat3 rotation, vec3 scale)
{
	unrolled_for (int i = 0; i < 3; i++)
		pose.axes[i] = rotation[i] * scale[i];
}

float compute_range_weight(Instance instance, vec2 point)
{
	return 1.0 - smoothstep(0.75, 1.0, distance(point, frame.camera.position.xz) / instance.range_m);
}

#include "waves/motion.glsl"

#include "events/pose.glsl"
#include "life/animals.glsl"
#include "life/plants.glsl"

void compute_static_pose(inout Pose pose, Instance instance)
{
	vec3 forward = vec3(sin(instance.bearing_rad), 0.0, -cos(instance.bearing_rad)) * cos(instance.pitch_rad);
	mat3 rotation = compute_rotation(vec3(forward.x, sin(instance.pitch_rad), forward.z), instance.roll_rad);
	vec3 scale = instance.scale;
	pose.origin = instance.position;
	float depth_m = get_water_depth_m(pose.origin.xz);
	if (instance.anchor == ANCHOR_BUOY) {
		rotation = get_buoy_rotation();
		pose.origin = derived.buoy_position;
	} else if (instance.anchor == ANCHOR_MOORING) {
		pose.origin.xz = vec2(0.0);
		pose.origin += derived.buoy_position - BUOY_KEEL_M * derived.buoy_up;
	} else if (instance.anchor == ANCHOR_PILE) {
		float ground_m =
			frame.shows_seafloor != 0u ? sample_seafloor(SEAFLOOR_SHAPE, pose.origin.xz, 0.0).x : 0.0;
		scale.y = max(pose.origin.y +
				      min(depth_m - get_recipe_weight(depth_m) * ground_m + 0.2, MAX_PILE_DEPTH_M),
			      0.01);
	} else if (HAS_EVENTS && instance.anchor == ANCHOR_SURFACE) {
		follow_surface(pose, instance, depth_m);
	} else if (instance.anchor != ANCHOR_WORLD) {
		vec4 shape = frame.shows_seafloor != 0u ? sample_seafloor(SEAFLOOR_SHAPE, pose.origin.xz,
									  instance.anchor == ANCHOR_TOP ? 0.0 : 0.3)
							: vec4(0.0);
		shape.xw += get_recipe_weight(depth_m) * min(shape.x, depth_m - SEAFLOOR_MIN_DEPTH_M) - shape.x;
		pose.origin.y += (instance.anchor == ANCHOR_TOP ? shape.w : shape.x) - depth_m;
		pose.ground_m = shape.x - depth_m - 0.03;
		// Shrinking hides the end of the range better than dithering would.
		scale *= compute_range_weight(instance, pose.origin.xz);
	}
	if (HAS_LIFE != 0 && (instance.anchor == ANCHOR_TOP || instance.deformation == DEFORMATION_SWAY))
		fit_plant(pose, instance, scale);
	if (HAS_SHORE && instance.deformation == DEFORMATION_NONE)
		pose.parameters[0].x = sample_sea_displacement(pose.origin.xz, 1.25).y;
	set_axes(pose, rotation, max(scale, 1e-4));
}

void main()
{
	uint index = gl_GlobalInvocationID.x;
	if (index >= push)
		return;
	Instance instance = instances[sources[index] >> MEMBER_BITS];
	Pose pose;
	pose.tint = instance.tint;
	pose.opacity = 1.0;
	pose.ground_m = -1e4;
	pose.deformation = instance.deformation;
	pose.parameters = vec4[](vec4(0.0), vec4(0.0));
	if (HAS_LIFE != 0 && instance.anchor >= ANCHOR_SCHOOL)
		compute_animal_pose(pose, instance, bitfieldExtract(sources[index], 0, MEMBER_BITS));
	else
		compute_static_pose(pose, instance);
	poses[index] = pose;
}

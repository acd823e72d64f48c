// Fits a plant to the seafloor and the water above it, and bends it with the waves' orbital motion.

// Returns the horizontal offset of a point `height_m` up the stem.
vec2 compute_sway_m(vec3 root, float height_m, vec2 lean)
{
	vec2 slope =
		lean + sample_orbital_displacement(root.xz, max(-root.y - height_m, 0.0)).xz * 2.2 / (0.6 + height_m);
	return height_m * slope * inversesqrt(1.0 + dot(slope, slope));
}

// A plant's mesh is 1 high.
void fit_plant(inout Pose pose, Instance instance, inout vec3 scale)
{
	if (instance.anchor == ANCHOR_TOP) {
		// The height map is only close to a solid's mesh, so a plant on a ledge could stand in open water.
		float drop_m = 0.0;
		unrolled_for (int i = 0; i < 4; i++) {
			vec2 offset_m = (0.08 + 0.12 * scale.x) * vec2(2 * (i & 1) - 1, (i & 2) - 1);
			drop_m = max(drop_m, pose.origin.y + get_water_depth_m(pose.origin.xz) -
						     sample_seafloor_top_m(pose.origin.xz + offset_m, 0.0));
		}
		scale *= saturate(2.4 - 4.0 * drop_m);
		pose.origin.y -= 0.6 * min(drop_m, 0.6);
	}
	if (instance.deformation != DEFORMATION_SWAY) {
		scale *= saturate((-pose.origin.y - 0.2 - 0.5 * sea.height_m) / max(scale.y, 1e-3));
		return;
	}
	float height_m = clamp(-pose.origin.y, 0.1, max(scale.y, 0.1));
	// A current leans the plant forwards, and its eddies pass over it.
	float eddy_rad = get_oscillator(0.37, 1u).angle_rad + dot(pose.origin.xz, vec2(0.21, 0.13));
	vec2 lean =
		0.1 * vec2(sin(instance.bearing_rad), -cos(instance.bearing_rad)) +
		0.12 / (1.0 + 0.3 * height_m) * vec2(sin(eddy_rad), sin(get_oscillator(0.59, instance.seed).angle_rad));
	pose.parameters[0] =
		vec4(compute_sway_m(pose.origin, height_m, lean),
		     mix(0.55, 0.9, saturate(0.3 * height_m)) * compute_sway_m(pose.origin, 0.5 * height_m, lean));
	pose.parameters[1] = vec4(1.0 / height_m, get_oscillator(2.1, instance.seed).angle_rad,
				  min(0.014 * height_m, 0.05) * (0.6 + min(sea.height_m, 1.5)),
				  solve_sea_displacement(pose.origin.xz, 1.25).y - 0.15 - 0.25 * sea.height_m);
}

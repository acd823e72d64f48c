// The part of the sky that a rocky shore's cliffs hide.

// The `direction.y` that just clears the cliffs on its bearing, from `point` at `height_m`. It is at least -1.
float compute_headland_slope(ShorePoint point, float height_m, vec3 direction)
{
	if (point.offshore_m > 1.7 * MAX_ROCK_OFFSHORE_M)
		return -1.0;
	vec2 heading = rotate_to_heading(direction.xz, shore.coast.seaward);
	float slope = -1.0, distance_m = 13.0;
	rolled_for (int i = 0; i < 5 && height_m + distance_m * direction.y < 0.6 * MAX_LAND_HEIGHT_M;
		    i++, distance_m *= 1.9) {
		float inside_m =
			compute_headland_distance_m(shore.coast, ShorePoint(point.along_m + distance_m * heading.y,
									    point.offshore_m + distance_m * heading.x));
		slope = max(slope, (compute_cliff_height_m(inside_m) - height_m) / distance_m);
	}
	return slope;
}

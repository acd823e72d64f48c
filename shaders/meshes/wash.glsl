// Foam where waves wash against the piles, the mast and the buoy.

float compute_structure_distance_m(vec2 point)
{
	float distance_m = compute_pile_distance_m(frame.structures, point.x, point.y);
	return frame.structures.has_buoy != 0u
		       ? min(distance_m, distance(point, derived.buoy_position.xz) - BUOY_RADIUS_M)
		       : distance_m;
}

// A collar that swells as a crest passes, and a trail downwind. `position` and `slope` are the surface's.
float compute_wash_coverage(vec3 position, vec2 slope)
{
	float distance_m = compute_structure_distance_m(position.xz);
	if (distance_m > 4.0)
		return 0.0;
	float strength = sea.height_m / (sea.height_m + 0.6);
	float surge = saturate(0.45 + 1.6 * position.y / (sea.height_m + 0.05) + 1.5 * length(slope));
	float collar = surge * exp(-max(distance_m, 0.0) / (0.06 + 0.35 * strength * surge));
	float trail_distance_m =
		compute_structure_distance_m(position.xz - 1.2 * strength * sea.lobes[LOBE_WIND].heading);
	float trail = 0.2 * exp(-max(trail_distance_m, 0.0) / (0.1 + 0.6 * strength)) * saturate(4.0 - distance_m);
	return min(1.3 * strength * (collar + trail), 0.85);
}

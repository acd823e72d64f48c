// Relief features and objects. Each is exactly zero beyond its bounding radius, so culling leaves no seam.
#include "rocks.h"

struct ObjectSample {
	float height_m; // above the base height; below -1 for no object
	float albedo, grain;
};

const ObjectSample NO_OBJECT = ObjectSample(-9.0, 0.0, 0.0);

vec2 transform_to_feature_space(Feature feature, vec2 point)
{
	return rotate_to_heading(point - feature.position, feature.heading);
}

// 1 at x = 0, falling smoothly to 0 for |x| >= 1.
float evaluate_bump_kernel(float x)
{
	return square(saturate(1.0 - x * x));
}

float compute_relief_m(Feature feature, vec2 local_position)
{
	vec3 size = feature.size_m;
	float normalized_radius = length(local_position) / size.x;
	if (feature.kind == FEATURE_POCKMARK)
		return size.z * (0.12 * evaluate_bump_kernel((normalized_radius - 1.1) / 0.4) -
				 evaluate_bump_kernel(normalized_radius));
	if (feature.kind == FEATURE_SCOUR)
		return -size.z * evaluate_bump_kernel(length(local_position / size.xy));
	// Two meandering furrows, each with a berm on either side, fading out at the ends.
	float furrow_m = 0.25 + 1.5 * size.z,
	      furrow_distance =
		      abs(abs(local_position.y + 0.3 * sin(0.35 * local_position.x + float(feature.seed & 255u))) -
			  size.y) /
		      furrow_m;
	return size.z *
	       (0.35 * evaluate_bump_kernel((furrow_distance - 1.4) / 0.8) - evaluate_bump_kernel(furrow_distance)) *
	       smoothstep(0.0, 0.25, 1.0 - abs(local_position.x) / size.x);
}

float compute_boulder_height_m(vec2 local_position, vec3 size, uint seed)
{
	vec2 mesh_position = vec2(-local_position.y / size.y, local_position.x / size.x);
	float top = sqrt(max(1.0 - dot(mesh_position, mesh_position), 0.0)), bottom = -top;
	for (uint i = 0u; i < BOULDER_PLANE_COUNT; i++) {
		BoulderPlane plane = get_boulder_plane(seed % BOULDER_VARIANT_COUNT, i);
		float limit = (plane.offset - dot(mesh_position, vec2(plane.x, plane.z))) / max(abs(plane.y), 1e-3);
		top = plane.y > 0.0 ? min(top, limit) : top;
		bottom = plane.y > 0.0 ? bottom : max(bottom, -limit);
	}
	return top > bottom ? size.z * mix(BOULDER_CENTER_HEIGHT, 1.0, top) : -9.0;
}

float compute_triangle_height_m(Feature feature, vec2 point)
{
	vec3 a = feature.corners[0], b = feature.corners[1] - a, c = feature.corners[2] - a;
	vec2 p = point - feature.position - a.xz;
	float area = b.x * c.z - b.z * c.x;
	vec2 barycentrics = vec2(p.x * c.z - p.y * c.x, b.x * p.y - b.z * p.x) / (abs(area) > 1e-9 ? area : 1e-9);
	return min(min(barycentrics.x, barycentrics.y), 1.0 - barycentrics.x - barycentrics.y) >= -1e-4
		       ? a.y + barycentrics.x * b.y + barycentrics.y * c.y
		       : -9.0;
}

ObjectSample sample_object(Feature feature, vec2 point)
{
	vec2 local_position = transform_to_feature_space(feature, point);
	vec3 size = feature.size_m;
	float height_m = -9.0, stone_albedo = 0.2 + 0.2 * hash_to_unit_float(feature.seed);
	switch (feature.kind) {
	case FEATURE_BOULDER:
		return ObjectSample(compute_boulder_height_m(local_position, size, feature.seed), stone_albedo,
				    GRAIN_STONE);
	case FEATURE_ROCK: {
		vec2 powers = pow(max(abs(local_position / size.xy), 1e-6), vec2(feature.exponent));
		float remainder = 1.0 - powers.x - powers.y;
		return ObjectSample(remainder > 0.0 ? size.z * pow(remainder, 1.0 / feature.exponent) : -9.0,
				    stone_albedo, GRAIN_STONE);
	}
	case FEATURE_BOX:
		height_m = all(lessThan(abs(local_position), size.xy)) ? size.z : -9.0;
		break;
	case FEATURE_MINE:
		height_m = length(local_position) < size.x
				   ? size.z * saturate(2.0 - 2.0 * length(local_position) / size.x)
				   : -9.0;
		break;
	case FEATURE_WRECK:
		break; // its triangles follow it
	case FEATURE_TRIANGLE:
		height_m = compute_triangle_height_m(feature, point);
		break;
	default:
		local_position.y += feature.kind == FEATURE_CABLE
					    ? 0.4 * sin(0.5 * local_position.x + float(feature.seed & 255u))
					    : 0.0;
		height_m = abs(local_position.x) < size.x && abs(local_position.y) < size.y
				   ? 0.7 * size.y + sqrt(size.y * size.y - local_position.y * local_position.y)
				   : -9.0;
	}
	return ObjectSample(height_m, 0.22, GRAIN_IRON);
}

ObjectSample select_higher_object(ObjectSample a, ObjectSample b)
{
	return a.height_m >= b.height_m ? a : b;
}

ObjectSample sample_scattered_rocks(vec2 point, bool is_large)
{
	float cell_m = is_large ? LARGE_ROCK_CELL_M : SMALL_ROCK_CELL_M;
	ObjectSample highest = NO_OBJECT;
	for (int i = 0; i < 4; i++) {
		ivec2 cell = ivec2(floor(point / cell_m - 0.5)) + ivec2(i & 1, i >> 1);
		ScatteredRock rock = get_scattered_rock(uint(cell.x), uint(cell.y), is_large, seafloor.seed);
		vec2 center = (vec2(cell) + vec2(rock.x, rock.z)) * cell_m;
		vec2 probe = center + seafloor.feather_m * vec2(rock.probe_x, rock.probe_z);
		if (distance(point, center) > rock.radius * cell_m ||
		    rock.min_density >=
			    seafloor.rock_density * get_rock_density(get_bottom_type(sample_zone_cell(probe))))
			continue;
		float height_m = compute_boulder_height_m(
			rotate_to_heading(point - center, vec2(cos(rock.angle_rad), sin(rock.angle_rad))),
			rock.radius * cell_m * vec3(1.0, rock.width_ratio, rock.height_ratio), rock.seed);
		highest = select_higher_object(
			highest, ObjectSample(height_m, 0.2 + 0.2 * hash_to_unit_float(rock.seed), GRAIN_STONE));
	}
	return highest;
}

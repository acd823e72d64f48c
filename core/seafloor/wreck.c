#include "wreck.h"

#include "settings/recipe.h"

/* This level has only the large surfaces. */
static constexpr int height_map_lod = 3;

static const struct mesh_paint iron_paint = {MATERIAL_RUST, {{0.3f, 0.17f, 0.1f}}};
static const vec3s x_axis = {{1, 0, 0}}, y_axis = {{0, 1, 0}}, z_axis = {{0, 0, 1}};

static double get_half_beam(double z)
{
	return 0.235 * (z > 0 ? 1 - pow(z, 2.8) : sqrt(fmax(1 - pow(-z, 5), 0)));
}

static double get_deck_height(double z)
{
	return 0.17 + (z > 0 ? 0.09 : 0.04) * z * z;
}

/* `girth` is 0 at the keel, 1 at the deck's edge and a little more on the bulwark, with the side's sign. */
static vec3s get_hull_position(double z, double girth)
{
	double height = fabs(girth), fullness = mix(0.3, 1.1, pow(fabs(z), 3));
	double overhang = (z > 0 ? 0.1 : 0.2) * (1 - height) * (z > 0 ? 1 : 1 - height) * z * z * z;
	return make_vec3s(copysign(get_half_beam(z) * pow(fmin(height, 1), fullness * (1 - 0.5 * height)), girth),
			  mix(-0.09, get_deck_height(z), height), z - overhang);
}

/* Above 0 where the plating has gone: in a breach on each side, and wherever rust has eaten through. */
static double evaluate_decay(const struct mesh_builder *builder, vec3s position)
{
	double breach = fmax(1 - hypot((position.z - 0.3) / 0.27, (position.y - 0.13) / 0.11),
			     0.6 - hypot((position.z + 0.62) / 0.2, (position.y - 0.17) / 0.13));
	return 0.9 * fmax(breach, 0) + 0.6 * mesh_evaluate_noise(builder, position, 7) +
	       0.45 * mesh_evaluate_noise(builder, position, 23) + 1.1 * fmin(position.y - 0.17, 0.03) - 0.27;
}

/* Plates differ in colour and have buckled, and growth makes them lumpy. */
static struct mesh_point *add_plating_point(struct mesh_builder *builder, vec3s position, vec3s outward)
{
	double strake = floor(position.y / 0.05), plate = floor(position.z / 0.16 + 0.5 * strake);
	double shade = mesh_get_random(builder, (uint32_t)(64 * (strake + 9) + plate + 20), -1, 1);
	double offset = 0.0018 * (shade + 2 * fmod(strake + 8, 2)) + 0.01 * mesh_evaluate_noise(builder, position, 6) +
			0.005 * mesh_evaluate_noise(builder, position, 37);
	struct mesh_point *point = mesh_add_point(builder, offset_vec3s(position, outward, offset));
	point->paint.albedo = scale_vec3s(point->paint.albedo, 1 + 0.3 * shade);
	point->is_hole = builder->lod < height_map_lod && evaluate_decay(builder, position) > 0;
	return point;
}

static void add_hull(struct mesh_builder *builder)
{
	uint32_t station_count = mesh_get_lod_count(builder, 144, 16),
		 strake_count = mesh_get_lod_count(builder, 24, 3);
	for (int side = -1; side <= 1; side += 2) {
		for (uint32_t station = 0; station <= station_count; station++) {
			double z = sin(1.2 * (2.0 * station / station_count - 1)) / sin(1.2);
			for (uint32_t strake = 0; strake <= strake_count; strake++)
				add_plating_point(
					builder,
					get_hull_position(z, side * mix(0.02, 1.16, (double)strake / strake_count)),
					make_vec3s(side * (1 - pow(z, 8)), 0, 0));
		}
		mesh_end_grid(builder, strake_count + 1);
	}
}

static bool is_over_hold(double z)
{
	return (z > 0.1 && z < 0.56) || (z > -0.74 && z < -0.52);
}

static void add_deck(struct mesh_builder *builder)
{
	uint32_t station_count = mesh_get_lod_count(builder, 112, 18),
		 column_count = mesh_get_lod_count(builder, 28, 4);
	for (uint32_t station = 0; station <= station_count; station++) {
		double z = 1.99 * station / station_count - 0.995;
		for (uint32_t column = 0; column <= column_count; column++) {
			double across = 1 - 2.0 * column / column_count;
			vec3s position =
				make_vec3s(across * get_half_beam(z), get_deck_height(z) - 0.008 * across * across, z);
			struct mesh_point *point = add_plating_point(builder, position, y_axis);
			point->is_hole |= builder->lod < height_map_lod && is_over_hold(z) && fabs(across) < 0.62;
		}
	}
	mesh_end_grid(builder, column_count + 1);
}

static void add_spar(struct mesh_builder *builder, vec3s from, vec3s to, double radius)
{
	uint32_t first = builder->point_count;
	mesh_add_cone(builder, from, to, (double[]){radius, 0.8 * radius},
		      radius > 0.006 ? mesh_get_lod_count(builder, 8, 4) : 4, 0.03 * exp2(builder->lod));
	for (struct mesh_point *point = builder->points + first; point < builder->points + builder->point_count;
	     point++)
		point->position =
			offset_vec3s(point->position, point->normal,
				     0.7 * fmin(radius, 0.008) * mesh_evaluate_noise(builder, point->position, 41));
}

/* The ribs and deck beams, which outlast the plating. */
static void add_frames(struct mesh_builder *builder)
{
	constexpr uint32_t frame_count = 34;
	uint32_t ring_count = mesh_get_lod_count(builder, 10, 4);
	for (uint32_t frame = 1; frame < frame_count; frame++) {
		double z = 1.9 * frame / frame_count - 0.95;
		for (int side = -1; side <= 1; side += 2) {
			double top = mesh_get_random(builder, 4 * frame + (uint32_t)(side + 1), 0.95, 1.22);
			for (uint32_t ring = 0; ring <= ring_count; ring++) {
				vec3s center = get_hull_position(z, side * mix(0.1, top, (double)ring / ring_count));
				center.x -= (float)(side * 0.008);
				mesh_add_ring(builder, center, y_axis, z_axis, 0.0065, 4);
			}
			mesh_end_grid(builder, 5);
		}
		if (!is_over_hold(z) || frame % 3 == 0)
			add_spar(builder, make_vec3s(-get_half_beam(z), get_deck_height(z) - 0.017, z),
				 make_vec3s(get_half_beam(z), get_deck_height(z) - 0.017, z), 0.0058);
	}
}

/* A room with rounded corners, a row of windows and a roof. */
static void add_deckhouse(struct mesh_builder *builder, vec3s base, vec3s half_size, uint32_t window_count)
{
	bool is_coarse = builder->lod == height_map_lod;
	uint32_t column_count = is_coarse ? 8 : window_count * (builder->lod ? 3 : 6), row_count = is_coarse      ? 1
												   : builder->lod ? 5
														  : 10;
	for (int is_roof = 0; is_roof < 2; is_roof++) {
		for (uint32_t row = 0; row <= row_count; row++) {
			for (uint32_t column = 0; column <= column_count; column++) {
				double angle_rad = TAU * (column % column_count) / column_count,
				       height = (double)row / row_count;
				double radius = (is_roof ? 1.08 * (1 - height) : 1) /
						pow(pow(cos(angle_rad), 8) + pow(sin(angle_rad), 8), 0.125);
				vec3s outward = make_vec3s(sin(angle_rad), 0, cos(angle_rad));
				vec3s offset =
					make_vec3s(radius * outward.x, is_roof ? 2 : 2 * height, radius * outward.z);
				struct mesh_point *point = add_plating_point(
					builder, glms_vec3_add(base, glms_vec3_mul(offset, half_size)),
					is_roof ? y_axis : outward);
				double phase = fmod((double)column * window_count / column_count, 1);
				point->is_hole |= !is_coarse && !is_roof && fabs(height - 0.62) < 0.11 &&
						  fabs(phase - 0.4) < 0.15;
			}
		}
		mesh_end_grid(builder, column_count + 1);
	}
}

/* An open tube along y, such as the funnel. */
static void add_casing(struct mesh_builder *builder, double radius, double length)
{
	uint32_t side_count = mesh_get_lod_count(builder, 28, 8), ring_count = mesh_get_lod_count(builder, 16, 1);
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		for (uint32_t side = 0; side <= side_count; side++) {
			vec3s outward = make_direction(-TAU * (side % side_count) / side_count, 0.5 * PI);
			add_plating_point(builder,
					  offset_vec3s(make_vec3s(0, length * ring / ring_count, 0), outward, radius),
					  outward);
		}
	}
	mesh_end_grid(builder, side_count + 1);
}

static void add_railing(struct mesh_builder *builder, double from_z, double to_z, int side)
{
	vec3s previous = {};
	for (uint32_t post = 0; from_z + 0.06 * post < to_z; post++) {
		vec3s foot = get_hull_position(from_z + 0.06 * post, side * 1.1);
		vec3s top = glms_vec3_add(foot, make_vec3s(0.025 * mesh_evaluate_noise(builder, foot, 9), 0.055, 0));
		add_spar(builder, foot, top, 0.003);
		if (post > 0 && mesh_evaluate_noise(builder, foot, 13) < 0.2)
			add_spar(builder, previous, top, 0.0028);
		previous = top;
	}
}

static void add_fittings(struct mesh_builder *builder)
{
	for (int side = -1; side <= 1; side += 2) {
		add_railing(builder, 0.62, 0.99, side);
		add_railing(builder, -0.99, -0.72, side);
		for (int i = 0; i < 2; i++) {
			vec3s bollard = make_vec3s(side * 0.06, get_deck_height(0.8), 0.79 + 0.035 * i);
			add_spar(builder, bollard, offset_vec3s(bollard, y_axis, 0.035), 0.009);
			/* A davit. */
			vec3s foot = make_vec3s(side * 0.2, 0.17, -0.42 + 0.2 * i),
			      knee = offset_vec3s(foot, y_axis, 0.16);
			add_spar(builder, foot, knee, 0.005);
			add_spar(builder, knee, glms_vec3_add(knee, make_vec3s(side * 0.06, 0.025, 0.02 * i)), 0.004);
		}
	}
	add_spar(builder, make_vec3s(-0.07, 0.235, 0.68), make_vec3s(0.07, 0.235, 0.68), 0.026);
	/* The foremast's stump with its derrick, and the fallen mainmast. */
	add_spar(builder, make_vec3s(0, 0.1, 0.6), make_vec3s(0.01, 0.5, 0.58), 0.013);
	add_spar(builder, make_vec3s(0, 0.24, 0.59), make_vec3s(-0.2, 0.24, 0.2), 0.008);
	add_spar(builder, make_vec3s(0.05, 0.21, -0.76), make_vec3s(-0.52, 0.12, -0.42), 0.012);
	add_spar(builder, make_vec3s(0, -0.05, 0.905), make_vec3s(0, 0.32, 1.02), 0.009);
}

/* Plates and bars that have fallen beside the hull. They are half buried, or lie in its scour. */
static void add_debris(struct mesh_builder *builder)
{
	for (uint32_t i = 0; i < 30; i++) {
		uint32_t first = builder->point_count, seed = 1000 + 8 * i;
		double z = mesh_get_random(builder, seed, -0.9, 0.8),
		       size = mesh_get_random(builder, seed + 1, 0.02, 0.07);
		if (i % 3)
			mesh_add_box(builder, glms_vec3_zero(), make_vec3s(size, 0.003, 0.6 * size), 1);
		else
			add_spar(builder, scale_vec3s(x_axis, -2 * size), scale_vec3s(x_axis, 2 * size), 0.006);
		double x = (i % 2 ? -1 : 1) * (get_half_beam(z) + mesh_get_random(builder, seed + 2, 0.03, 0.25));
		mesh_transform_points(
			builder, first,
			make_rotation(mesh_get_random(builder, seed + 3, 0, TAU), make_direction(seed, 0.22)),
			make_vec3s(x, -0.014, z));
	}
}

static void build_wreck(struct mesh_builder *builder)
{
	builder->paint = iron_paint;
	add_hull(builder);
	add_deck(builder);
	add_deckhouse(builder, make_vec3s(0, 0.165, -0.23), make_vec3s(0.135, 0.055, 0.23), 16);
	add_deckhouse(builder, make_vec3s(0, 0.275, -0.085), make_vec3s(0.095, 0.05, 0.065), 12);
	uint32_t first = builder->point_count;
	add_casing(builder, 0.048, 0.21);
	mesh_transform_points(builder, first, make_rotation(-0.2, x_axis), make_vec3s(0, 0.265, -0.28));
	if (builder->lod < height_map_lod) {
		add_frames(builder);
		add_fittings(builder);
	}
	mesh_transform_points(builder, 0,
			      glms_quat_mul(make_rotation(-0.035, x_axis), make_rotation(radians(17), z_axis)),
			      make_vec3s(0, -0.005, 0));
	if (builder->lod < height_map_lod)
		add_debris(builder);
}

const struct mesh_definition wreck_mesh = {build_wreck,         1.1f, -0.2f, 0.55f, .lod_count = 3, .detail_px = 240,
					   .is_two_sided = true};

static Feature convert_triangle(const Feature *wreck, const struct mesh_builder *builder, const uint16_t indices[3])
{
	const float *heading = wreck->heading;
	Feature triangle = {.kind = FEATURE_TRIANGLE};
	vec3s center = {}, positions[3];
	for (int i = 0; i < 3; i++) {
		vec3s local = scale_vec3s(builder->points[indices[i]].position, wreck->size_m[0]);
		positions[i] = make_vec3s(local.z * heading[0] + local.x * heading[1], local.y,
					  local.z * heading[1] - local.x * heading[0]);
		center = offset_vec3s(center, make_vec3s(positions[i].x, 0, positions[i].z), 1.0 / 3);
	}
	for (int i = 0; i < 3; i++) {
		glm_vec3_copy(glms_vec3_sub(positions[i], center).raw, triangle.corners[i]);
		triangle.bounding_radius_m =
			fmaxf(triangle.bounding_radius_m, hypotf(triangle.corners[i][0], triangle.corners[i][2]));
	}
	triangle.position[0] = wreck->position[0] + center.x;
	triangle.position[1] = wreck->position[1] + center.z;
	return triangle;
}

int build_wreck_triangles(const Feature *wreck, Feature *triangles)
{
	struct mesh_point points[512];
	uint16_t indices[3 * (WRECK_FEATURE_COUNT - 1)];
	struct mesh_builder builder = {0, height_map_lod, points, indices, COUNT_OF(points), COUNT_OF(indices)};
	build_wreck(&builder);
	for (uint32_t i = 0; i < builder.index_count; i += 3)
		triangles[i / 3] = convert_triangle(wreck, &builder, indices + i);
	return (int)builder.index_count / 3;
}

/* The timber pier's parts. Its axis is z. */
#include "structure_meshes.h"

static void set_timber_paint(struct mesh_builder *builder, uint32_t material, uint32_t index)
{
	vec3s albedo = mix_vec3s(make_vec3s(0.13, 0.09, 0.055), make_vec3s(0.24, 0.2, 0.15),
				 mesh_get_random(builder, index, 0, 1));
	builder->paint = (struct mesh_paint){material, scale_vec3s(albedo, material == MATERIAL_PLANK ? 1.1 : 0.75)};
}

/* `roll_rad` is about the z axis. */
static void add_board(struct mesh_builder *builder, vec3s center, vec3s half_size, double roll_rad)
{
	uint32_t first = builder->point_count;
	mesh_add_box(builder, glms_vec3_zero(), half_size, builder->lod < 2 ? MESH_CELL_M : 2.5);
	mesh_transform_points(builder, first, make_rotation(roll_rad, make_vec3s(0, 0, 1)), center);
}

static void build_deck(struct mesh_builder *builder)
{
	const double half_bay_m = 0.5 * PIER_BAY_M, rail_m = PIER_HALF_WIDTH_M - 0.1;
	uint32_t plank_count = builder->lod == 0 ? 18 : builder->lod == 1 ? 6 : 1;
	for (uint32_t i = 0; i < plank_count; i++) {
		set_timber_paint(builder, MATERIAL_PLANK, plank_count > 1 ? i : 7);
		double pitch_m = PIER_BAY_M / plank_count,
		       jitter = builder->lod == 0 ? mesh_get_random(builder, 100 + i, -1, 1) : 0;
		add_board(builder, make_vec3s(0.04 * jitter, PIER_DECK_M - 0.03, (i + 0.5) * pitch_m - half_bay_m),
			  make_vec3s(PIER_HALF_WIDTH_M, 0.03, 0.5 * pitch_m - 0.009 - 0.006 * jitter),
			  0.003 * sin(40 * jitter));
	}
	for (int side = -1; side <= 1; side++) {
		set_timber_paint(builder, MATERIAL_BEAM, 200 + (uint32_t)(side + 1));
		add_board(builder, make_vec3s(side * PILE_OFFSET_M, PIER_DECK_M - 0.2, 0),
			  make_vec3s(0.07, 0.14, half_bay_m), 0);
		if (side == 0)
			continue;
		set_timber_paint(builder, MATERIAL_PLANK, 210 + (uint32_t)(side + 1));
		builder->paint.material = MATERIAL_BEAM;
		add_board(builder, make_vec3s(side * rail_m, PIER_DECK_M + 1.05, 0),
			  make_vec3s(0.07, 0.025, half_bay_m), 0.1 * side);
		for (uint32_t rail = 0; rail < 2; rail++)
			add_board(builder,
				  make_vec3s(side * rail_m,
					     PIER_DECK_M + 0.35 * (rail + 1) +
						     mesh_get_random(builder, 220 + rail, -0.015, 0.015),
					     0),
				  make_vec3s(0.02, 0.05, half_bay_m), 0);
		builder->paint.material = MATERIAL_PILE;
		add_board(builder, make_vec3s(side * (rail_m + 0.06), PIER_DECK_M + 0.42, 0),
			  make_vec3s(0.04, 0.6, 0.04), 0.015 * side);
	}
}

static void add_ladder(struct mesh_builder *builder, double x_m)
{
	builder->paint = (struct mesh_paint){MATERIAL_PAINT, {{0.09f, 0.06f, 0.04f}}};
	const double radii[] = {0.02, 0.02};
	for (int side = 0; side < 2; side++)
		mesh_add_cone(builder, make_vec3s(x_m, -0.8, 0.35 + 0.42 * side),
			      make_vec3s(x_m, PIER_DECK_M + 0.2, 0.35 + 0.42 * side), radii, 5, MESH_CELL_M);
	for (int rung = 0; rung < 11; rung++)
		mesh_add_cone(builder, make_vec3s(x_m, 0.3 * rung - 0.5, 0.35), make_vec3s(x_m, 0.3 * rung - 0.5, 0.77),
			      radii, 4, MESH_CELL_M);
}

/* The cap, braces and posts over a pair of piles. */
static void build_bent(struct mesh_builder *builder)
{
	set_timber_paint(builder, MATERIAL_PLANK, 0);
	builder->paint.albedo = scale_vec3s(builder->paint.albedo, 0.7);
	add_board(builder, make_vec3s(0, PIER_DECK_M - 0.47, 0), make_vec3s(PIER_HALF_WIDTH_M + 0.1, 0.13, 0.15), 0);
	for (int side = -1; side <= 1; side += 2) {
		add_board(builder, make_vec3s(0, 1.15, side * 0.22), make_vec3s(2.3, 0.09, 0.035),
			  side * mesh_get_random(builder, 1, 0.44, 0.5));
		builder->paint.material = MATERIAL_PILE;
		add_board(builder, make_vec3s(side * (PIER_HALF_WIDTH_M - 0.04), PIER_DECK_M + 0.36, 0),
			  make_vec3s(0.06, 0.74, 0.06), 0);
		builder->paint.material = MATERIAL_PLANK;
	}
	double side = builder->variant % 2 ? 1 : -1;
	if (builder->variant == 0)
		add_ladder(builder, PIER_HALF_WIDTH_M + 0.08);
	else
		add_chain(builder, make_vec3s(side * (PIER_HALF_WIDTH_M + 0.07), PIER_DECK_M - 0.4, 0.1),
			  make_vec3s(side * (PILE_OFFSET_M + 0.22), 0.9, -0.1), 0.55);
}

/* The lantern is on the y axis, and the post is outboard of it. */
static void build_lamp(struct mesh_builder *builder)
{
	builder->paint = (struct mesh_paint){MATERIAL_PAINT, {{0.03f, 0.04f, 0.04f}}};
	vec3s post_top = make_vec3s(0.33, PIER_LAMP_M + 0.3, 0.13), hook = make_vec3s(0, PIER_LAMP_M + 0.26, 0);
	mesh_add_cone(builder, make_vec3s(0.33, PIER_DECK_M, 0.13), post_top, (double[]){0.05, 0.03}, 7, MESH_CELL_M);
	mesh_add_cone(builder, post_top, hook, (double[]){0.022, 0.022}, 5, MESH_CELL_M);
	mesh_add_cone(builder, make_vec3s(0, PIER_LAMP_M + 0.1, 0), hook, (double[]){0.24, 0.02}, 10, MESH_CELL_M);
	builder->paint = (struct mesh_paint){MATERIAL_LAMP, {{0.8f, 0.62f, 0.36f}}};
	mesh_add_cone(builder, make_vec3s(0, PIER_LAMP_M - 0.12, 0), make_vec3s(0, PIER_LAMP_M - 0.07, 0),
		      (double[]){0, 0.09}, 8, MESH_CELL_M);
	mesh_add_cone(builder, make_vec3s(0, PIER_LAMP_M - 0.07, 0), make_vec3s(0, PIER_LAMP_M + 0.12, 0),
		      (double[]){0.09, 0.12}, 8, MESH_CELL_M);
}

/* `crust_m` is the mean thickness of the shells on it. Noise is sampled at `noise_height_m`. */
static void add_pile_ring(struct mesh_builder *builder, double y, double noise_height_m, double crust_m)
{
	uint32_t side_count = mesh_get_lod_count(builder, 20, 6), first = builder->point_count;
	mesh_add_ring(builder, make_vec3s(0, y, 0), make_vec3s(0, 1, 0), make_vec3s(1, 0, 0), PILE_RADIUS_M,
		      side_count);
	for (struct mesh_point *point = builder->points + first; point < builder->points + builder->point_count;
	     point++) {
		vec3s coord = make_vec3s(point->position.x, noise_height_m, point->position.z);
		double lumps = 1 + 1.5 * mesh_evaluate_noise(builder, coord, 2.2) +
			       1.6 * mesh_evaluate_noise(builder, coord, 9);
		point->position = scale_vec3s(point->position, 1 + crust_m * lumps / PILE_RADIUS_M);
		point->position.y = (float)y;
	}
}

/* A strand of weed that hangs from a pile. */
static void add_weed(struct mesh_builder *builder, uint32_t index)
{
	vec3s outward = make_direction(mesh_get_random(builder, 300 + index, 0, TAU), 0.5 * PI);
	vec3s across = make_vec3s(outward.z, 0, -outward.x);
	double top_m = mesh_get_random(builder, 400 + index, -0.8, 0.35),
	       length_m = mesh_get_random(builder, 500 + index, 0.12, 0.45);
	builder->paint = (struct mesh_paint){MATERIAL_LEAF,
					     mix_vec3s(make_vec3s(0.04, 0.075, 0.015), make_vec3s(0.07, 0.045, 0.012),
						       mesh_get_random(builder, 600 + index, 0, 1))};
	for (int row = 3; row >= 0; row--) {
		vec3s center = offset_vec3s(make_vec3s(0, top_m - length_m * row / 3, 0), outward,
					    PILE_RADIUS_M + 0.04 + 0.05 * sqrt(row));
		center = offset_vec3s(center, across, 0.03 * sin(index + 1.7 * row));
		for (int side = -1; side <= 1; side += 2)
			mesh_add_point(builder, offset_vec3s(center, across, side * 0.022 * (row < 3)));
	}
	mesh_end_grid(builder, 2);
}

static void build_pile_head(struct mesh_builder *builder)
{
	set_timber_paint(builder, MATERIAL_PILE, 0);
	uint32_t ring_count = mesh_get_lod_count(builder, 36, 6);
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		double fraction = (double)ring / ring_count,
		       y = mix(-PILE_JOINT_M - 0.1, PIER_DECK_M - 0.5, fraction * (0.5 + 0.5 * fraction));
		add_pile_ring(builder, y, y, ring == 0 ? -0.02 : 0.003 + 0.045 * (1 - smoothstep(0, 0.6, y)));
	}
	mesh_end_grid(builder, mesh_get_lod_count(builder, 20, 6) + 1);
	for (uint32_t i = 0; builder->lod < 2 && i < 40; i++)
		add_weed(builder, i);
}

static void build_timber_pile(struct mesh_builder *builder)
{
	set_timber_paint(builder, MATERIAL_PILE, 0);
	uint32_t ring_count = count_pile_rings(builder) * (builder->variant < 2 ? mesh_get_lod_count(builder, 8, 1)
										: mesh_get_lod_count(builder, 2, 1));
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		double y = (double)ring / ring_count - 1;
		add_pile_ring(builder, y, 0.7 * SHORTEST_PILE_M * y * exp2(builder->variant), 0.035);
	}
	mesh_end_grid(builder, mesh_get_lod_count(builder, 20, 6) + 1);
}

const struct mesh_definition pier_deck_mesh = {build_deck, 3.1f, 2.4f, 4, .lod_count = 3, .detail_px = 55};
const struct mesh_definition pier_bent_mesh = {build_bent, 2.5f, -0.9f, 4, .lod_count = 3, .detail_px = 300};
const struct mesh_definition pier_lamp_mesh = {build_lamp, 0.45f, 2.8f, 6.1f, .lod_count = 1};
const struct mesh_definition pile_head_mesh = {build_pile_head,     0.4f, -1.3f, 2.4f, .lod_count = 3, .detail_px = 30,
					       .is_two_sided = true};
const struct mesh_definition timber_pile_mesh = {build_timber_pile, 0.4f, -1, 0, .lod_count = 3, .detail_px = 30};

/* Corals and sponges. They are grey, for an instance's tint to colour. */
#include "plant_meshes.h"

static const vec3s up = {{0, 1, 0}};

static void set_coral_paint(struct mesh_builder *builder, double brightness, double occlusion)
{
	builder->paint = (struct mesh_paint){MATERIAL_CORAL, scale_vec3s(glms_vec3_one(), 0.3 * brightness),
					     saturate(occlusion)};
}

struct branch {
	vec3s root, direction;
	double length, radius;
	vec3s bend;   /* the tip's offset from a straight branch's, over the length */
	double taper; /* the radius at the tip, over that at the root */
};

static vec3s get_branch_position(const struct branch *branch, double t)
{
	return offset_vec3s(branch->root, offset_vec3s(branch->direction, branch->bend, t), t * branch->length);
}

/* Its growing tip is pale, and the colony's inside is dark. */
static void add_branch(struct mesh_builder *builder, const struct branch *branch, uint32_t segment_count)
{
	uint32_t side_count = builder->lod == 0 ? 6 : builder->lod == 1 ? 4 : 3;
	bool is_rounded = builder->lod < 2;
	vec3s reference = glms_vec3_ortho(branch->direction);
	for (uint32_t ring = 0; ring <= segment_count + is_rounded; ring++) {
		double t = (double)ring / segment_count;
		if (ring > segment_count)
			t = 1 + 0.8 * branch->taper * branch->radius / branch->length;
		vec3s center = get_branch_position(branch, t);
		set_coral_paint(builder, 0.8 + 0.6 * t * t * t, 1 - 1.15 * glms_vec3_norm(center));
		mesh_add_ring(builder, center, offset_vec3s(branch->direction, branch->bend, 2 * t), reference,
			      ring == segment_count + is_rounded
				      ? 0
				      : branch->radius * mix(1, branch->taper, t) * (is_rounded ? 1 : 1.7),
			      side_count);
	}
	mesh_end_grid(builder, side_count + 1);
}

static vec3s deflect_direction(const struct mesh_builder *builder, vec3s direction, uint32_t seed, double amount)
{
	vec3s random =
		make_direction(mesh_get_random(builder, seed, 0, TAU), mesh_get_random(builder, seed + 1, 0.5, 2));
	return glms_vec3_normalize(offset_vec3s(direction, random, amount));
}

/* Staghorn: trunks with side branches, which have their own. */
static void build_branching_coral(struct mesh_builder *builder)
{
	constexpr uint32_t trunk_count = 11;
	for (uint32_t trunk = 0; trunk < trunk_count; trunk++) {
		const struct branch main = {make_vec3s(0, -0.15, 0),
					    make_direction(2.4 * trunk, 1.3 * sqrt((trunk + 0.3) / trunk_count)),
					    mesh_get_random(builder, trunk, 0.8, 1.15),
					    0.06,
					    make_vec3s(0, 0.2, 0),
					    0.45};
		add_branch(builder, &main, builder->lod < 2 ? 3 - (uint32_t)builder->lod : 1);
		for (uint32_t i = 0; i < (builder->lod < 3 ? 5 : 0); i++) {
			uint32_t seed = 64 * trunk + 8 * i + 100;
			const struct branch side = {get_branch_position(&main, 0.35 + 0.12 * i),
						    deflect_direction(builder, main.direction, seed, 1.1),
						    mesh_get_random(builder, seed + 2, 0.3, 0.5) * (1.1 - 0.12 * i),
						    0.042,
						    make_vec3s(0, 0.25, 0),
						    0.55};
			add_branch(builder, &side, builder->lod == 0 ? 2 : 1);
			if (builder->lod == 0)
				add_branch(builder,
					   &(struct branch){get_branch_position(&side, 0.5),
							    deflect_direction(builder, side.direction, seed + 3, 1.2),
							    0.15,
							    0.03,
							    {},
							    0.7},
					   1);
		}
	}
}

/* A hemisphere whose lobes are `lobe_height` high. */
static void add_dome(struct mesh_builder *builder, double radius, double lobe_height, uint32_t side_count,
		     double occlusion)
{
	uint32_t ring_count = side_count / 3 + 1;
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		for (uint32_t side = 0; side <= side_count; side++) {
			vec3s direction =
				make_direction(TAU * (side % side_count) / side_count, 2.1 * ring / ring_count);
			double noise = fabs(mesh_evaluate_noise(builder, direction, 1.1 + 0.45 * builder->variant));
			double lobe =
				0.45 * noise / (noise + 0.2) + 0.18 * mesh_evaluate_noise(builder, direction, 4.3);
			set_coral_paint(builder, 0.6 + 1.2 * lobe,
					occlusion + 0.7 - 2.6 * lobe - 0.7 * fmin(direction.y, 0));
			vec3s position = scale_vec3s(direction, radius * (0.8 + lobe_height * lobe));
			mesh_add_point(builder, make_vec3s(1.15 * position.x, 0.8 * position.y + 0.15, position.z));
		}
	}
	mesh_end_grid(builder, side_count + 1);
}

/* Cauliflower coral: stubby fingers all over a dome. */
static void build_finger_coral(struct mesh_builder *builder)
{
	uint32_t finger_count = builder->lod < 2 ? 64 : builder->lod == 2 ? 30 : 0;
	add_dome(builder, builder->lod < 3 ? 0.7 : 1, 0.3, 6, builder->lod < 3 ? 0.8 : 0.2);
	for (uint32_t i = 0; i < finger_count; i++) {
		vec3s outward = make_direction(2.39996 * i, acos(1 - 1.05 * (i + 0.5) / finger_count));
		add_branch(builder,
			   &(struct branch){scale_vec3s(outward, 0.5), deflect_direction(builder, outward, 4 * i, 0.3),
					    mesh_get_random(builder, 4 * i + 2, 0.35, 0.6),
					    builder->lod < 2 ? 0.085 : 0.13, scale_vec3s(up, 0.15), 1},
			   1);
	}
}

static void build_massive_coral(struct mesh_builder *builder)
{
	add_dome(builder, 1, 0.45 + 0.2 * builder->variant, mesh_get_lod_count(builder, 64, 8), 0);
}

/* `side` is 1 for the top, and -1 for the underside, which narrows to a stalk. */
static void add_plate_surface(struct mesh_builder *builder, vec3s center, double radius, int side)
{
	uint32_t side_count = mesh_get_lod_count(builder, 64, 8),
		 ring_count = side > 0 ? mesh_get_lod_count(builder, 6, 1) : 2;
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		for (uint32_t column = 0; column <= side_count; column++) {
			double t = (double)ring / ring_count;
			vec3s outward = make_direction(side * TAU * (column % side_count) / side_count, 0.5 * PI),
			      coord = glms_vec3_add(outward, center);
			double outline = 1 + 0.45 * mesh_evaluate_noise(builder, coord, 1.3) +
					 0.22 * mesh_evaluate_noise(builder, coord, 6.5);
			vec3s position = offset_vec3s(center, outward, radius * outline * (side > 0 ? t : t * t));
			position.y += (float)(0.14 * t * t + 0.12 * mesh_evaluate_noise(builder, position, 2.1) -
					      (side < 0) * (0.02 + 0.9 * square(1 - t)));
			set_coral_paint(builder, 0.55 + 0.9 * pow(t, 8), side < 0 ? 0.5 : 0);
			mesh_add_point(builder, position);
		}
	}
	mesh_end_grid(builder, side_count + 1);
}

static void build_plate_coral(struct mesh_builder *builder)
{
	for (uint32_t tier = 0; tier <= builder->variant + 1; tier++) {
		vec3s center = offset_vec3s(scale_vec3s(up, 0.8 - 0.2 * tier), make_direction(2.4 * tier, 0.5 * PI),
					    0.55 * sqrt(tier));
		for (int side = -1; side <= 1; side += 2)
			add_plate_surface(builder, center, mesh_get_random(builder, tier, 0.6, 1), side);
	}
}

/* A gorgonian: flexible rods that branch low and turn upwards, like a candelabrum. */
static void build_sea_rod(struct mesh_builder *builder)
{
	uint32_t rod_count = builder->lod < 3 ? 30 : 12;
	for (uint32_t i = 0; i < rod_count; i++) {
		double spread = mesh_get_random(builder, 4 * i, -1, 1),
		       height = mesh_get_random(builder, 4 * i + 1, -0.1, 0.3);
		vec3s outward = make_vec3s(spread, 0.3, 0.45 * mesh_get_random(builder, 4 * i + 2, -1, 1));
		add_branch(builder,
			   &(struct branch){scale_vec3s(outward, height),
					    glms_vec3_normalize(offset_vec3s(outward, up, 0.35)),
					    mesh_get_random(builder, 4 * i + 3, 0.4, 0.7), 0.016,
					    make_vec3s(-0.3 * spread, 0.45, 0), 0.85},
			   builder->lod < 2 ? 5 - 2 * (uint32_t)builder->lod : 2);
	}
}

/* A cluster of open tubes. */
static void build_sponge(struct mesh_builder *builder)
{
	/* Height, radius and occlusion: up the outside, over the lip and down the inside. */
	static const double profile[][3] = {{-0.3, 0.6, 0.7}, {0.25, 0.9, 0.3},  {0.65, 1.05, 0}, {0.95, 0.9, 0},
					    {1, 0.7, 0},      {0.93, 0.52, 0.7}, {0.6, 0, 1}};
	uint32_t side_count = mesh_get_lod_count(builder, 12, 4);
	for (uint32_t tube = 0; tube < 3 + builder->variant; tube++) {
		vec3s axis = make_direction(2.4 * tube, 0.22 * sqrt(tube)),
		      root = scale_vec3s(make_direction(2.4 * tube, 0.5 * PI), 0.12 * sqrt(tube));
		for (size_t i = 0; i < COUNT_OF(profile); i++) {
			set_coral_paint(builder, 1 - 0.8 * square(profile[i][2]), profile[i][2]);
			vec3s center = offset_vec3s(root, axis, profile[i][0] * (1 - 0.15 * tube));
			center.x += (float)(0.08 * mesh_evaluate_noise(builder, center, 2.5));
			mesh_add_ring(builder, center, axis, make_vec3s(1, 0, 0),
				      0.11 * profile[i][1] * (1 + 0.5 * mesh_evaluate_noise(builder, center, 4)),
				      side_count);
		}
		mesh_end_grid(builder, side_count + 1);
	}
}

const struct mesh_definition branching_coral_mesh = {build_branching_coral, 1.25f,           -0.3f, 1.3f,
						     .lod_count = 4,        .detail_px = 260};
const struct mesh_definition finger_coral_mesh = {build_finger_coral, 1.2f, -0.3f, 1.2f, .lod_count = 4,
						  .detail_px = 150};
const struct mesh_definition massive_coral_mesh = {build_massive_coral, 1.45f,           -0.4f, 1.2f,
						   .lod_count = 4,      .detail_px = 200};
const struct mesh_definition plate_coral_mesh = {build_plate_coral, 2.2f, -0.7f, 1.2f, .lod_count = 4,
						 .detail_px = 330};
const struct mesh_definition sea_rod_mesh = {
	build_sea_rod, 0.8f, -0.1f, 1.15f, .lod_count = 4, .detail_px = 230, .deformation = DEFORMATION_SWAY};
const struct mesh_definition sponge_mesh = {build_sponge, 0.6f, -0.3f, 1, .lod_count = 3, .detail_px = 45};

#include "rock_meshes.h"

#include "shore/uniforms.h"

#include <cglm/struct/mat3.h>

static const struct mesh_paint rock_paint = {MATERIAL_CLIFF, {{CLIFF_ALBEDO}}};

/* Transforms a position to the coordinates of a tilted lattice with `frequency` blocks in each unit. */
static mat3s create_lattice(const struct mesh_builder *builder, double frequency)
{
	const vec3s axis = make_vec3s(0.3, 1, mesh_get_random(builder, 2, -0.5, 0.5));
	return glms_mat3_scale(glms_quat_mat3(make_rotation(frequency, axis)), (float)frequency);
}

/* From about -0.7 to 0.7. It is planar on each block of the slightly warped lattice, and steps between blocks. */
static double evaluate_block_noise(const struct mesh_builder *builder, vec3s position, mat3s lattice)
{
	position = glms_mat3_mulv(lattice, position);
	double warp = 0.35 * mesh_evaluate_noise(builder, position, 0.5), tilt = 0;
	uint32_t seed = builder->variant;
	for (int i = 0; i < 3; i++) {
		/* Each layer of blocks is offset from the next, as in masonry. */
		double coordinate = position.raw[(i + 1) % 3] + warp + hash_to_unit_float(seed);
		seed = hash_uint(seed + TO_UINT(floor(coordinate)));
		tilt += (coordinate - floor(coordinate) - 0.5) * (hash_to_unit_float(seed + 1) - 0.5);
	}
	return hash_to_unit_float(seed) - 0.5 + 0.9 * tilt;
}

/* A tapering, leaning column of radius 1 and height 1, with vertical joints and tilted ledges. */
static void build_stack(struct mesh_builder *builder)
{
	uint32_t side_count = mesh_get_lod_count(builder, 88, 11), ring_count = mesh_get_lod_count(builder, 64, 8);
	double taper = mesh_get_random(builder, 0, 0.2, 0.55), lean = mesh_get_random(builder, 1, -0.25, 0.25);
	const mat3s lattices[] = {create_lattice(builder, 1.3), create_lattice(builder, 2.3),
				  create_lattice(builder, 3.7), create_lattice(builder, 7.1)};
	builder->paint = rock_paint;
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		for (uint32_t side = 0; side <= side_count; side++) {
			double descent = (double)ring / ring_count,
			       height = 1 - descent * smoothstep(-0.05, 0.55, descent);
			vec3s position = make_direction(TAU * (side % side_count) / side_count, 0.5 * PI);
			position = scale_vec3s(position, (1 - taper * height) * sin(0.5 * PI * fmin(4 * descent, 1)));
			position.y = (float)(0.9 * height);
			const vec3s jointed = make_vec3s(position.x, 0.9 * position.y + 0.2 * position.x, position.z),
				    bedded = make_vec3s(0.4 * position.x, 3 * position.y + 0.6 * position.x,
							0.4 * position.z);
			double erosion = 0.33 * evaluate_block_noise(builder, jointed, lattices[0]) +
					 0.22 * evaluate_block_noise(builder, bedded, lattices[1]) +
					 0.18 * evaluate_block_noise(builder, jointed, lattices[2]) +
					 (builder->lod < 2) * 0.08 * evaluate_block_noise(builder, bedded, lattices[3]);
			double summit =
				0.24 * mesh_evaluate_noise(builder, make_vec3s(position.x, 7, position.z), 1.4) +
				0.25 * lean * position.x;
			position = make_vec3s(position.x * (0.9 - erosion) + lean * height,
					      position.y - 0.1 + height * (0.08 + summit - 0.13 * erosion),
					      position.z * (0.9 - erosion));
			mesh_add_point(builder, position)->paint.occlusion = saturate(1.6 * erosion + 0.1);
		}
	}
	mesh_end_grid(builder, side_count + 1);
}

static void build_boulder(struct mesh_builder *builder)
{
	uint32_t side_count = mesh_get_lod_count(builder, 36, 7), ring_count = mesh_get_lod_count(builder, 18, 4);
	const mat3s lattices[] = {create_lattice(builder, 1.2), create_lattice(builder, 3.1)};
	builder->paint = rock_paint;
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		for (uint32_t side = 0; side <= side_count; side++) {
			vec3s position =
				make_direction(TAU * (side % side_count) / side_count, 2.5 * ring / ring_count);
			double erosion = 0.42 * fabs(mesh_evaluate_noise(builder, position, 0.9)) +
					 0.22 * evaluate_block_noise(builder, position, lattices[0]) +
					 0.1 * evaluate_block_noise(builder, position, lattices[1]);
			position = scale_vec3s(position, 1.0 - erosion);
			position.y = (float)mix(0.25, 1, position.y);
			mesh_add_point(builder, position)->paint.occlusion =
				0.5 * (1 - smoothstep(0, 0.35, position.y));
		}
	}
	mesh_end_grid(builder, side_count + 1);
}

const struct mesh_definition stack_mesh = {build_stack, 1.45f, -0.15f, 1.25f, .lod_count = 4, .detail_px = 135};
const struct mesh_definition shore_boulder_mesh = {build_boulder, 1.2f, -0.45f, 1.1f, .lod_count = 3, .detail_px = 90};

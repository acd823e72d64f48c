#include "builder.h"

#ifndef __clang_analyzer__
#define STB_PERLIN_IMPLEMENTATION
#endif
#include <stb_perlin.h>

struct mesh_point *mesh_add_point(struct mesh_builder *builder, vec3s position)
{
	builder->has_overflowed |= builder->point_count == builder->point_capacity;
	builder->point_count += !builder->has_overflowed;
	struct mesh_point *point = &builder->points[builder->point_count - 1];
	*point = (struct mesh_point){position, .paint = builder->paint};
	return point;
}

struct grid {
	struct mesh_point *points;
	uint32_t column_count, row_count;
};

/* A central difference along a row, which may be closed. */
static vec3s compute_row_tangent(struct grid grid, uint32_t column, uint32_t row)
{
	const struct mesh_point *points = grid.points + (size_t)row * grid.column_count;
	uint32_t last = grid.column_count - 1;
	bool is_closed = last > 2 && glms_vec3_distance2(points[0].position, points[last].position) < 1e-12f;
	uint32_t previous = column > 0 ? column - 1 : is_closed ? last - 1 : 0;
	uint32_t next = column < last ? column + 1 : is_closed ? 1 : last;
	return glms_vec3_sub(points[next].position, points[previous].position);
}

static vec3s compute_normal(struct grid grid, uint32_t column, uint32_t row)
{
	uint32_t previous = row - (row > 0), next = row + (row + 1 < grid.row_count);
	vec3s tangent = compute_row_tangent(grid, column, row);
	/* At a pole, the row is a single point. */
	if (glms_vec3_norm2(tangent) < 1e-14f)
		tangent = compute_row_tangent(grid, column, row > 0 ? previous : next);
	vec3s bitangent = glms_vec3_sub(grid.points[next * grid.column_count + column].position,
					grid.points[previous * grid.column_count + column].position);
	return glms_vec3_normalize(glms_vec3_cross(glms_vec3_normalize(tangent), glms_vec3_normalize(bitangent)));
}

static void add_triangle(struct mesh_builder *builder, const uint32_t corners[3])
{
	for (int i = 0; i < 3; i++) {
		const struct mesh_point *point = &builder->points[corners[i]];
		if (point->is_hole ||
		    glms_vec3_distance2(point->position, builder->points[corners[(i + 1) % 3]].position) < 1e-14f)
			return;
	}
	builder->has_overflowed |= builder->index_count + 3 > builder->index_capacity;
	for (int i = 0; !builder->has_overflowed && i < 3; i++)
		builder->indices[builder->index_count++] = (uint16_t)corners[i];
}

void mesh_end_grid(struct mesh_builder *builder, uint32_t column_count)
{
	const struct grid grid = {builder->points + builder->grid_start, column_count,
				  (builder->point_count - builder->grid_start) / column_count};
	for (uint32_t row = 0; row < grid.row_count; row++) {
		for (uint32_t column = 0; column < column_count; column++) {
			grid.points[row * column_count + column].normal = compute_normal(grid, column, row);
			uint32_t first = builder->grid_start + row * column_count + column,
				 below = first + column_count;
			if (row + 1 < grid.row_count && column + 1 < column_count) {
				add_triangle(builder, (uint32_t[]){first, first + 1, below + 1});
				add_triangle(builder, (uint32_t[]){first, below + 1, below});
			}
		}
	}
	builder->grid_start = builder->point_count;
}

void mesh_add_ring(struct mesh_builder *builder, vec3s center, vec3s axis, vec3s reference, double radius,
		   uint32_t side_count)
{
	vec3s second = glms_vec3_normalize(glms_vec3_cross(glms_vec3_normalize(axis), reference));
	vec3s first = glms_vec3_normalize(glms_vec3_cross(second, axis));
	for (uint32_t side = 0; side <= side_count; side++) {
		double angle_rad = TAU * (side % side_count) / side_count;
		mesh_add_point(builder, offset_vec3s(offset_vec3s(center, first, radius * cos(angle_rad)), second,
						     radius * sin(angle_rad)));
	}
}

static uint32_t count_cells(vec3s edge, double max_edge)
{
	return 1 + (uint32_t)(glms_vec3_norm(edge) / max_edge);
}

void mesh_add_cone(struct mesh_builder *builder, vec3s from, vec3s to, const double radii[2], uint32_t side_count,
		   double max_edge)
{
	vec3s axis = glms_vec3_sub(to, from);
	vec3s reference = fabsf(axis.y) < 0.9f * glms_vec3_norm(axis) ? make_vec3s(0, 1, 0) : make_vec3s(0, 0, 1);
	uint32_t ring_count = count_cells(axis, max_edge);
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		double fraction = (double)ring / ring_count;
		mesh_add_ring(builder, mix_vec3s(from, to, fraction), axis, reference,
			      mix(radii[0], radii[1], fraction), side_count);
	}
	mesh_end_grid(builder, side_count + 1);
}

void mesh_add_box(struct mesh_builder *builder, vec3s center, vec3s half_size, double max_edge)
{
	for (int face = 0; face < 6; face++) {
		vec3s face_center = center, across = {{0}}, down = {{0}};
		float sign = face < 3 ? 1.0f : -1.0f;
		face_center.raw[face % 3] += sign * half_size.raw[face % 3];
		across.raw[(face + 1) % 3] = 2 * sign * half_size.raw[(face + 1) % 3];
		down.raw[(face + 2) % 3] = 2 * half_size.raw[(face + 2) % 3];
		uint32_t column_count = count_cells(across, max_edge), row_count = count_cells(down, max_edge);
		for (uint32_t row = 0; row <= row_count; row++)
			for (uint32_t column = 0; column <= column_count; column++)
				mesh_add_point(builder, offset_vec3s(offset_vec3s(face_center, across,
										  (double)column / column_count - 0.5),
								     down, (double)row / row_count - 0.5));
		mesh_end_grid(builder, column_count + 1);
	}
}

void mesh_transform_points(struct mesh_builder *builder, uint32_t first, versors rotation, vec3s translation)
{
	for (struct mesh_point *point = builder->points + first; point < builder->points + builder->point_count;
	     point++) {
		point->position = glms_vec3_add(glms_quat_rotatev(rotation, point->position), translation);
		point->normal = glms_quat_rotatev(rotation, point->normal);
	}
}

uint32_t mesh_get_lod_count(const struct mesh_builder *builder, uint32_t finest_count, uint32_t min_count)
{
	uint32_t count = finest_count >> builder->lod;
	return count > min_count ? count : min_count;
}

double mesh_get_random(const struct mesh_builder *builder, uint32_t index, double min, double max)
{
	return mix(min, max, hash_to_unit_float(hash_uint(builder->variant) + index));
}

double mesh_evaluate_noise(const struct mesh_builder *builder, vec3s position, double frequency)
{
	position = scale_vec3s(position, frequency);
	return stb_perlin_noise3_seed(position.x + 0.37f, position.y + 0.61f, position.z + 0.13f, 0, 0, 0,
				      (int)builder->variant);
}

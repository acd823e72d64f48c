/* Builds procedural meshes from grids of points. */
#pragma once

#include "base/error.h"
#include "base/point.h"
#include "meshes/uniforms.h"

struct mesh_paint {
	uint32_t material;
	vec3s albedo;
	double occlusion; /* of the ambient light, from 0 to 1 */
};

struct mesh_point {
	vec3s position, normal;
	struct mesh_paint paint;
	double u, v;  /* in the skin atlas; on a plant, u is the flexibility */
	bool is_hole; /* the cells around it are left out */
};

/* The caller provides the arrays. What does not fit is dropped, and sets `has_overflowed`. */
struct mesh_builder {
	uint32_t variant;
	int lod; /* 0 is the finest */
	struct mesh_point *points;
	uint16_t *indices;
	uint32_t point_capacity, index_capacity, point_count, index_count;
	uint32_t grid_start;     /* the first point of the grid that is being added */
	struct mesh_paint paint; /* of the next points */
	bool has_overflowed;
};

struct mesh_definition {
	void (*build)(struct mesh_builder *builder);
	float radius, min_y, max_y; /* a bounding cylinder about the y axis, for every variant */
	int lod_count;
	float detail_px; /* the finest level shows while `radius` is larger than this in the image */
	bool is_two_sided;
	int deformation;
};

/* Adds the grid's next point, row by row. */
struct mesh_point *mesh_add_point(struct mesh_builder *builder, vec3s position);
/* Connects the points added since the last call. The front faces along (next column) x (next row). A grid whose first
 * and last columns coincide is smooth across them. */
void mesh_end_grid(struct mesh_builder *builder, uint32_t column_count);

/* One ring of a tube, as a row of `side_count` + 1 points. Its angles start from `reference`. */
void mesh_add_ring(struct mesh_builder *builder, vec3s center, vec3s axis, vec3s reference, double radius,
		   uint32_t side_count);
/* An open cone. No edge is longer than `max_edge`. */
void mesh_add_cone(struct mesh_builder *builder, vec3s from, vec3s to, const double radii[2], uint32_t side_count,
		   double max_edge);
void mesh_add_box(struct mesh_builder *builder, vec3s center, vec3s half_size, double max_edge);
/* Transforms the points from index `first` on. `rotation` has unit length. */
void mesh_transform_points(struct mesh_builder *builder, uint32_t first, versors rotation, vec3s translation);

/* Halves `finest_count` for each level of detail, down to `min_count`. */
uint32_t mesh_get_lod_count(const struct mesh_builder *builder, uint32_t finest_count, uint32_t min_count);
/* From `min` to `max`. It depends on the variant and `index` alone, so that every level has the same shape. */
double mesh_get_random(const struct mesh_builder *builder, uint32_t index, double min, double max);
/* Gradient noise of the variant, from about -0.7 to 0.7. */
double mesh_evaluate_noise(const struct mesh_builder *builder, vec3s position, double frequency);

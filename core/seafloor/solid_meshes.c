#include "solid_meshes.h"

#include "seafloor/rocks.h"

static const struct mesh_paint stone_paint = {MATERIAL_STONE, {{0.3f, 0.28f, 0.24f}}};
static const struct mesh_paint iron_paint = {MATERIAL_RUST, {{0.16f, 0.085f, 0.05f}}};
static const double rock_exponents[ROCK_VARIANT_COUNT] = {1.3, 2, 2.7, 5};

/* Where a ray from the centre leaves the planes, with rounded edges. */
static double compute_boulder_radius(const BoulderPlane *planes, vec3s direction)
{
	const double sharpness = 26;
	double sum = 1;
	for (const BoulderPlane *plane = planes; plane < planes + BOULDER_PLANE_COUNT; plane++)
		sum += exp(sharpness *
			   ((plane->x * direction.x + plane->y * direction.y + plane->z * direction.z) / plane->offset -
			    1));
	return 1 / (1 + log(sum) / sharpness);
}

/* How far erosion has cut into a rock of radius 1: in cracks, along its bedding, and in hollows on its sides. */
static double compute_erosion(const struct mesh_builder *builder, vec3s position)
{
	double crack = 1 - smoothstep(0, 0.12, fabs(mesh_evaluate_noise(builder, position, 1.1)));
	double bedding = mesh_evaluate_noise(
		builder, make_vec3s(0.2 * position.x, position.y + 0.3 * position.x, 0.2 * position.z), 5);
	double hollow = smoothstep(0.22, 0.5, mesh_evaluate_noise(builder, position, 2.3));
	return 0.045 * crack + (0.11 * bedding + 0.24 * hollow) * (1 - square(position.y));
}

static void add_eroded_sphere(struct mesh_builder *builder, const BoulderPlane *planes, double exponent)
{
	uint32_t side_count = mesh_get_lod_count(builder, 56, 7), ring_count = mesh_get_lod_count(builder, 28, 4);
	builder->paint = stone_paint;
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		for (uint32_t side = 0; side <= side_count; side++) {
			vec3s direction =
				make_direction(TAU * (side % side_count) / side_count, 2.5 * ring / ring_count);
			double radius =
				planes ? compute_boulder_radius(planes, direction)
				       : pow(pow(fabsf(direction.x), exponent) + pow(fabsf(direction.y), exponent) +
						     pow(fabsf(direction.z), exponent),
					     -1 / exponent);
			vec3s position = scale_vec3s(direction, radius);
			double erosion = compute_erosion(builder, position) * (planes ? 1 : 0.4);
			double roughness = 0.08 * mesh_evaluate_noise(builder, position, 4.1) +
					   (builder->lod < 2) * 0.04 * mesh_evaluate_noise(builder, position, 9.3);
			position = scale_vec3s(position, 1.03 + roughness - erosion);
			position.y = (float)(planes ? mix(BOULDER_CENTER_HEIGHT, 1, position.y) : position.y);
			mesh_add_point(builder, position)->paint.occlusion =
				saturate(2.2 * erosion + 0.45 * (1 - smoothstep(0, 0.35, position.y)));
		}
	}
	mesh_end_grid(builder, side_count + 1);
}

static void build_boulder(struct mesh_builder *builder)
{
	BoulderPlane planes[BOULDER_PLANE_COUNT];
	for (uint32_t i = 0; i < BOULDER_PLANE_COUNT; i++)
		planes[i] = get_boulder_plane(builder->variant, i);
	add_eroded_sphere(builder, planes, 2);
}

uint32_t get_rock_variant(double exponent)
{
	uint32_t variant = 0;
	while (variant + 1 < ROCK_VARIANT_COUNT &&
	       square(exponent) > rock_exponents[variant] * rock_exponents[variant + 1])
		variant++;
	return variant;
}

static void build_rock(struct mesh_builder *builder)
{
	add_eroded_sphere(builder, nullptr, rock_exponents[builder->variant]);
}

/* A container with stiffening bands. */
static void build_box(struct mesh_builder *builder)
{
	builder->paint = iron_paint;
	mesh_add_box(builder, make_vec3s(0, 0.24, 0), make_vec3s(0.96, 0.74, 0.98), 0.5);
	for (int band = -1; band <= 1; band++)
		mesh_add_box(builder, make_vec3s(0, 0.25, 0.94 * band), make_vec3s(1, 0.75, 0.06), 0.7);
}

/* `profile` holds (distance along `axis`, radius) pairs. */
static void add_lathed_surface(struct mesh_builder *builder, vec3s origin, vec3s axis, const double profile[][2],
			       size_t count)
{
	builder->paint = iron_paint;
	for (size_t i = 0; i + 1 < count; i++)
		mesh_add_cone(builder, offset_vec3s(origin, axis, profile[i][0]),
			      offset_vec3s(origin, axis, profile[i + 1][0]),
			      (double[]){profile[i][1], profile[i + 1][1]}, mesh_get_lod_count(builder, 24, 8), 0.7);
}

/* A drum with two hoops, on its side. Its height is scaled by its radius. */
static void build_cylinder(struct mesh_builder *builder)
{
	static const double profile[][2] = {{-0.981, 0}, {-0.98, 0.96}, {-0.92, 1},   {-0.9, 0.95}, {-0.4, 0.94},
					    {-0.34, 1},  {-0.28, 0.94}, {0.28, 0.94}, {0.34, 1},    {0.4, 0.94},
					    {0.9, 0.95}, {0.92, 1},     {0.98, 0.96}, {0.981, 0}};
	add_lathed_surface(builder, make_vec3s(0, 0.7, 0), make_vec3s(0, 0, 1), profile, COUNT_OF(profile));
}

static void build_mine(struct mesh_builder *builder)
{
	static const double profile[][2] = {{-0.6, 1}, {0.03, 1}, {0.95, 0.52}, {0.951, 0.3}, {1, 0.28}, {1.001, 0}};
	add_lathed_surface(builder, glms_vec3_zero(), make_vec3s(0, 1, 0), profile, COUNT_OF(profile));
}

const struct mesh_definition boulder_mesh = {build_boulder, 1.15f, -0.35f, 1.1f, .lod_count = 4, .detail_px = 190};
const struct mesh_definition rock_mesh = {build_rock, 1.4f, -1.1f, 1.15f, .lod_count = 4, .detail_px = 160};
const struct mesh_definition box_mesh = {build_box, 1.42f, -0.5f, 1, .lod_count = 1};
const struct mesh_definition cylinder_mesh = {build_cylinder, 1.42f, -0.3f, 1.7f, .lod_count = 2, .detail_px = 40};
const struct mesh_definition mine_mesh = {build_mine, 1, -0.6f, 1.01f, .lod_count = 2, .detail_px = 30};

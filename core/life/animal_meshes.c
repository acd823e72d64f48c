#include "animal_meshes.h"

/* In body lengths. Positions are from the nose. */
struct fish_shape {
	double half_height, half_width;
	double nose_exponent, deepest; /* a lower exponent is blunter */
	double tail_half_span, tail_fork;
	double dorsal_start, dorsal_end, dorsal_height;
};

static const struct fish_shape fish_shapes[] = {
	[SPECIES_SARDINE] = {0.098, 0.05, 0.7, 0.42, 0.11, 0.6, 0.36, 0.5, 0.06},
	[SPECIES_JACK] = {0.135, 0.052, 0.65, 0.4, 0.17, 0.72, 0.4, 0.74, 0.07},
	[SPECIES_SNAPPER] = {0.125, 0.052, 0.7, 0.42, 0.16, 0.7, 0.26, 0.7, 0.045},
	[SPECIES_DAMSELFISH] = {0.19, 0.07, 0.6, 0.42, 0.16, 0.5, 0.22, 0.72, 0.085},
	[SPECIES_SERGEANT_MAJOR] = {0.215, 0.065, 0.65, 0.45, 0.16, 0.45, 0.24, 0.73, 0.08},
	[SPECIES_SURGEONFISH] = {0.215, 0.055, 0.55, 0.42, 0.17, 0.3, 0.16, 0.76, 0.07},
	[SPECIES_BASS] = {0.13, 0.075, 0.62, 0.42, 0.11, 0.06, 0.28, 0.72, 0.075},
};

/* The body's size relative to its greatest. */
static double evaluate_profile(const struct fish_shape *shape, double from_nose)
{
	double t = saturate(from_nose / SKIN_TAIL_U), peak = shape->deepest;
	double front = pow(sin(0.5 * PI * fmin(t / peak, 1)), shape->nose_exponent);
	return mix(front, 0.034 / shape->half_height, pow(smoothstep(peak - 0.1, 1.03, t), 1.25));
}

/* `skin_y` is from -1 at the belly to 1 at the back, and beyond those on the fins. */
static struct mesh_point *add_skin_point(struct mesh_builder *builder, vec3s position, double from_nose, double skin_y)
{
	struct mesh_point *point = mesh_add_point(builder, position);
	uint32_t column = builder->variant % 2, row = builder->variant / 2;
	point->u = (column + clamp(from_nose, 0.02, 0.98)) / 2;
	point->v = (row + 0.5 + SKIN_BODY_V * skin_y) / 4;
	return point;
}

static void add_body(struct mesh_builder *builder, const struct fish_shape *shape)
{
	static const uint32_t ring_counts[] = {20, 9, 4, 2}, side_counts[] = {14, 8, 4, 4};
	uint32_t ring_count = ring_counts[builder->lod], side_count = side_counts[builder->lod];
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		double from_nose = (SKIN_TAIL_U + 0.01) * pow(1 - (double)ring / ring_count, 1.45),
		       size = evaluate_profile(shape, from_nose) * (builder->lod < 2 ? 1 : 1.15);
		for (uint32_t side = 0; side <= side_count; side++) {
			double angle_rad = TAU * (side % side_count) / side_count;
			double half_width =
				shape->half_width * size * (1 - 0.55 * smoothstep(0.3, SKIN_TAIL_U, from_nose));
			add_skin_point(builder,
				       make_vec3s(half_width * cos(angle_rad),
						  shape->half_height * size * sin(angle_rad), 0.5 - from_nose),
				       from_nose, 0.97 * sin(angle_rad));
		}
	}
	mesh_end_grid(builder, side_count + 1);
}

static void add_tail(struct mesh_builder *builder, const struct fish_shape *shape)
{
	uint32_t ray_count = mesh_get_lod_count(builder, 8, 2), row_count = mesh_get_lod_count(builder, 2, 1);
	for (uint32_t row = 0; row <= row_count; row++) {
		for (uint32_t ray = 0; ray <= ray_count; ray++) {
			double across = 2.0 * ray / ray_count - 1, extension = (double)row / row_count;
			double from_nose = SKIN_TAIL_U + extension * (1 - SKIN_TAIL_U) *
								 (1 - shape->tail_fork * (1 - pow(fabs(across), 1.3)));
			double half_span = mix(builder->lod < 2 ? 0.032 : 0, shape->tail_half_span, extension);
			add_skin_point(builder, make_vec3s(0, across * half_span, 0.5 - from_nose), from_nose, across);
		}
	}
	mesh_end_grid(builder, ray_count + 1);
}

/* The dorsal fin, or with a negative `height` the anal fin. */
static void add_median_fin(struct mesh_builder *builder, const struct fish_shape *shape, double start, double end,
			   double height)
{
	uint32_t ray_count = builder->lod < 2 ? mesh_get_lod_count(builder, 12, 2) : 2;
	for (uint32_t ray = 0; ray <= ray_count; ray++) {
		double fraction = (double)ray / ray_count, from_nose = mix(start, end, fraction),
		       side = copysign(1, height);
		double base = side * 0.93 * shape->half_height * evaluate_profile(shape, from_nose);
		double outline = sqrt(fmax(sin(PI * fraction), 0)) * (1 + 0.2 * cos(2.6 * PI * fraction - 1.5));
		add_skin_point(builder, make_vec3s(0, base, 0.5 - from_nose), from_nose, 1.1 * side);
		add_skin_point(builder, make_vec3s(0, base + height * outline, 0.5 - from_nose - 0.05 * outline),
			       from_nose, 1.35 * side);
	}
	mesh_end_grid(builder, 2);
}

/* A pectoral or a pelvic fin: a fan that trails from `root`. */
static void add_paired_fin(struct mesh_builder *builder, vec3s root, vec3s reach)
{
	for (int ray = -1; ray <= 1; ray++) {
		add_skin_point(builder, root, 0.4 + 0.02 * ray, -1.2);
		vec3s tip = offset_vec3s(root, reach, 1 - 0.2 * abs(ray));
		tip.y += 0.022f * (float)ray;
		add_skin_point(builder, tip, 0.4 + 0.02 * ray, -1.3);
	}
	mesh_end_grid(builder, 2);
}

static void add_eye(struct mesh_builder *builder, const struct fish_shape *shape, int side)
{
	const double from_nose = 0.085, size = evaluate_profile(shape, from_nose);
	vec3s center =
		make_vec3s(side * 0.95 * shape->half_width * size, 0.28 * shape->half_height * size, 0.5 - from_nose);
	vec3s outward = glms_vec3_normalize(make_vec3s(side, 0.1, 0.3));
	builder->paint = (struct mesh_paint){MATERIAL_PLAIN, {{0.2f, 0.18f, 0.11f}}};
	mesh_add_cone(builder, center, offset_vec3s(center, outward, 0.005), (double[]){0.022, 0.014}, 8, 1);
	builder->paint.albedo = make_vec3s(0.004, 0.004, 0.005);
	mesh_add_cone(builder, offset_vec3s(center, outward, 0.005), offset_vec3s(center, outward, 0.008),
		      (double[]){0.014, 0}, 8, 1);
}

static void build_fish(struct mesh_builder *builder)
{
	const struct fish_shape *shape = &fish_shapes[builder->variant];
	builder->paint = (struct mesh_paint){MATERIAL_SKIN, {{1, 1, 1}}};
	add_body(builder, shape);
	add_tail(builder, shape);
	if (builder->lod < 3)
		add_median_fin(builder, shape, shape->dorsal_start, shape->dorsal_end, shape->dorsal_height);
	if (builder->lod > 1)
		return;
	add_median_fin(builder, shape, 0.55, 0.73, -0.8 * shape->dorsal_height);
	for (int side = -1; builder->lod == 0 && side <= 1; side += 2) {
		add_paired_fin(builder, make_vec3s(side * 0.9 * shape->half_width, -0.2 * shape->half_height, 0.27),
			       make_vec3s(side * 0.06, -0.03, -0.13));
		add_paired_fin(builder, make_vec3s(side * 0.3 * shape->half_width, -0.9 * shape->half_height, 0.2),
			       make_vec3s(side * 0.02, -0.05, -0.08));
	}
	for (int side = -1; side <= 1; side += 2)
		add_eye(builder, shape, side);
}

/* An eagle ray: `side` is 1 for its spotted back, and -1 for its white belly. */
static void add_ray_surface(struct mesh_builder *builder, int side)
{
	uint32_t span_count = mesh_get_lod_count(builder, 36, 8), chord_count = mesh_get_lod_count(builder, 12, 3);
	builder->paint = side > 0 ? (struct mesh_paint){MATERIAL_SKIN, {{1, 1, 1}}}
				  : (struct mesh_paint){MATERIAL_PLAIN, {{0.7f, 0.7f, 0.68f}}};
	for (uint32_t row = 0; row <= chord_count; row++) {
		for (uint32_t column = 0; column <= span_count; column++) {
			double x = side * (0.5 - (double)column / span_count), span = 2 * fabs(x),
			       chord = (double)row / chord_count;
			double body = exp(-square(x / 0.075)),
			       leading = 0.19 - 0.27 * pow(span, 1.7) + 0.11 * exp(-pow(x / 0.055, 4));
			double trailing = -0.08 - 0.15 * pow(1 - span, 2.2) - 0.04 * body;
			double z = mix(trailing, leading, chord),
			       thickness = (0.02 * (1 - span) + 0.035 * body) * sqrt(fmax(sin(PI * chord), 0));
			struct mesh_point *point =
				add_skin_point(builder, make_vec3s(x, side * thickness, z), x + 0.5, 4.5 * z);
			/* The belly darkens towards the wing's tip and its trailing edge. */
			if (side < 0) {
				point->u = 0;
				point->paint.albedo =
					scale_vec3s(point->paint.albedo,
						    1 - 0.85 * smoothstep(0.3, 1, span + 0.5 * square(1 - chord)));
			}
		}
	}
	mesh_end_grid(builder, span_count + 1);
}

static void build_ray(struct mesh_builder *builder)
{
	add_ray_surface(builder, 1);
	add_ray_surface(builder, -1);
	builder->paint.albedo = make_vec3s(0.02, 0.02, 0.025);
	mesh_add_cone(builder, make_vec3s(0, 0.005, -0.24), make_vec3s(0, 0.03, -1), (double[]){0.007, 0.0015}, 4, 1);
}

static void add_gull_wings(struct mesh_builder *builder)
{
	/* The span coordinate, and the leading and trailing edges. */
	static const double stations[][3] = {{0.5, -0.075, -0.078}, {0.45, -0.02, -0.068}, {0.39, 0.02, -0.058},
					     {0.37, 0.032, -0.054}, {0.22, 0.09, -0.035},  {0.1, 0.075, -0.06},
					     {0, 0.06, -0.055}};
	constexpr int last = COUNT_OF(stations) - 1;
	for (int i = -last; i <= last; i++) {
		const double *station = stations[last - abs(i)];
		builder->paint.albedo = scale_vec3s(make_vec3s(0.98, 1, 1.05), station[0] > 0.38 ? 0.035 : 0.32);
		for (int edge = 0; edge < 3; edge++)
			mesh_add_point(builder, make_vec3s(copysign(station[0], i), 0.012 + 0.01 * (edge == 1),
							   mix(station[2], station[1], 0.5 * edge)));
	}
	mesh_end_grid(builder, 3);
}

static void build_gull(struct mesh_builder *builder)
{
	/* z and the radius, from the tail to the bill. */
	static const double profile[][2] = {{-0.17, 0.006}, {-0.08, 0.032}, {0.02, 0.046},  {0.1, 0.034},
					    {0.15, 0.024},  {0.185, 0.02},  {0.205, 0.008}, {0.24, 0}};
	uint32_t side_count = mesh_get_lod_count(builder, 8, 4);
	for (size_t i = 0; i < COUNT_OF(profile); i++) {
		builder->paint =
			(struct mesh_paint){MATERIAL_FEATHER, profile[i][0] > 0.2 ? make_vec3s(0.75, 0.5, 0.05)
										  : make_vec3s(0.82, 0.82, 0.8)};
		mesh_add_ring(builder, make_vec3s(0, 0, profile[i][0]), make_vec3s(0, 0, 1), make_vec3s(0, 1, 0),
			      profile[i][1], side_count);
	}
	mesh_end_grid(builder, side_count + 1);
	builder->paint.albedo = make_vec3s(0.82, 0.82, 0.8);
	for (int i = 0; i < 4; i++)
		mesh_add_point(builder,
			       make_vec3s((i % 2 ? -1 : 1) * (i < 2 ? 0.05 : 0.025), 0.004, i < 2 ? -0.22 : -0.1));
	mesh_end_grid(builder, 2);
	add_gull_wings(builder);
}

const struct mesh_definition fish_mesh = {
	build_fish, 0.55f, -0.35f, 0.35f, .lod_count = 4, .detail_px = 55, .is_two_sided = true, DEFORMATION_SWIM};
const struct mesh_definition ray_mesh = {
	build_ray, 1, -0.4f, 0.4f, .lod_count = 3, .detail_px = 120, .is_two_sided = true, DEFORMATION_UNDULATE};
const struct mesh_definition gull_mesh = {
	build_gull, 0.55f, -0.5f, 0.5f, .lod_count = 2, .detail_px = 25, .is_two_sided = true, DEFORMATION_FLAP};

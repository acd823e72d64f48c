#include "cetacean_meshes.h"

/* An elliptical cross-section of a body. Lengths are in body lengths. */
struct section {
	double from_nose, top, bottom, half_width;
};

struct body {
	const struct section *sections;
	size_t section_count;
	uint32_t ring_count, side_count;
	/* `elevation` is from -1 at the belly to 1 at the back. It may move the point. */
	void (*paint)(const struct mesh_builder *builder, struct mesh_point *point, double from_nose, double elevation);
};

/* A fin with a lens-shaped section. Its leading edge starts at `root`. */
struct fin {
	vec3s root, span;
	double chord, sweep; /* the tip is `sweep` behind the root's leading edge */
	double taper;        /* a higher exponent keeps the chord further out */
	double knob_size;    /* of the tubercles on the leading edge */
	vec3s upper_albedo, lower_albedo;
};

static struct mesh_point *add_specular_point(struct mesh_builder *builder, vec3s position)
{
	struct mesh_point *point = mesh_add_point(builder, position);
	point->paint.material = MATERIAL_PLAIN;
	point->u = 1;
	return point;
}

/* A Catmull-Rom spline through the sections. `position` is a fractional index. */
static struct section interpolate_sections(const struct body *body, double position)
{
	double t = position - floor(position);
	const double weights[] = {t * (t * (1 - 0.5 * t) - 0.5), 1 + t * t * (1.5 * t - 2.5),
				  t * (0.5 + t * (2 - 1.5 * t)), 0.5 * t * t * (t - 1)};
	struct section sum = {};
	for (int i = 0; i < 4; i++) {
		const struct section *section =
			&body->sections[(size_t)clamp(floor(position) + i - 1, 0, (double)body->section_count - 1)];
		sum.from_nose += weights[i] * section->from_nose;
		sum.top += weights[i] * section->top;
		sum.bottom += weights[i] * section->bottom;
		sum.half_width += weights[i] * section->half_width;
	}
	return sum;
}

static void add_body(struct mesh_builder *builder, const struct body *body)
{
	uint32_t ring_count = mesh_get_lod_count(builder, body->ring_count, 12),
		 side_count = mesh_get_lod_count(builder, body->side_count, 8);
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		const struct section section = interpolate_sections(body, (double)(body->section_count - 1) *
										  (ring_count - ring) / ring_count);
		for (uint32_t side = 0; side <= side_count; side++) {
			double angle_rad = TAU * (side % side_count) / side_count;
			const vec3s position = make_vec3s(section.half_width * cos(angle_rad),
							  mix(section.bottom, section.top, 0.5 + 0.5 * sin(angle_rad)),
							  0.5 - section.from_nose);
			body->paint(builder, add_specular_point(builder, position), section.from_nose, sin(angle_rad));
		}
	}
	mesh_end_grid(builder, side_count + 1);
}

/* With a `side` of -1 it is mirrored in x. */
static void add_fin(struct mesh_builder *builder, const struct fin *fin, int side)
{
	uint32_t row_count = mesh_get_lod_count(builder, fin->knob_size > 0 ? 36 : 14, 4),
		 column_count = mesh_get_lod_count(builder, 12, 4);
	const vec3s normal = glms_vec3_normalize(make_vec3s(-fin->span.y, fin->span.x, 0));
	for (uint32_t row = 0; row <= row_count; row++) {
		double extent = sin(0.5 * PI * row / row_count),
		       chord = fin->chord * pow(1 - pow(extent, fin->taper), 0.7);
		double knob = fin->knob_size * square(sin(9 * PI * extent)) * sqrt(1 - extent);
		for (uint32_t column = 0; column <= column_count; column++) {
			double angle_rad = -side * TAU * (column % column_count) / column_count,
			       aft = 0.5 - 0.5 * cos(angle_rad);
			vec3s position = offset_vec3s(offset_vec3s(fin->root, fin->span, extent), normal,
						      chord * 0.11 * sin(angle_rad) * (1.2 - aft));
			position.x *= (float)side;
			position.z -= (float)(fin->sweep * pow(extent, 2.2) + chord * aft - knob * (1 - aft));
			double lower = smoothstep(
				-0.3, 0.3, -sin(angle_rad) - 0.1 + 0.9 * mesh_evaluate_noise(builder, position, 30));
			add_specular_point(builder, position)->paint.albedo =
				mix_vec3s(fin->upper_albedo, fin->lower_albedo, lower);
		}
	}
	mesh_end_grid(builder, column_count + 1);
}

/* The first fin is the dorsal one, and the others are paired. */
static void add_fins(struct mesh_builder *builder, const struct fin fins[3])
{
	for (int i = 0; i < 5; i++)
		add_fin(builder, &fins[(i + 1) / 2], i % 2 ? -1 : 1);
}

static double evaluate_spot(double x, double y, double radius)
{
	return 1 - smoothstep(0.6 * radius, 1.2 * radius, hypot(x, y));
}

/* A dark cape that dips below the dorsal fin, a pale flank and a white belly. */
static void paint_dolphin(const struct mesh_builder *, struct mesh_point *point, double from_nose, double elevation)
{
	double cape = 0.45 - 0.5 * exp(-square((from_nose - 0.48) / 0.13)) - 1.3 * smoothstep(0.7, 0.95, from_nose) -
		      0.6 * (1 - smoothstep(0.03, 0.09, from_nose));
	vec3s albedo = mix_vec3s(make_vec3s(0.66, 0.64, 0.62), make_vec3s(0.21, 0.23, 0.26),
				 smoothstep(-0.7, -0.3, elevation + smoothstep(0.55, 0.85, from_nose)));
	albedo = mix_vec3s(albedo, make_vec3s(0.115, 0.13, 0.16), smoothstep(-0.2, 0.2, elevation - cape));
	point->paint.albedo =
		scale_vec3s(albedo, 1 - 0.95 * evaluate_spot(from_nose - 0.115, 0.05 * (elevation + 0.05), 0.009));
}

static void build_dolphin(struct mesh_builder *builder)
{
	static const struct section sections[] = {
		{0, -0.022, -0.022, 0},
		{0.008, -0.013, -0.03, 0.008},
		{0.045, -0.004, -0.037, 0.015},
		{0.062, 0.018, -0.042, 0.026},
		{0.09, 0.042, -0.05, 0.041},
		{0.15, 0.062, -0.066, 0.058},
		{0.26, 0.082, -0.083, 0.074},
		{0.4, 0.09, -0.088, 0.079},
		{0.55, 0.078, -0.075, 0.064},
		{0.7, 0.054, -0.052, 0.036},
		{0.82, 0.032, -0.03, 0.016},
		{0.91, 0.012, -0.012, 0.01},
		{0.965, 0, 0, 0},
	};
	const vec3s dark = make_vec3s(0.08, 0.09, 0.115);
	const struct fin fins[] = {
		{{{0, 0.075f, 0.11f}}, {{0, 0.115f, 0}}, 0.16, 0.17, 0.6, 0, dark, dark},
		{{{0.05f, -0.045f, 0.3f}}, {{0.105f, -0.07f, 0}}, 0.066, 0.11, 1.7, 0, dark, dark},
		{{{0, 0, -0.385f}}, {{0.135f, 0, 0}}, 0.085, 0.115, 1.3, 0, dark, dark},
	};
	add_body(builder, &(struct body){sections, COUNT_OF(sections), 60, 28, paint_dolphin});
	add_fins(builder, fins);
}

/* Black above, with a mottled white throat in long pleats, the line of the mouth, and tubercles on the head. */
static void paint_humpback(const struct mesh_builder *builder, struct mesh_point *point, double from_nose,
			   double elevation)
{
	double mottle = mesh_evaluate_noise(builder, point->position, 16) +
			0.6 * mesh_evaluate_noise(builder, point->position, 47);
	double throat = smoothstep(-0.2, 0.2, -0.3 - elevation + 0.5 * mottle - 0.8 * smoothstep(0.4, 0.8, from_nose));
	double pleat = square(cos(24 * asin(elevation))) * (1 - smoothstep(0.42, 0.55, from_nose)) *
		       smoothstep(0, 0.3, -elevation) * (builder->lod == 0);
	double mouth = (1 - smoothstep(0.02, 0.09, fabs(elevation - 0.5 + 9 * square(from_nose)))) *
		       (1 - smoothstep(0.23, 0.26, from_nose));
	double knob = smoothstep(0.28, 0.5, mesh_evaluate_noise(builder, point->position, 75)) *
		      (1 - smoothstep(0.14, 0.22, from_nose)) * smoothstep(-0.4, 0, elevation);
	vec3s albedo = scale_vec3s(make_vec3s(0.03, 0.034, 0.04), 1 + 0.7 * mottle + 5 * knob);
	point->paint.albedo = scale_vec3s(mix_vec3s(albedo, make_vec3s(0.66, 0.66, 0.63), throat),
					  (1 - 0.75 * pleat) * (1 - 0.8 * mouth));
	double swelling = 1 + 0.07 * knob - 0.015 * pleat - 0.05 * mouth;
	point->position.x *= (float)swelling;
	point->position.y *= (float)swelling;
}

static void build_humpback(struct mesh_builder *builder)
{
	static const struct section sections[] = {
		{0, 0.004, 0.004, 0},
		{0.008, 0.016, -0.014, 0.02},
		{0.05, 0.028, -0.042, 0.045},
		{0.12, 0.044, -0.072, 0.068},
		{0.21, 0.068, -0.098, 0.087},
		{0.32, 0.088, -0.112, 0.1},
		{0.44, 0.094, -0.108, 0.1},
		{0.56, 0.086, -0.088, 0.08},
		{0.66, 0.074, -0.064, 0.054},
		{0.77, 0.048, -0.046, 0.028},
		{0.86, 0.026, -0.026, 0.015},
		{0.92, 0.011, -0.011, 0.012},
		{0.965, 0, 0, 0},
	};
	const vec3s dark = make_vec3s(0.03, 0.034, 0.04), white = make_vec3s(0.72, 0.72, 0.69);
	/* The flippers are a third of the body's length. */
	const struct fin fins[] = {
		{{{0, 0.066f, -0.09f}}, {{0, 0.04f, 0}}, 0.11, 0.095, 0.5, 0, dark, dark},
		{{{0.075f, -0.05f, 0.22f}}, {{0.27f, -0.13f, 0}}, 0.066, 0.1, 3, 0.008, scale_vec3s(white, 0.3), white},
		{{{0, 0, -0.375f}}, {{0.175f, 0, 0}}, 0.1, 0.125, 1.8, 0, dark, white},
	};
	add_body(builder, &(struct body){sections, COUNT_OF(sections), 84, 96, paint_humpback});
	add_fins(builder, fins);
}

const struct mesh_definition dolphin_mesh = {
	build_dolphin, 0.53f, -0.2f, 0.2f, .lod_count = 2, .detail_px = 30, .is_two_sided = true, DEFORMATION_FLUKE};
const struct mesh_definition humpback_mesh = {
	build_humpback, 0.54f, -0.2f, 0.2f, .lod_count = 3, .detail_px = 60, .is_two_sided = true, DEFORMATION_FLUKE};

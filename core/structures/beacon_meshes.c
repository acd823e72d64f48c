/* The buoy with its mooring, and the mast. */
#include "structure_meshes.h"

enum finish : uint8_t {
	FINISH_IRON,
	FINISH_RED,
	FINISH_WHITE,
	FINISH_RED_LAMP,
	FINISH_WHITE_LAMP,
};

static const struct mesh_paint finishes[] = {
	[FINISH_IRON] = {MATERIAL_PAINT, {{0.05f, 0.045f, 0.04f}}},
	[FINISH_RED] = {MATERIAL_PAINT, {{0.5f, 0.03f, 0.018f}}},
	[FINISH_WHITE] = {MATERIAL_PAINT, {{0.72f, 0.7f, 0.64f}}},
	[FINISH_RED_LAMP] = {MATERIAL_LAMP, {{0.5f, 0.06f, 0.03f}}},
	[FINISH_WHITE_LAMP] = {MATERIAL_LAMP, {{0.6f, 0.58f, 0.5f}}},
};

/* A point of an outline, and the finish from there to the next. */
struct profile_point {
	double height_m, radius_m;
	enum finish finish;
};

static void add_revolved_surface(struct mesh_builder *builder, const struct profile_point *profile, size_t count)
{
	for (const struct profile_point *low = profile; low + 1 < profile + count; low++) {
		builder->paint = finishes[low->finish];
		uint32_t side_count =
			fmax(low->radius_m, low[1].radius_m) > 0.35 ? mesh_get_lod_count(builder, 40, 12) : 12;
		mesh_add_cone(builder, make_vec3s(0, low->height_m, 0), make_vec3s(0, low[1].height_m, 0),
			      (double[]){low->radius_m, low[1].radius_m}, side_count, MESH_CELL_M);
	}
}

static void add_strut(struct mesh_builder *builder, vec3s from, vec3s to, double radius_m)
{
	mesh_add_cone(builder, from, to, (double[]){radius_m, radius_m}, mesh_get_lod_count(builder, 8, 4),
		      MESH_CELL_M);
}

/* An oval ring in the y-z plane, centred on the origin. */
static void add_link(struct mesh_builder *builder, double half_length_m, double half_width_m, double wire_m)
{
	uint32_t ring_count = mesh_get_lod_count(builder, 10, 6), side_count = mesh_get_lod_count(builder, 5, 3);
	for (uint32_t ring = 0; ring <= ring_count; ring++) {
		double sine = sin(TAU * ring / ring_count), cosine = cos(TAU * ring / ring_count);
		mesh_add_ring(builder,
			      make_vec3s(0, half_length_m * sine, half_width_m * cosine * (1 + 0.35 * sine * sine)),
			      make_vec3s(0, half_length_m * cosine, -half_width_m * sine), make_vec3s(1, 0, 0), wire_m,
			      side_count);
	}
	mesh_end_grid(builder, side_count + 1);
}

void add_chain(struct mesh_builder *builder, vec3s from, vec3s to, double sag_m)
{
	const double pitch_m = 0.12;
	builder->paint = (struct mesh_paint){MATERIAL_PAINT, {{0.1f, 0.045f, 0.025f}}};
	uint32_t link_count = (uint32_t)lround(hypot(glms_vec3_distance(from, to), 2.3 * sag_m) / pitch_m);
	vec3s start = from;
	for (uint32_t link = 1; link <= link_count; link++) {
		double fraction = (double)link / link_count;
		vec3s end = mix_vec3s(from, to, fraction);
		end.y -= (float)(4 * sag_m * fraction * (1 - fraction));
		uint32_t first = builder->point_count;
		if (builder->lod < 2) {
			add_link(builder, 0.5 * pitch_m + 0.016, 0.034, 0.015);
			versors twist = make_rotation(0.5 * PI * link + 0.3 * sin(link), make_vec3s(0, 1, 0));
			vec3s up = glms_vec3_normalize(end.y < start.y ? glms_vec3_sub(start, end)
								       : glms_vec3_sub(end, start));
			mesh_transform_points(builder, first,
					      glms_quat_mul(glms_quat_from_vecs(make_vec3s(0, 1, 0), up), twist),
					      mix_vec3s(start, end, 0.5));
		} else {
			add_strut(builder, start, end, 0.032);
		}
		start = end;
	}
}

static void add_buoy_tower(struct mesh_builder *builder)
{
	for (int leg = 0; leg < 4; leg++) {
		double x = cos(TAU * leg / 4 + 0.6), z = sin(TAU * leg / 4 + 0.6);
		builder->paint = finishes[FINISH_RED];
		add_strut(builder, make_vec3s(0.72 * x, 0.5, 0.72 * z), make_vec3s(0.28 * x, 2.8, 0.28 * z), 0.04);
		add_strut(builder, make_vec3s(0.7 * x, 0.6, 0.7 * z), make_vec3s(-0.5 * z, 1.66, 0.5 * x), 0.022);
		add_strut(builder, make_vec3s(0.59 * x, 1.15, 0.59 * z), make_vec3s(-0.59 * z, 1.15, 0.59 * x), 0.02);
		/* The lantern's guard. */
		add_strut(builder, make_vec3s(0.34 * x, 2.8, 0.34 * z), make_vec3s(0.34 * x, 3.12, 0.34 * z), 0.012);
		add_strut(builder, make_vec3s(0.34 * x, 3.12, 0.34 * z), make_vec3s(-0.34 * z, 3.12, 0.34 * x), 0.012);
		/* A lifting eye, and a radar reflector's plate. */
		uint32_t first = builder->point_count;
		add_link(builder, 0.09, 0.08, 0.022);
		mesh_transform_points(builder, first, make_rotation(TAU * leg / 4, make_vec3s(0, 1, 0)),
				      make_vec3s(0.6 * (x - z), 0.58, 0.6 * (x + z)));
		first = builder->point_count;
		builder->paint = finishes[FINISH_IRON];
		mesh_add_box(builder, make_vec3s(0.13, 2.42, 0), make_vec3s(0.13, 0.2, 0.006), MESH_CELL_M);
		mesh_transform_points(builder, first, make_rotation(TAU * leg / 4 + 0.2, make_vec3s(0, 1, 0)),
				      glms_vec3_zero());
	}
	add_chain(builder, make_vec3s(0.16, 0.62, 0.84), make_vec3s(0.95, 0.45, 0.5), 0.22);
}

static void build_buoy(struct mesh_builder *builder)
{
	static const struct profile_point hull[] = {
		{-BUOY_KEEL_M, 0, FINISH_IRON},   {-2.29, 0.3, FINISH_IRON},  {-1.9, 0.3, FINISH_IRON},
		{-1.85, 0.16, FINISH_IRON},       {-0.85, 0.16, FINISH_IRON}, {-0.55, 0.8, FINISH_IRON},
		{-0.35, 0.98, FINISH_RED},        {0.38, 0.98, FINISH_IRON},  {0.4, BUOY_RADIUS_M, FINISH_IRON},
		{0.5, BUOY_RADIUS_M, FINISH_RED}, {0.52, 0.95, FINISH_RED},   {0.68, 0, FINISH_RED},
	};
	static const struct profile_point band[] = {
		{1.65, 0, FINISH_WHITE},
		{1.66, 0.52, FINISH_WHITE},
		{2.1, 0.43, FINISH_WHITE},
		{2.11, 0, FINISH_WHITE},
	};
	static const struct profile_point top[] = {
		{2.75, 0, FINISH_RED},    {2.76, 0.38, FINISH_RED}, {2.84, 0.38, FINISH_RED},
		{2.85, 0.1, FINISH_IRON}, {3.0, 0.1, FINISH_IRON},  {3.01, 0.14, FINISH_RED_LAMP},
		{3.25, 0.13, FINISH_RED}, {3.26, 0.17, FINISH_RED}, {3.42, 0, FINISH_RED},
	};
	add_revolved_surface(builder, hull, COUNT_OF(hull));
	add_revolved_surface(builder, band, COUNT_OF(band));
	add_revolved_surface(builder, top, COUNT_OF(top));
	add_buoy_tower(builder);
}

static void build_chain(struct mesh_builder *builder)
{
	add_chain(builder, glms_vec3_zero(), make_vec3s(0, -CHAIN_SEGMENT_M, 0), 0);
}

static void build_mast(struct mesh_builder *builder)
{
	const double r = MAST_RADIUS_M;
	const struct profile_point profile[] = {
		{-PILE_JOINT_M, r, FINISH_IRON}, {0.8, r, FINISH_WHITE},   {2, r, FINISH_RED},
		{3.2, r, FINISH_WHITE},          {4.4, r, FINISH_RED},     {5.1, r, FINISH_RED},
		{5.11, 0.3, FINISH_RED},         {5.6, 0.08, FINISH_IRON}, {6.1, 0.08, FINISH_IRON},
		{6.11, r, FINISH_WHITE_LAMP},    {6.38, r, FINISH_RED},    {MAST_HEIGHT_M - 0.001, r, FINISH_RED},
		{MAST_HEIGHT_M, 0, FINISH_RED},
	};
	add_revolved_surface(builder, profile, COUNT_OF(profile));
}

uint32_t count_pile_rings(const struct mesh_builder *builder)
{
	return (uint32_t)ceil(SHORTEST_PILE_M / MESH_CELL_M) << builder->variant;
}

static void build_steel_pile(struct mesh_builder *builder)
{
	builder->paint = finishes[FINISH_IRON];
	mesh_add_cone(builder, make_vec3s(0, -1, 0), glms_vec3_zero(), (double[]){MAST_RADIUS_M, MAST_RADIUS_M}, 12,
		      1.0 / count_pile_rings(builder));
}

/* The buoy's bounds allow for its drift and tilt in the waves. */
const struct mesh_definition buoy_mesh = {build_buoy, 6, -3, 4, .lod_count = 3, .detail_px = 350};
const struct mesh_definition chain_mesh = {build_chain, 0.06f, -2.5f, 0.1f, .lod_count = 3, .detail_px = 6};
const struct mesh_definition mast_mesh = {build_mast, 0.3f, -1, (float)MAST_HEIGHT_M, .lod_count = 1};
const struct mesh_definition steel_pile_mesh = {build_steel_pile, (float)MAST_RADIUS_M, -1, 0, .lod_count = 1};

/* Kelp, smaller algae and seagrass, which are all made of blades. */
#include "plant_meshes.h"

static constexpr double shortest_kelp_m = 2.5;
static constexpr double kelp_height_ratio = 1.5;
static constexpr uint32_t kelp_variant_count = 6;
static const vec3s up = {{0, 1, 0}};

struct blade {
	vec3s root, direction;
	vec3s bend; /* the tip's offset from a straight blade's, over the length */
	double length, half_width;
	double twist_rad;   /* about the blade, at its root */
	double ruffle;      /* of its edges, over the half width */
	double taper;       /* 0 for a strap, 1 for a leaf with a narrow stalk and tip */
	double flexibility; /* at the tip */
	vec3s root_albedo, tip_albedo;
	double root_occlusion;
	uint32_t segment_count;
};

static void add_blade(struct mesh_builder *builder, const struct blade *blade)
{
	uint32_t column_count = blade->ruffle > 0 && builder->lod == 0 ? 3 : 2;
	vec3s side = glms_vec3_normalize(glms_vec3_cross(blade->direction, make_vec3s(0.05, 1, 0.03)));
	for (uint32_t segment = 0; segment <= blade->segment_count; segment++) {
		double t = (double)segment / blade->segment_count, twist_rad = blade->twist_rad * (1 + 0.8 * t);
		vec3s center =
			offset_vec3s(blade->root, offset_vec3s(blade->direction, blade->bend, t), t * blade->length);
		vec3s normal =
			glms_vec3_normalize(glms_vec3_cross(side, offset_vec3s(blade->direction, blade->bend, 2 * t)));
		vec3s across = offset_vec3s(scale_vec3s(side, cos(twist_rad)), normal, sin(twist_rad));
		double outline = mix(segment < blade->segment_count ? 1 : 0.3, pow(fmax(sin(PI * pow(t, 0.7)), 0), 0.7),
				     blade->taper);
		builder->paint = (struct mesh_paint){MATERIAL_LEAF, mix_vec3s(blade->root_albedo, blade->tip_albedo, t),
						     blade->root_occlusion * square(1 - t)};
		for (uint32_t column = 0; column < column_count; column++) {
			double edge = 2.0 * column / (column_count - 1) - 1, half_width = blade->half_width * outline;
			vec3s position = offset_vec3s(center, across, edge * half_width);
			position = offset_vec3s(position, normal,
						blade->ruffle * half_width * fabs(edge) *
							sin(17 * t + 2 * edge + 5 * twist_rad));
			mesh_add_point(builder, position)->u = t * blade->flexibility;
		}
	}
	mesh_end_grid(builder, column_count);
}

/* Coarser levels keep every second or third blade, and widen them to cover as much. */
static uint32_t get_blade_stride(const struct mesh_builder *builder)
{
	return builder->lod < 2 ? 1 : (uint32_t)builder->lod;
}

uint32_t get_kelp_variant(double height_m)
{
	return (uint32_t)clamp(round(log(height_m / shortest_kelp_m) / log(kelp_height_ratio)), 0,
			       kelp_variant_count - 1);
}

/* Stipes rise from one holdfast and twine about each other. */
static vec3s get_stipe_position(const struct mesh_builder *builder, uint32_t stipe, double height, double units_per_m)
{
	double angle_rad = 2.1 * stipe + mesh_get_random(builder, stipe, 0.2, 0.6) * height / units_per_m;
	double radius = units_per_m * fmin(height / units_per_m, 1) * (0.1 + 0.4 * height * height);
	/* Each frond bows with the current by its own amount, and wanders. */
	double bow = mesh_get_random(builder, stipe + 4, -0.03, 0.2) * height * height;
	double wander = units_per_m * 0.35 * sqrt(height) *
			mesh_evaluate_noise(builder, make_vec3s(0.3 * stipe, height / units_per_m, 0), 0.45);
	return make_vec3s(radius * cos(angle_rad) + wander, height, radius * sin(angle_rad) + bow + wander);
}

static void add_kelp_frond(struct mesh_builder *builder, uint32_t stipe, double length, double units_per_m)
{
	static const uint32_t segment_counts[] = {11, 5, 3, 2};
	uint32_t ring_count = (uint32_t)ceil(length / units_per_m * (builder->lod < 2 ? 2.5 : 1)),
		 stride = get_blade_stride(builder);
	builder->paint = (struct mesh_paint){MATERIAL_PLAIN, {{0.2f, 0.14f, 0.03f}}};
	for (uint32_t ring = 0; builder->lod < 3 && ring <= ring_count; ring++)
		mesh_add_ring(builder, get_stipe_position(builder, stipe, length * ring / ring_count, units_per_m), up,
			      make_vec3s(1, 0, 0), 0.007 * units_per_m, 3);
	mesh_end_grid(builder, 4);
	for (uint32_t i = 0; i < (uint32_t)(7 * length / units_per_m); i += stride) {
		uint32_t seed = 8 * (1000 * stipe + i) + 16;
		double height = (i + 1) * units_per_m / 7, maturity = smoothstep(0.1, 1.5, height / units_per_m);
		/* Blades grow in clusters, and some have been torn off. */
		double growth =
			1 + 1.1 * mesh_evaluate_noise(builder, make_vec3s(7.3 * stipe, height / units_per_m, 0), 0.9);
		if (mesh_get_random(builder, seed + 5, 0, 1) > growth)
			continue;
		vec3s albedo = mix_vec3s(make_vec3s(0.135, 0.11, 0.012), make_vec3s(0.1, 0.12, 0.016),
					 mesh_get_random(builder, seed, 0, 1));
		add_blade(builder,
			  &(struct blade){get_stipe_position(builder, stipe, height, units_per_m),
					  make_direction(mesh_get_random(builder, seed + 6, -0.9, 4),
							 mesh_get_random(builder, seed + 1, 0.25, 1.5)),
					  make_vec3s(mesh_get_random(builder, seed + 7, -0.3, 0.3),
						     mesh_get_random(builder, seed + 2, -0.9, -0.1), 0.5),
					  units_per_m * growth * mix(0.4, 1, maturity) *
						  mesh_get_random(builder, seed + 3, 0.42, 0.78),
					  units_per_m * 0.058 * sqrt(stride) * (builder->lod > 1 ? 1.35 : 1),
					  mesh_get_random(builder, seed + 4, -1.4, 1.4), .ruffle = 0.3, .taper = 1,
					  .flexibility = 1, albedo, glms_vec3_mul(albedo, make_vec3s(1, 0.75, 0.8)),
					  0.25, segment_counts[builder->lod]});
	}
}

static void build_kelp(struct mesh_builder *builder)
{
	double units_per_m = 1 / (shortest_kelp_m * pow(kelp_height_ratio, builder->variant));
	for (uint32_t stipe = 0; stipe < 4; stipe++)
		add_kelp_frond(builder, stipe, 1 - 0.15 * stipe, units_per_m);
}

/* A stalk with a crown of drooping straps, as on Ecklonia or Laminaria. */
static void build_understory(struct mesh_builder *builder)
{
	const vec3s albedo = {{0.3f, 0.3f, 0.3f}}, crown = {{0.03f, 0.55f, 0}};
	builder->paint = (struct mesh_paint){MATERIAL_PLAIN, scale_vec3s(albedo, 0.6)};
	mesh_add_cone(builder, make_vec3s(0, -0.2, 0), crown, (double[]){0.02, 0.014}, 3, 0.3);
	uint32_t stride = get_blade_stride(builder);
	for (uint32_t i = 0; i < 14; i += stride)
		add_blade(builder,
			  &(struct blade){crown, make_direction(2.4 * i, mesh_get_random(builder, 4 * i, 0.3, 1.3)),
					  make_vec3s(0, mesh_get_random(builder, 4 * i + 1, -0.7, -0.3), 0.2),
					  mesh_get_random(builder, 4 * i + 2, 0.5, 0.9), 0.055 * stride,
					  mesh_get_random(builder, 4 * i + 3, -0.8, 0.8), .ruffle = 0.5, .taper = 0.9,
					  .flexibility = 1, albedo, scale_vec3s(albedo, 1.3), 0.4,
					  mesh_get_lod_count(builder, 7, 2)});
}

/* A bush of short fronds on several stems. */
static void build_algae(struct mesh_builder *builder)
{
	const vec3s albedo = {{0.28f, 0.28f, 0.28f}};
	uint32_t stride = 1u << builder->lod;
	for (uint32_t i = 0; i < 72; i += stride) {
		vec3s stem = make_direction(2.4 * (i % 9), 1.3 * sqrt((i % 9) / 9.0));
		double reach = mesh_get_random(builder, 4 * i, -0.1, 0.75);
		vec3s direction = glms_vec3_normalize(
			offset_vec3s(stem, make_direction(2.4 * i, mesh_get_random(builder, 4 * i + 1, 0, 2)), 0.9));
		add_blade(builder, &(struct blade){scale_vec3s(stem, reach), direction, make_vec3s(0, 0.15, 0), 0.45,
						   0.05 * pow(stride, 0.8), mesh_get_random(builder, 4 * i + 2, -2, 2),
						   .taper = 1, .flexibility = 0.6, scale_vec3s(albedo, 0.6 + reach),
						   scale_vec3s(albedo, 0.9 + reach), 0.7 - 0.6 * reach, 2});
	}
}

static void build_seagrass(struct mesh_builder *builder)
{
	constexpr uint32_t blade_count = 56;
	uint32_t stride = 1u << builder->lod;
	for (uint32_t i = 0; i < blade_count; i += stride) {
		double azimuth_rad = mesh_get_random(builder, 8 * i, 0, TAU),
		       age = mesh_get_random(builder, 8 * i + 1, 0, 1);
		vec3s root = scale_vec3s(make_direction(mesh_get_random(builder, 8 * i + 2, 0, TAU), 0.5 * PI),
					 0.75 * sqrt((i + 0.5) / blade_count));
		root.y = -0.08f;
		vec3s bend = scale_vec3s(make_direction(azimuth_rad, 2.1), 0.1 + 0.45 * age * age);
		add_blade(
			builder,
			&(struct blade){root, make_direction(azimuth_rad, 0.1 + 0.25 * age), bend, mix(0.55, 1.1, age),
					0.013 * pow(stride, 0.85), mesh_get_random(builder, 8 * i + 3, -1, 1),
					.flexibility = 1, .root_albedo = {{0.07f, 0.1f, 0.025f}},
					mix_vec3s(make_vec3s(0.13, 0.17, 0.04), make_vec3s(0.3, 0.22, 0.1), age * age),
					0.7, builder->lod < 2 ? 4 - (uint32_t)builder->lod : 2});
	}
}

#define SWAYING .is_two_sided = true, .deformation = DEFORMATION_SWAY
const struct mesh_definition kelp_mesh = {build_kelp, 0.2f, 0, 1, .lod_count = 4, .detail_px = 1000, SWAYING};
const struct mesh_definition understory_mesh = {build_understory, 0.9f,   -0.2f, 1.1f, .lod_count = 4,
						.detail_px = 170, SWAYING};
const struct mesh_definition algae_mesh = {build_algae, 1.1f, -0.1f, 1.1f, .lod_count = 4, .detail_px = 55, SWAYING};
const struct mesh_definition seagrass_mesh = {build_seagrass,   1.1f,   -0.1f, 1.1f, .lod_count = 4,
					      .detail_px = 100, SWAYING};

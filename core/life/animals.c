#include "animals.h"

#include "animal_meshes.h"
#include "shore/clearance.h"

static constexpr uint32_t max_mill_count = 126 * MILL_RANK_COUNT;
/* Every mill is this far north of its cell's centre, where the built-in cameras face the one at the origin. */
static constexpr double mill_offset_m = 9;
/* The waves' surge, and a member's jitter and half length. */
static constexpr double structure_margin_m = 0.6;

struct population {
	uint32_t species;
	int formation;
	double length_m, speed_lengths_per_s;
	double max_member_count;
	double path_radius_m, vertical_range_m;
	double height_m; /* above the seafloor if it lives there, or else below the surface */
	vec3s tint;      /* 0 for the skin's own colours */
	struct distribution distribution;
};

static const struct population fish_populations[] = {
	{SPECIES_SARDINE, ANCHOR_SCHOOL, 0.15, 3, 420, 6, 0.7, 2.5,
	 .distribution = {CLIMATE_ANY, 0, 2.5, 0, 24, 0.8, 36}},
	{SPECIES_JACK, ANCHOR_SCHOOL, 0.5, 1.3, 45, 9, 1.5, 9, .distribution = {CLIMATE_ANY, 0, 7, 0, 21, 0.8, 48}},
	{SPECIES_SNAPPER, ANCHOR_SCHOOL, 0.32, 1.1, 36, 4.5, 0.4, 0.3,
	 .distribution = {CLIMATE_WARM, ON_ANY_BOTTOM, 3, 0, 11, 0.7, 36}},
	{SPECIES_DAMSELFISH,
	 ANCHOR_SHOAL,
	 0.09,
	 1.1,
	 50,
	 0.5,
	 0.15,
	 0,
	 {{0.35f, 1.3f, 1.4f}},
	 {CLIMATE_WARM, ON_ROCK, 2, 0, 4.5, 0.5, 18}},
	{SPECIES_DAMSELFISH,
	 ANCHOR_SHOAL,
	 0.1,
	 1.1,
	 50,
	 0.5,
	 0.15,
	 0,
	 {{2.4f, 0.6f, 0.15f}},
	 {CLIMATE_WARM, ON_ROCK, 3, 0, 4.5, 0.5, 18}},
	{SPECIES_DAMSELFISH,
	 ANCHOR_SHOAL,
	 0.19,
	 0.9,
	 22,
	 1.4,
	 0.5,
	 1,
	 {{0.12f, 0.17f, 0.24f}},
	 {CLIMATE_TEMPERATE, ON_ROCK, 3, 0, 6, 0.6, 26}},
	{SPECIES_DAMSELFISH,
	 ANCHOR_SHOAL,
	 0.28,
	 0.6,
	 1,
	 1.8,
	 0.2,
	 0.1,
	 {{2.4f, 0.5f, 0.03f}},
	 {CLIMATE_TEMPERATE, ON_ROCK, 2, 0, 4.5, 0.7, 26}},
	{SPECIES_SERGEANT_MAJOR, ANCHOR_SHOAL, 0.17, 1, 12, 1.1, 0.3, 0.3,
	 .distribution = {CLIMATE_WARM, ON_ANY_BOTTOM, 2, 0, 4.5, 0.55, 24}},
	{SPECIES_SURGEONFISH, ANCHOR_SHOAL, 0.26, 0.9, 3, 2.6, 0.15, 0,
	 .distribution = {CLIMATE_WARM, ON_ROCK | ON_GRAVEL, 2, 0, 4.5, 0.7, 28}},
	{SPECIES_BASS, ANCHOR_SHOAL, 0.55, 0.45, 2, 3.5, 0.4, 0.2,
	 .distribution = {CLIMATE_ANY, ON_ROCK | ON_GRAVEL, 3, 0, 6.5, 0.55, 36}},
	{SPECIES_RAY, ANCHOR_SHOAL, 2.1, 0.35, 1, 22, 0.8, 1,
	 .distribution = {CLIMATE_ANY, ON_ANY_BOTTOM, 4, 0, 40, 0.9, 50}},
};

static const struct population mill_population = {SPECIES_SARDINE,
						  ANCHOR_MILL,
						  0.2,
						  3,
						  max_mill_count,
						  2,
						  0.5,
						  9,
						  .distribution = {CLIMATE_ANY, 0, 12, 0, 80, 2, 120}};
static const struct population gull_population = {
	0,
	ANCHOR_FLIGHT,
	1.3,
	7,
	1,
	32,
	2.5,
	8,
	.distribution = {CLIMATE_ANY, 0, 0, 0, 21, 1, 190, .is_airborne = true}};

/* How far members are from their path: (sideways, vertically). */
static void get_formation_extent_m(const Instance *group, double extent_m[2])
{
	double count = group->member_count, length_m = group->scale[2];
	if (group->anchor == ANCHOR_MILL) {
		double radius_m = 1.5 * get_bundle_radius_lengths(count / MILL_RANK_COUNT) * length_m;
		extent_m[0] = (1.1 * MILL_RADIUS_LENGTHS + 4.3) * length_m + radius_m / MILL_ASPECT;
		extent_m[1] = radius_m * MILL_ASPECT + 4.4 * length_m;
	} else if (group->anchor == ANCHOR_SCHOOL) {
		extent_m[0] = extent_m[1] =
			get_bundle_radius_lengths(ceil(count / count_school_ranks(count))) * length_m;
	} else {
		extent_m[0] = get_shoal_radius_lengths(count - 1) * length_m;
		extent_m[1] = 4 * length_m;
	}
}

static double compute_structure_clearance_m(const Structures *structures, struct site site)
{
	double buoy_m =
		hypot(site.x_m - structures->buoy_anchor[0], site.z_m - structures->buoy_anchor[1]) - 2 * BUOY_RADIUS_M;
	return fmin(compute_pile_distance_m(*structures, site.x_m, site.z_m), structures->has_buoy ? buoy_m : INFINITY);
}

/* Moves a site that is close to a structure to the clearest point near it, such as the middle of a pier's bay. */
static struct site find_clear_site(const Structures *structures, struct site site)
{
	struct site best = site;
	for (int i = 0; i < 25 && compute_structure_clearance_m(structures, site) < 2.5; i++) {
		int column = i % 5 - 2, row = i / 5 - 2;
		const struct site candidate = {site.x_m + 0.6 * column, site.z_m + 0.6 * row, site.seed};
		if (compute_structure_clearance_m(structures, candidate) >
		    compute_structure_clearance_m(structures, best))
			best = candidate;
	}
	return best;
}

static Instance create_group(const struct population *population, struct site site, double member_count)
{
	float length_m = (float)population->length_m;
	return (Instance){
		{(float)site.x_m, (float)(population->height_m * get_site_random(site, 1, 0.6, 1.4)), (float)site.z_m},
		{length_m, length_m, length_m},
		.tint = population->tint.x > 0 ? pack_tint(population->tint) : 0,
		.range_m = (float)population->distribution.range_m,
		.anchor = population->formation,
		.seed = site.seed,
		.member_count = (uint32_t)ceil(member_count),
		.motion = {(float)(population->speed_lengths_per_s * length_m), (float)population->path_radius_m,
			   (float)population->vertical_range_m},
	};
}

static void add_group(struct instance_list *list, const struct mesh_definition *mesh, uint32_t variant,
		      const Instance *group)
{
	double extent_m[2];
	get_formation_extent_m(group, extent_m);
	struct instance_bounds *bounds = instances_add(list, mesh, variant, *group);
	if (!bounds)
		return;
	bool is_bird = group->anchor == ANCHOR_FLIGHT;
	bounds->radius_m += group->motion.radius_m + (float)(extent_m[0] + structure_margin_m);
	bounds->min_y_m -= group->motion.vertical_range_m + (float)extent_m[1];
	bounds->max_y_m += group->motion.vertical_range_m + (float)extent_m[1];
	bounds->is_on_seafloor = group->motion.follows_seafloor;
	bounds->is_submerged = !is_bird;
	bounds->is_moving = true;
	/* No one fish stands out in a large school. */
	bounds->detail = fminf(powf(60.0f / (float)group->member_count, 0.25f), 1);
	/* The seafloor and the waves move it from its preferred height. */
	bounds->vertical_margin_m = (float)(list->relief_m + list->max_object_height_m + extent_m[1] + 2);
}

/* A territory shrinks to keep clear of structures, or else stays empty. */
static void add_fish_group(struct instance_list *list, const struct habitat *habitat,
			   const struct population *population, struct site site, double member_count)
{
	site = find_clear_site(&habitat->structures, site);
	Instance group = create_group(population, site, member_count);
	double extent_m[2];
	get_formation_extent_m(&group, extent_m);
	double free_distance_m = compute_structure_clearance_m(&habitat->structures, site) - extent_m[0] -
				 structure_margin_m - 0.5 * population->length_m;
	if (free_distance_m < 0.5 * population->path_radius_m)
		return;
	group.motion.radius_m = (float)fmin(population->path_radius_m, free_distance_m);
	group.motion.follows_seafloor = population->distribution.bottom_type_mask != 0;
	group.motion.clearance_m =
		(float)(0.12 + 0.3 * population->length_m + (habitat->params.settings.plants > 0 ? 0.4 : 0));
	if (!group.motion.follows_seafloor)
		group.position[1] =
			-(float)fmin(population->formation == ANCHOR_MILL ? population->height_m : group.position[1],
				     0.55 * get_site_depth_m(list, habitat, site));
	add_group(list, population->species == SPECIES_RAY ? &ray_mesh : &fish_mesh, population->species, &group);
}

/* Mills appear from an abundance of a half. */
static void add_mills(struct instance_list *list, const struct habitat *habitat, uint32_t seed)
{
	double fraction = 2 * habitat->params.settings.fish - 1, cell_m = mill_population.distribution.cell_m;
	struct site_iterator sites = {list,         habitat, &mill_population.distribution,
				      fraction > 0, seed,    .reach_m = cell_m};
	while (find_next_site(&sites)) {
		const struct site site = {cell_m * round(sites.site.x_m / cell_m),
					  cell_m * round(sites.site.z_m / cell_m) - mill_offset_m, sites.site.seed};
		add_fish_group(list, habitat, &mill_population, site,
			       MILL_RANK_COUNT * ceil(mix(0.15, 1, fraction) * max_mill_count / MILL_RANK_COUNT));
	}
}

void fish_add_instances(struct instance_list *list, const struct habitat *habitat)
{
	double abundance = habitat->params.settings.fish;
	uint32_t seed = hash_uint((uint32_t)habitat->params.seed);
	add_mills(list, habitat, seed);
	for (uint32_t i = 0; i < COUNT_OF(fish_populations); i++) {
		const struct population *population = &fish_populations[i];
		struct site_iterator sites = {list,
					      habitat,
					      &population->distribution,
					      sqrt(abundance),
					      hash_uint(seed + i + 1),
					      .reach_m = population->path_radius_m + 3};
		while (find_next_site(&sites))
			add_fish_group(list, habitat, population, sites.site,
				       population->max_member_count * sqrt(abundance) *
					       get_site_random(sites.site, 0, 0.3, 1));
	}
}

void birds_add_instances(struct instance_list *list, const struct habitat *habitat)
{
	struct site_iterator sites = {list,
				      habitat,
				      &gull_population.distribution,
				      habitat->params.settings.birds,
				      hash_uint((uint32_t)habitat->params.seed + 99),
				      .reach_m = gull_population.path_radius_m};
	while (find_next_site(&sites)) {
		Instance gull = create_group(&gull_population, sites.site, 1);
		/* Its lowest point is above every structure, and the land. */
		gull.position[1] += 5 + (float)estimate_max_land_height_m(&list->coast, sites.site.x_m, sites.site.z_m,
									  gull.motion.radius_m);
		add_group(list, &gull_mesh, 0, &gull);
	}
}

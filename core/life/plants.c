#include "plants.h"

#include "plant_meshes.h"

/* Plants lean with a current that sets towards this bearing. */
static constexpr double current_bearing_rad = 1.2;

struct palette {
	size_t count;
	vec3s colors[6];
};

/* Corals' and algae's meshes are grey, and take their colour from these. */
static const struct palette stony_palette = {6,
					     {{{1.5f, 0.85f, 0.35f}},
					      {{1.1f, 0.55f, 0.22f}},
					      {{0.9f, 0.75f, 0.3f}},
					      {{1.8f, 1.15f, 0.7f}},
					      {{1.7f, 0.6f, 0.5f}},
					      {{1, 0.55f, 0.55f}}}};
static const struct palette soft_palette = {
	4, {{{1.2f, 0.45f, 0.65f}}, {{1.6f, 0.9f, 0.3f}}, {{1.1f, 0.85f, 0.55f}}, {{2, 0.55f, 0.15f}}}};
static const struct palette algae_palette = {
	4, {{{0.55f, 0.42f, 0.1f}}, {{0.3f, 0.45f, 0.1f}}, {{0.6f, 0.16f, 0.14f}}, {{0.35f, 0.24f, 0.07f}}}};
static const struct palette neutral_palette = {3, {{{1, 1, 1}}, {{1.1f, 0.95f, 0.8f}}, {{0.8f, 0.9f, 0.9f}}}};

struct plant_species {
	const struct mesh_definition *mesh;
	const struct palette *palette;
	double min_height_m, max_height_m; /* both 0 for one that reaches the surface */
	double patch_m;                    /* the size of its patches; 0 for an even spread */
	struct distribution distribution;
};

static const struct plant_species plant_species[] = {
	{&kelp_mesh, &neutral_palette, 0, 0, 0, {CLIMATE_TEMPERATE, ON_ROCK, 3, 30, 2.4, 0.9, 30}},
	{&understory_mesh, &algae_palette, 0.35, 1, 0, {CLIMATE_TEMPERATE, ON_ROCK | ON_GRAVEL, 0, 40, 1.1, 0.8, 22}},
	{&algae_mesh, &algae_palette, 0.12, 0.4, 3, {CLIMATE_TEMPERATE, ON_ROCK | ON_GRAVEL, 0, 45, 0.42, 1, 13}},
	{&algae_mesh, &algae_palette, 0.07, 0.2, 2, {CLIMATE_WARM, ON_ROCK | ON_GRAVEL, 0, 45, 0.5, 0.8, 10}},
	{&seagrass_mesh, &neutral_palette, 0.3, 0.55, 7, {CLIMATE_ANY, ON_SEDIMENT, 0, 30, 0.33, 1, 20}},
	{&branching_coral_mesh, &stony_palette, 0.3, 0.7, 4, {CLIMATE_WARM, ON_ROCK, 0, 0, 0.95, 1, 24}},
	{&finger_coral_mesh, &stony_palette, 0.1, 0.32, 0, {CLIMATE_WARM, ON_ROCK, 0, 0, 0.7, 0.8, 17}},
	{&massive_coral_mesh, &stony_palette, 0.12, 0.55, 0, {CLIMATE_WARM, ON_ROCK, 0, 0, 1.1, 0.7, 30}},
	{&plate_coral_mesh, &stony_palette, 0.15, 0.45, 0, {CLIMATE_WARM, ON_ROCK, 0, 0, 2.2, 0.6, 30}},
	{&sea_rod_mesh, &soft_palette, 0.35, 0.95, 0, {CLIMATE_WARM, ON_ROCK | ON_GRAVEL, 0, 0, 1.5, 0.7, 24}},
	{&sponge_mesh, &soft_palette, 0.15, 0.5, 0, {CLIMATE_ANY, ON_ROCK, 0, 0, 2.2, 0.45, 22}},
};

/* Positive inside a patch, and 1 well inside it. Patches spread as `abundance` rises. */
static double evaluate_patch(const struct plant_species *species, struct site site, uint32_t seed, double abundance)
{
	if (species->patch_m == 0)
		return 1;
	const struct mesh_builder noise = {seed % 256};
	vec3s position = make_vec3s(site.x_m, 0, site.z_m);
	double value = mesh_evaluate_noise(&noise, position, 1 / species->patch_m) +
		       0.4 * mesh_evaluate_noise(&noise, position, 3.1 / species->patch_m);
	return fmin(5 * (value + 0.4 * abundance - 0.3) + get_site_random(site, 5, -0.3, 0.3), 1);
}

static void add_plant(struct instance_list *list, const struct plant_species *species, struct site site, double depth_m,
		      double patch_weight)
{
	bool is_kelp = species->max_height_m == 0;
	double height_m = is_kelp ? fmin(depth_m, 16) * mix(1.35, 0.35, pow(get_site_random(site, 0, 0, 1), 2.5))
				  : mix(0.5, 1, patch_weight) * mix(species->min_height_m, species->max_height_m,
								    square(get_site_random(site, 0, 0, 1)));
	vec3s color = species->palette->colors[(size_t)get_site_random(site, 1, 0, (double)species->palette->count)];
	Instance instance = {
		{(float)site.x_m, 0, (float)site.z_m},
		.bearing_rad = (float)(is_kelp ? current_bearing_rad + get_site_random(site, 2, -0.7, 0.7)
					       : get_site_random(site, 2, -PI, PI)),
		.tint = pack_tint(scale_vec3s(color, get_site_random(site, 3, 0.75, 1.2))),
		.range_m = (float)(species->distribution.range_m * get_site_random(site, 4, 0.75, 1)),
		.anchor = is_kelp || species->mesh == &seagrass_mesh ? ANCHOR_GROUND : ANCHOR_TOP,
		.seed = site.seed,
	};
	glm_vec3_broadcast((float)height_m, instance.scale);
	if (species->mesh->deformation == DEFORMATION_NONE)
		instance.roll_rad = (float)get_site_random(site, 6, -0.25, 0.25);
	instances_add(list, species->mesh, is_kelp ? get_kelp_variant(height_m) : site.seed % PLANT_VARIANT_COUNT,
		      instance);
}

void plants_add_instances(struct instance_list *list, const struct habitat *habitat)
{
	double abundance = habitat->params.settings.plants;
	for (uint32_t i = 0; habitat->seafloor && i < COUNT_OF(plant_species); i++) {
		const struct plant_species *species = &plant_species[i];
		uint32_t seed = hash_uint(habitat->seafloor->plan.seed + i);
		/* A meadow is as dense at any abundance, but smaller. */
		struct site_iterator sites = {list, habitat, &species->distribution,
					      species->patch_m > 0 ? fmin(3 * abundance, 1) : abundance, seed};
		while (find_next_site(&sites)) {
			double patch_weight = evaluate_patch(species, sites.site, seed, abundance);
			if (patch_weight > 0)
				add_plant(list, species, sites.site, get_site_depth_m(list, habitat, sites.site),
					  patch_weight);
		}
	}
}

/* What decides where plants and animals live, and the world-fixed grids that they are placed on. */
#pragma once

#include "meshes/instances.h"
#include "meshes/structure_layout.h"
#include "seafloor/solids.h"
#include "settings/sections.h"

/* All zero where there is no life. */
struct life_params {
	struct life_settings settings;
	double is_warm; /* the water is tropical or clear */
	double seed;
};

struct habitat {
	struct life_params params;
	double depth_m;
	const struct seafloor_layout *seafloor; /* nullptr if none shows */
	Structures structures;
};

enum climate : uint8_t {
	CLIMATE_ANY,
	CLIMATE_WARM,
	CLIMATE_TEMPERATE,
};

enum {
	ON_ROCK = 1 << BOTTOM_ROCK,
	ON_GRAVEL = 1 << BOTTOM_GRAVEL,
	ON_SEDIMENT = 1 << BOTTOM_SAND | 1 << BOTTOM_MUD,
	ON_ANY_BOTTOM = (1 << BOTTOM_COUNT) - 1,
};

/* Where a species can be. It has at most one site in each cell of its grid. */
struct distribution {
	enum climate climate;
	uint32_t bottom_type_mask; /* 0 for open water, over any seafloor or none */
	double min_depth_m, max_depth_m;
	double cell_m, occupancy; /* the fraction of cells with a site, at an abundance of 1 */
	double range_m;
	bool is_airborne;
};

struct site {
	double x_m, z_m;
	uint32_t seed;
};

/* A site's nth random value, from `min` to `max`. */
static inline double get_site_random(struct site site, uint32_t index, double min, double max)
{
	return mix(min, max, hash_to_unit_float(site.seed + 1000 + index));
}

double get_site_depth_m(const struct instance_list *list, const struct habitat *habitat, struct site site);

struct site_iterator {
	const struct instance_list *list;
	const struct habitat *habitat;
	const struct distribution *distribution;
	double abundance;
	uint32_t seed;
	double reach_m; /* how far an inhabitant can be from its site */
	long next_cell;
	struct site site;
};

/* Advances to the next site in range of the list's centre. Returns false after the last. */
bool find_next_site(struct site_iterator *iterator);

#include "habitat.h"

static bool is_habitat_suitable(const struct habitat *habitat, const struct distribution *distribution)
{
	return distribution->climate != (habitat->params.is_warm != 0 ? CLIMATE_TEMPERATE : CLIMATE_WARM) &&
	       (habitat->seafloor || !distribution->bottom_type_mask) && habitat->depth_m >= distribution->min_depth_m;
}

double get_site_depth_m(const struct instance_list *list, const struct habitat *habitat, struct site site)
{
	return habitat->depth_m - instances_get_bed_rise_m(list, site.x_m, site.z_m);
}

static bool is_site_suitable(const struct site_iterator *iterator)
{
	const struct distribution *distribution = iterator->distribution;
	const struct site site = iterator->site;
	return (distribution->is_airborne || instances_is_offshore(iterator->list, site.x_m, site.z_m,
								   iterator->reach_m, distribution->min_depth_m)) &&
	       (distribution->max_depth_m == 0 ||
		get_site_depth_m(iterator->list, iterator->habitat, site) <= distribution->max_depth_m) &&
	       (!distribution->bottom_type_mask ||
		distribution->bottom_type_mask >>
				seafloor_get_substrate_type(iterator->habitat->seafloor, site.x_m, site.z_m) &
			1);
}

bool find_next_site(struct site_iterator *iterator)
{
	const struct distribution *distribution = iterator->distribution;
	const struct instance_list *list = iterator->list;
	if (iterator->abundance == 0 || !is_habitat_suitable(iterator->habitat, distribution))
		return false;
	double cell_m = distribution->cell_m, range_m = distribution->range_m + iterator->reach_m;
	long radius = lround((range_m + INSTANCE_MARGIN_M) / cell_m) + 1, side = 2 * radius + 1;
	long first_column = lround(list->center_x_m / cell_m) - radius,
	     first_row = lround(list->center_z_m / cell_m) - radius;
	while (iterator->next_cell < side * side) {
		long column = first_column + iterator->next_cell % side, row = first_row + iterator->next_cell / side;
		iterator->next_cell++;
		struct site site = {.seed = hash_uint((uint32_t)column + hash_uint((uint32_t)row + iterator->seed))};
		if (hash_to_unit_float(site.seed) >= iterator->abundance * distribution->occupancy)
			continue;
		site.x_m = cell_m * ((double)column + hash_to_unit_float(site.seed + 1) - 0.5);
		site.z_m = cell_m * ((double)row + hash_to_unit_float(site.seed + 2) - 0.5);
		iterator->site = site;
		if (instances_is_in_range(list, site.x_m, site.z_m, range_m) && is_site_suitable(iterator))
			return true;
	}
	return false;
}

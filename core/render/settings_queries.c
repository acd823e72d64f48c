/* The public functions that derive something from settings alone, with no GPU. */
#include "seafloor/plan.h"
#include "waves/sea_state.h"

#include <stdlib.h>

struct ocean_forecast ocean_forecast(const struct ocean_settings *settings)
{
	const struct sea_settings sea = get_sea_settings(settings);
	return compute_forecast(&sea, settings->time_scale);
}

bool ocean_settings_check_groups(const struct ocean_settings *settings, struct ocean_error *error)
{
	const struct seafloor_recipe recipe = get_seafloor_recipe(settings);
	Seafloor plan;
	Feature *features = allocate_zeroed(MAX_FEATURES * sizeof(Feature), error);
	bool ok = features && seafloor_create_plan(&recipe, 0, &plan, features, error);
	free(features);
	return ok;
}

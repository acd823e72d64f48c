#pragma once

#include "recipe.h"
#include "sections.h"

/* All that describes a seafloor. The pointers belong to the settings, and are nullptr if those are empty. */
struct seafloor_recipe {
	struct seafloor_settings settings;
	const struct zone_grid *zones;
	const struct feature_list *features;
};

static inline struct seafloor_recipe get_seafloor_recipe(const struct ocean_settings *settings)
{
	return (struct seafloor_recipe){get_seafloor_settings(settings),
					settings_get_parsed(settings, TEXT_floor_zones),
					settings_get_parsed(settings, TEXT_floor_features)};
}

/* Parses floor_zones and floor_features. An error names the row or the item. */
#pragma once

#include "settings/seafloor_types.h"
#include "text.h"

struct zone_grid {
	int column_count, row_count; /* both 0 for no zones */
	uint8_t types[MAX_ZONES * MAX_ZONES];
};

enum {
	FEATURE_FRACTAL = FEATURE_WRECK + 1, /* only in recipes */
	WRECK_FEATURE_COUNT = 900            /* at most, with its triangles */
};

struct feature_recipe {
	int kind;
	double x_m, z_m, bearing_deg; /* the bearing is NaN if unspecified */
	double length_m, width_m, diameter_m, height_m, depth_m, exponent, scour_m;
	double count; /* of a group; 0 for a single feature */
	double x_min_m, x_max_m, z_min_m, z_max_m;
	bool has_bounds;
	uint32_t bottom_type_mask; /* one bit per bottom type on which it may be placed */
};

struct feature_list {
	size_t count;
	struct feature_recipe items[];
};

/* The parsers of floor_zones and floor_features, whose results are a zone_grid and a feature_list. */
text_parser recipe_parse_zones, recipe_parse_features;

#include "plan.h"

#include "base/compass.h"
#include "base/error.h"
#include "wreck.h"

static const double feather_m = 1.5, box_feather_m = 0.5;
/* Keeps a group inside the widest height map, however large the grid of zones is. */
static const double max_group_half_side_m = 208;

/* `x` and `z` are in zones, after the warp. */
static uint32_t get_cell_type(const Seafloor *seafloor, double x, double z)
{
	int column = mirror_cell_index((int)floor(x + 0.5 * seafloor->columns), seafloor->columns);
	int row = mirror_cell_index((int)floor(z + 0.5 * seafloor->rows), seafloor->rows);
	return get_bottom_type(seafloor->cells[row * seafloor->columns + column]);
}

uint32_t seafloor_get_bottom_type(const Seafloor *seafloor, double x_m, double z_m)
{
	double x = x_m / seafloor->zone_m, z = z_m / seafloor->zone_m;
	/* The warp is slow, and matters only near a boundary. */
	double reach = seafloor->feather_m > 0 ? MAX_ZONE_WARP : 0;
	uint32_t type = get_cell_type(seafloor, x - reach, z - reach);
	if (get_cell_type(seafloor, x + reach, z - reach) == type &&
	    get_cell_type(seafloor, x - reach, z + reach) == type &&
	    get_cell_type(seafloor, x + reach, z + reach) == type)
		return type;
	return get_cell_type(seafloor, warp_zone_coordinate(x, z, seafloor->seed, 0),
			     warp_zone_coordinate(x, z, seafloor->seed, 1));
}

/* The warp is continuous, so a mask's connected components are those of its cells. Each takes its lowest cell index. */
static void label_components(Seafloor *seafloor, int mask, uint32_t types)
{
	int count = seafloor->columns * seafloor->rows, inside_count = 0;
	uint32_t labels[MAX_ZONES * MAX_ZONES] = {};
	for (int cell = 0; cell < count; cell++)
		labels[cell] = (uint32_t)cell;
	for (bool has_changed = true; has_changed;) {
		has_changed = false;
		for (int pair = 0; pair < 2 * count; pair++) {
			int a = pair / 2, b = pair % 2 ? a + 1 : a + seafloor->columns;
			if (b <= a || b >= count || (pair % 2 && b % seafloor->columns == 0) ||
			    labels[a] == labels[b] ||
			    !(types >> get_bottom_type(seafloor->cells[a]) &
			      types >> get_bottom_type(seafloor->cells[b]) & 1))
				continue;
			labels[a] = labels[b] = labels[a] < labels[b] ? labels[a] : labels[b];
			has_changed = true;
		}
	}
	for (int cell = 0; cell < count; cell++) {
		inside_count += (int)(types >> get_bottom_type(seafloor->cells[cell]) & 1);
		seafloor->cells[cell] |= labels[cell] << get_component_shift(mask);
	}
	seafloor->nonuniform_masks |= (uint32_t)(inside_count > 0 && inside_count < count) << mask;
}

struct planner {
	Seafloor *seafloor;
	Feature *features;
	uint32_t random_state;
};

static double get_random_fraction(struct planner *planner)
{
	planner->random_state = hash_uint(planner->random_state);
	return hash_to_unit_float(planner->random_state);
}

static void add_feature(struct planner *planner, const struct feature_recipe *item, double x_m, double z_m,
			double scale, double bearing_deg)
{
	double length_m = item->length_m > 0 ? item->length_m : item->diameter_m;
	double width_m = item->width_m > 0 ? item->width_m : item->diameter_m;
	Feature feature = {
		.kind = item->kind,
		.seed = hash_uint(planner->random_state++),
		.position = {(float)x_m, (float)z_m},
		.size_m = {(float)(0.5 * scale * length_m), (float)(0.5 * scale * width_m),
			   (float)(scale * (item->height_m + item->depth_m))},
		.exponent = (float)item->exponent,
		.scour_m = (float)item->scour_m,
	};
	get_bearing_vector(bearing_deg, feature.heading);
	/* Rims, berms and wandering all stay within this. */
	feature.bounding_radius_m = 1.5f * hypotf(feature.size_m[0], feature.size_m[1]) +
				    (item->kind == FEATURE_SCAR ? 1 + 4 * feature.size_m[2] : 0.4f);

	int *count = &planner->seafloor->feature_count;
	if (item->scour_m > 0) {
		Feature *scour = &planner->features[(*count)++];
		*scour = feature;
		scour->kind = FEATURE_SCOUR;
		scour->size_m[0] = 1.5f * feature.size_m[0] + 0.6f;
		scour->size_m[1] =
			1.5f * (item->kind == FEATURE_WRECK ? 0.45f * feature.size_m[0] : feature.size_m[1]) + 0.6f;
		scour->size_m[2] = (float)item->scour_m;
		scour->bounding_radius_m = fmaxf(scour->size_m[0], scour->size_m[1]);
	}
	planner->features[(*count)++] = feature;
	if (item->kind == FEATURE_WRECK)
		*count += build_wreck_triangles(&feature, planner->features + *count);
}

/* Members are centred in the box, thinning out towards its edge, or else anywhere on the zones.
 * Returns how many were placed. */
static int add_group(struct planner *planner, const struct feature_recipe *item)
{
	const Seafloor *seafloor = planner->seafloor;
	double half_x_m = clamp(0.5 * seafloor->columns * seafloor->zone_m, 20, max_group_half_side_m),
	       half_z_m = clamp(0.5 * seafloor->rows * seafloor->zone_m, 20, max_group_half_side_m);
	int placed_count = 0;
	for (int attempt = 0; placed_count < item->count && attempt < 200 * item->count; attempt++) {
		double u = get_random_fraction(planner), v = get_random_fraction(planner), x_m, z_m, acceptance;
		if (item->has_bounds) {
			x_m = mix(item->x_min_m, item->x_max_m, u);
			z_m = mix(item->z_min_m, item->z_max_m, v);
			acceptance =
				smoothstep(0, box_feather_m, fmin(x_m - item->x_min_m, item->x_max_m - x_m)) *
					smoothstep(0, box_feather_m, fmin(z_m - item->z_min_m, item->z_max_m - z_m)) +
				0.02;
		} else {
			/* The grid's edge is not visible on the seafloor, so they thin out on an ellipse around it. */
			x_m = 1.6 * half_x_m * (2 * u - 1);
			z_m = 1.6 * half_z_m * (2 * v - 1);
			acceptance = 1 - smoothstep(0.6, 1, hypot(2 * u - 1, 2 * v - 1));
		}
		if (get_random_fraction(planner) >= acceptance ||
		    !(item->bottom_type_mask >> seafloor_get_bottom_type(seafloor, x_m, z_m) & 1))
			continue;
		double scale = 0.45 + 0.85 * square(get_random_fraction(planner)),
		       bearing_deg = 360 * get_random_fraction(planner);
		add_feature(planner, item, x_m, z_m, scale, isnan(item->bearing_deg) ? bearing_deg : item->bearing_deg);
		placed_count++;
	}
	return placed_count;
}

bool seafloor_create_plan(const struct seafloor_recipe *recipe, int size, Seafloor *seafloor, Feature *features,
			  struct ocean_error *error)
{
	const struct seafloor_settings *settings = &recipe->settings;
	const struct zone_grid grid = recipe->zones ? *recipe->zones : (struct zone_grid){1, 1, {BOTTOM_SAND}};
	const struct feature_list *list = recipe->features;
	bool ok = true;
	*seafloor = (Seafloor){
		.columns = grid.column_count,
		.rows = grid.row_count,
		.zone_m = (float)settings->floor_zone_size_m,
		.feather_m = (float)(feather_m * settings->floor_feather),
		.seed = hash_uint((uint32_t)settings->floor_seed),
		.size = size,
		.roughness = (float)settings->floor_roughness,
		.rock_density = (float)settings->floor_rocks,
	};
	get_bearing_vector(settings->floor_ripple_deg, seafloor->ripple_heading);
	uint32_t present_types = 0;
	for (int cell = 0; cell < grid.column_count * grid.row_count; cell++) {
		seafloor->cells[cell] = grid.types[cell];
		present_types |= 1u << grid.types[cell];
	}

	for (size_t i = 0; list && i < list->count; i++) {
		const struct feature_recipe *item = &list->items[i];
		/* Its own random stream, so that a feature added at the end moves no other. */
		struct planner planner = {seafloor, features, hash_uint(seafloor->seed + (uint32_t)i)};
		if (item->kind == FEATURE_FRACTAL) {
			seafloor->fractal_m = (float)item->height_m;
			seafloor->fractal_length_m = (float)item->length_m;
			seafloor->fractal_types = item->bottom_type_mask;
		} else if (item->count > 0) {
			int placed_count = item->bottom_type_mask & present_types ? add_group(&planner, item) : 0;
			if (ok && placed_count < item->count)
				ok = set_error(
					error, OCEAN_BAD_INPUT,
					"floor_features, item %zu: only %d of %.0f members were placed, because its area "
					"has too little ground of the types in \"zone\"",
					i + 1, placed_count, item->count);
		} else {
			add_feature(&planner, item, item->x_m, item->z_m, 1,
				    isnan(item->bearing_deg) ? 0 : item->bearing_deg);
		}
	}
	label_components(seafloor, MASK_RIPPLES, RIPPLE_TYPES);
	label_components(seafloor, MASK_FRACTAL, seafloor->fractal_types);
	return ok;
}

static float get_feature_height_m(const Feature *feature)
{
	bool is_round = feature->kind == FEATURE_CYLINDER || feature->kind == FEATURE_CABLE;
	float height_m = is_round ? 1.7f * feature->size_m[1] : 1.15f * feature->size_m[2];
	for (int corner = 0; corner < 3; corner++)
		height_m = fmaxf(height_m, feature->corners[corner][1]);
	return height_m;
}

struct seafloor_layout *seafloor_create_layout(const Seafloor *seafloor, const Feature *features, uint32_t id,
					       struct ocean_error *error)
{
	struct seafloor_layout *layout =
		allocate_zeroed(sizeof(*layout) + (size_t)seafloor->feature_count * sizeof(Feature), error);
	if (!layout)
		return nullptr;
	*layout = (struct seafloor_layout){id, *seafloor, .max_object_height_m = 1.4f};
	for (const Feature *feature = features; feature < features + seafloor->feature_count; feature++) {
		bool is_ground = feature->kind < FEATURE_BOX || feature->kind == FEATURE_CABLE;
		float *maximum_m = is_ground ? &layout->relief_m : &layout->max_object_height_m;
		*maximum_m = fmaxf(*maximum_m, get_feature_height_m(feature));
		if (feature->kind == FEATURE_WRECK)
			layout->solids[layout->wreck_count++] = *feature;
	}
	layout->solid_count = layout->wreck_count;
	for (const Feature *feature = features; feature < features + seafloor->feature_count; feature++)
		if (feature->kind >= FEATURE_BOX && feature->kind <= FEATURE_BOULDER)
			layout->solids[layout->solid_count++] = *feature;
	/* Hollows can overlap, and the sediment has its own roughness and ripples. */
	layout->relief_m = 2 * layout->relief_m + 3 * seafloor->fractal_m + 0.1f * (1 + seafloor->roughness);
	return layout;
}

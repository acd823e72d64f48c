#include "scene.h"

#include "events/event_list.h"
#include "scene/camera.h"
#include "shore/clearance.h"
#include "structures/structures.h"
#include "tiers.h"
#include "underwater/uniforms.h"
#include "views.h"

static constexpr double max_visible_depth_m = 70;

static bool has_life(const struct life_params *life)
{
	return life->settings.fish + life->settings.plants + life->settings.birds > 0;
}

struct static_geometry get_static_geometry(const struct frame_params *params)
{
	const struct ocean_settings *settings = &params->settings;
	bool has_shore = settings->shore != SHORE_NONE;
	bool shows_seafloor =
		has_seafloor(settings) &&
		(has_shore || settings->depth_m + fmin(settings->camera_height_m, 0) < max_visible_depth_m);
	struct life_params life = {get_life_settings(settings),
				   settings->water == WATER_CLEAR || settings->water == WATER_TROPICAL, settings->seed};
	life.settings.plants *= shows_seafloor;
	life.is_warm *= life.settings.fish + life.settings.plants > 0;
	return (struct static_geometry){get_structure_settings(settings),
					get_seafloor_settings(settings),
					has_shore ? get_shore_settings(settings) : (struct shore_settings){},
					has_life(&life) ? life : (struct life_params){},
					settings->depth_m,
					shows_seafloor};
}

bool static_geometry_differs(const struct static_geometry *a, const struct static_geometry *b)
{
	return a->shows_seafloor != b->shows_seafloor || !are_bytes_equal(&a->life, &b->life, sizeof(a->life)) ||
	       !are_bytes_equal(&a->shore, &b->shore, sizeof(a->shore)) ||
	       (a->shore.shore + a->structures.buoy + a->life.settings.fish + a->life.settings.plants > 0 &&
		a->depth_m != b->depth_m) ||
	       ((has_structures(&a->structures) || has_structures(&b->structures)) &&
		!are_bytes_equal(&a->structures, &b->structures, sizeof(a->structures)));
}

static bool has_billboard_in_water(const struct frame_params *params)
{
	bool is_found = false;
	for (size_t i = 0; i < BILLBOARD_SLOT_COUNT; i++)
		is_found |= is_billboard_in_water(&params->billboards[i]);
	return is_found;
}

/* From the air, caustics on a shore's sand are faint, and show only in shallow water. */
static uint32_t count_caustic_slices(const struct scene *scene)
{
	const struct ocean_settings *settings = &scene->params.settings;
	if (scene->is_underwater || scene->shows_seafloor || view_is_optics((enum view)settings->view) ||
	    (scene->has_billboards && has_billboard_in_water(&scene->params)))
		return CAUSTIC_SLICES;
	if (scene->has_shore)
		return get_tier(settings)->has_fine_detail ? CAUSTIC_SLICES - 1 : 0;
	return scene->has_meshes ? CAUSTIC_SLICES : 0;
}

/* The faint ones on a shore need fewer texels too. */
static uint32_t get_caustic_size(const struct scene *scene)
{
	constexpr uint32_t max_faint_size = 192;
	uint32_t size = scene->needs_full_shading ? get_tier(&scene->params.settings)->caustic_size : 0;
	return scene->caustic_slice_count < CAUSTIC_SLICES && size > max_faint_size ? max_faint_size : size;
}

struct scene compose_scene(const struct frame_params *params, const struct static_geometry *geometry,
			   bool has_seafloor_maps)
{
	struct scene scene = {
		.params = *params,
		.geometry = *geometry,
		.has_life = has_life(&geometry->life),
		.shows_seafloor = geometry->shows_seafloor != 0 && has_seafloor_maps,
		.coast = compute_coast(&geometry->shore, geometry->depth_m),
		.has_shore = geometry->shore.shore != SHORE_NONE,
		.has_seafloor_maps = has_seafloor_maps,
	};
	struct ocean_settings *settings = &scene.params.settings;
	settings->camera_height_m = clamp_camera_height_m(&scene.coast, get_camera_settings(settings));
	scene.is_underwater = is_camera_underwater(settings->camera_height_m);
	scene.is_submerged = settings->camera_height_m < -2;
	scene.has_spray = compute_spray_strength(get_particle_params(&scene)) > 0;
	scene.has_surf_spray =
		scene.has_shore && !scene.is_underwater && get_particle_params(&scene).spray_sprite_count > 0;
	scene.has_raindrops = settings->rain_mm_per_h > 0 && !scene.is_underwater &&
			      settings->camera_height_m < settings->cloud_base_m + 0.2 * settings->cloud_thickness_m;
	uint32_t event_feature_mask = (uint32_t)geometry->event_feature_mask;
	scene.has_lightning = settings->lightning_per_min > 0 || event_feature_mask & EVENT_NEEDS_LIGHTNING;
	scene.has_events = event_feature_mask & EVENT_NEEDS_SURFACE;
	scene.has_bloom = get_tier(settings)->has_bloom && settings->bloom > 0 && !scene.is_underwater &&
			  view_is_shaded((enum view)settings->view);
	scene.has_structures = has_structures(&geometry->structures);
	scene.has_meshes = scene.has_events || scene.has_structures || scene.has_life || scene.shows_seafloor ||
			   scene.coast.kind == SHORE_ROCKY;
	/* Otherwise the camera sees only birds directly, and the other meshes through the surface. */
	scene.has_occlusion = scene.has_meshes &&
			      (scene.is_underwater || scene.has_shore || scene.has_events || scene.has_structures);
	scene.has_materials = scene.has_meshes || scene.has_shore;
	for (size_t i = 0; view_is_shaded((enum view)settings->view) && i < BILLBOARD_SLOT_COUNT; i++)
		scene.has_billboards |= params->billboards[i].presence > 0;
	scene.has_layers = scene.has_meshes || scene.has_billboards;
	scene.needs_full_shading = scene.is_underwater || scene.has_materials || scene.has_billboards ||
				   view_is_optics((enum view)settings->view);
	scene.caustic_slice_count = count_caustic_slices(&scene);
	scene.caustic_size = get_caustic_size(&scene);
	return scene;
}

bool has_sprites_in_air(const struct scene *scene)
{
	return scene->has_spray || scene->has_surf_spray || scene->has_raindrops || scene->has_events;
}

struct particle_params get_particle_params(const struct scene *scene)
{
	const struct ocean_settings *settings = &scene->params.settings;
	return (struct particle_params){settings->wind_speed_mps, settings->camera_height_m,
					settings->view == VIEW_NO_FOAM ? 0 : get_tier(settings)->spray_sprite_count};
}

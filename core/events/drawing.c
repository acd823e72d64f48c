#include "drawing.h"

#include "events/spray.vert.h"
#include "life/animal_meshes.h"
#include "life/cetacean_meshes.h"
#include "motion.h"
#include "shore/spray.frag.h"

static const struct sprite_pass spray_pass = SPRITE_PASS(events_spray_vert, shore_spray_frag);

static constexpr double wave_sprite_count = 11200;

struct visible_events get_visible_events(const struct event_list *list, double time_s)
{
	struct visible_events visible = {};
	for (enum ocean_event_type type = OCEAN_EVENT_BIG_WAVE; type < OCEAN_EVENT_COUNT; type++) {
		const struct ocean_event *event = event_list_find(list, type, time_s);
		if (event && get_event_feature(type) == EVENT_NEEDS_SURFACE)
			visible.events[type] = *event;
	}
	return visible;
}

static void append_splash(void *context, Splash splash)
{
	Events *uniforms = context;
	if (uniforms->splash_count == MAX_SPLASHES)
		return;
	for (int axis = 0; axis < 2; axis++) {
		float reach_m = (float)SPLASH_REACH * splash.radius_m;
		uniforms->splash_min[axis] = fminf(uniforms->splash_min[axis], splash.position[axis] - reach_m);
		uniforms->splash_max[axis] = fmaxf(uniforms->splash_max[axis], splash.position[axis] + reach_m);
	}
	splash.first_sprite = uniforms->sprite_count;
	uniforms->sprite_count += (uint32_t)(uniforms->sprite_density * (24 + 700 * splash.radius_m));
	uniforms->splashes[uniforms->splash_count++] = splash;
}

void compute_event_uniforms(Events *uniforms, const struct visible_events *visible, bool has_shore,
			    double sprite_density, double time_s)
{
	const struct ocean_event *wave = &visible->events[OCEAN_EVENT_BIG_WAVE];
	if (wave->type) {
		uniforms->wave = get_big_wave(wave, has_shore, time_s);
		uniforms->wave_sprite_count = (uint32_t)(sprite_density * wave_sprite_count);
	}
	for (const struct ocean_event *event = visible->events; event < visible->events + OCEAN_EVENT_COUNT; event++)
		if (event->type)
			uniforms->weight = fmaxf(uniforms->weight, (float)(smoothstep(0, 0.5, time_s - event->start_s) *
									   compute_end_weight(event, time_s, 1)));
	uniforms->sprite_density = (float)sprite_density;
	for (int axis = 0; axis < 2; axis++)
		uniforms->splash_max[axis] = -(uniforms->splash_min[axis] = 1e9f);
	uniforms->sprite_count = uniforms->wave_sprite_count;
	/* The largest come first, so that only a fish's splash can be left out. */
	for (int type = OCEAN_EVENT_WHALE; type >= OCEAN_EVENT_FISH_SCHOOL; type--)
		visit_event_splashes(&visible->events[type], time_s, 0, append_splash, uniforms);
}

void events_add_instances(struct instance_list *list, const struct visible_events *visible)
{
	for (const struct ocean_event *event = visible->events; event < visible->events + OCEAN_EVENT_COUNT; event++) {
		bool is_fish = event->type == OCEAN_EVENT_FISH_SCHOOL;
		const struct mesh_definition *mesh = is_fish                            ? &fish_mesh
						     : event->type == OCEAN_EVENT_WHALE ? &humpback_mesh
											: &dolphin_mesh;
		float size_m = (float)event->size_m;
		const Instance instance = {{(float)event->x_m, (float)event->y_m, (float)event->z_m},
					   {size_m, size_m, size_m},
					   .anchor = ANCHOR_SURFACE};
		for (uint32_t i = 0; i < count_event_animals(event); i++) {
			struct instance_bounds *bounds =
				instances_add(list, mesh, is_fish ? SPECIES_JACK : 0, instance);
			bounds->radius_m = (float)get_event_reach_m(event);
			bounds->min_y_m -= 2 + size_m;
			bounds->max_y_m += 2 + size_m;
			bounds->detail = is_fish ? 0.3f : 1;
			bounds->is_moving = true;
			bounds->is_submerged = is_event_submerged(event);
		}
	}
}

void events_update_instances(const struct instance_list *list, const struct visible_events *visible, double time_s)
{
	Instance *instance = list->buffer->mapped;
	for (const struct ocean_event *event = visible->events; event < visible->events + OCEAN_EVENT_COUNT; event++) {
		for (uint32_t i = 0; i < count_event_animals(event); i++, instance++) {
			struct animal animal = compute_event_animal(event, i, time_s);
			glm_vec3_copy(animal.position.raw, instance->position);
			glm_vec3_fill(instance->scale, (float)animal.length_m);
			instance->bearing_rad = (float)animal.bearing_rad;
			instance->pitch_rad = (float)animal.pitch_rad;
			instance->roll_rad = (float)animal.roll_rad;
			instance->stroke_rad = (float)remainder(animal.stroke_rad, TAU);
			instance->curvature = (float)animal.curvature;
			instance->opacity = (float)animal.opacity;
		}
	}
}

void events_draw_spray(struct gpu_commands *commands, struct sprite_target *target, uint32_t sprite_count)
{
	sprites_draw(commands, &spray_pass, target, sprite_count);
}

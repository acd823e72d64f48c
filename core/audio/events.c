#include "layers.h"

#include "base/compass.h"
#include "events/big_wave.h"
#include "events/event_list.h"
#include "events/motion.h"

static const struct timbre low_impact_timbre = {
	{0.16f, 0.2f, 0.22f, 0.19f, 0.12f, 0.06f, 0.035f, 0.012f, 0.003f}, 0.25f, 70, 2.5f};
static const struct timbre high_impact_timbre = {
	{0.005f, 0.02f, 0.08f, 0.18f, 0.25f, 0.22f, 0.15f, 0.07f, 0.025f}, 0.45f, 110, 2};
static const struct timbre spray_timbre = {
	{0.002f, 0.005f, 0.025f, 0.08f, 0.17f, 0.25f, 0.27f, 0.15f, 0.05f}, 0.55f, 160, 2};
static const struct timbre blow_timbre = {{0.03f, 0.1f, 0.26f, 0.28f, 0.18f, 0.1f, 0.04f, 0.01f}, .is_airborne = true};
static const struct timbre flow_timbre = {{0.08f, 0.17f, 0.3f, 0.3f, 0.15f}, 0.35f, 50, 1.5f};

struct event_source {
	struct spectrum *spectrum;
	const struct sound_scene *scene;
	const struct ocean_event *event;
};

/* `power` is the source's at close range. It falls slowly with the distance in event sizes, so that whatever is in view
 * is heard. */
static void add_source(const struct event_source *source, const struct timbre *timbre, double power,
		       struct sound_path path)
{
	const struct sound_scene *scene = source->scene;
	spectrum_add(source->spectrum, timbre,
		     power * convert_db_to_power(-6 * scene->levels.audio_gentle) *
			     square(get_event_stop_weight(source->event, scene->time_s)) /
			     (1 + path.distance_m / (20 + 3 * source->event->size_m)),
		     path, 0.85);
}

/* A larger cavity rings lower and for longer, and its spray falls back later. */
static void add_splash(void *context, Splash splash)
{
	const struct event_source *source = context;
	const struct audio_settings *levels = &source->scene->levels;
	const struct sound_path path =
		compute_sound_path(&source->spectrum->listener, make_vec3s(splash.position[0], 0, splash.position[1]));
	double age_s = splash.age_s - path.distance_m / sound_speed_mps, unit_s = sqrt(splash.radius_m / GRAVITY);
	double attack_s = mix(0.02, 0.25, levels->audio_gentle);
	if (splash.kind == SPLASH_BLOW) {
		add_source(source, &blow_timbre,
			   levels->audio_wildlife * convert_db_to_power(-14) *
				   evaluate_envelope(age_s, 0.12 + attack_s, 0.3),
			   path);
		return;
	}
	double power = levels->audio_waves * splash.weight * splash.radius_m * (splash.kind == SPLASH_EXIT ? 0.2 : 1) *
		       convert_db_to_power(source->event->type == OCEAN_EVENT_FISH_SCHOOL ? -23 : -14);
	double low_weight = smoothstep(0.2, 2, splash.radius_m),
	       impact =
		       power * evaluate_envelope(age_s, attack_s + (splash.kind == SPLASH_EXIT) * unit_s, 0.6 * unit_s);
	add_source(source, &low_impact_timbre, low_weight * impact, path);
	add_source(source, &high_impact_timbre, (1 - 0.8 * low_weight) * impact, path);
	add_source(source, &spray_timbre, 0.1 * power * evaluate_envelope(age_s, 3 * unit_s, 1.5 * unit_s), path);
}

/* The part of one crest at `side`: it spills, its lip lands, and its bore runs on. */
static void add_crest_section(const struct event_source *source, BigWave wave, int crest_index, double side)
{
	const struct sound_scene *scene = source->scene;
	const struct map_point point =
		offset_map_point((struct map_point){wave.position[0], wave.position[1]}, wave.heading,
				 clamp(get_big_wave_crest_m(wave, crest_index), 0, 4 * wave.height_m),
				 side * get_big_wave_half_width_m(wave));
	const struct sound_path path =
		compute_sound_path(&source->spectrum->listener, make_vec3s(point.x_m, 0, point.z_m));
	wave = get_big_wave(source->event, wave.set_weight > 0, scene->time_s - path.distance_m / sound_speed_mps);
	double age = get_breaking_age(wave, get_big_wave_crest_m(wave, crest_index), side);
	double power =
		scene->levels.audio_waves * convert_db_to_power(-16) * get_breaking_strength(wave, crest_index, side);
	add_source(source, &spray_timbre, 0.1 * power * evaluate_envelope(age + 0.7, 2, 1.6), path);
	add_source(source, &low_impact_timbre,
		   power * evaluate_envelope(age - 0.9, mix(0.15, 0.8, scene->levels.audio_gentle), 0.55), path);
	add_source(source, &high_impact_timbre, 0.25 * power * evaluate_envelope(age, 1.5, 1.1), path);
}

/* The water that animals push aside as they pass under water. */
static void add_flow_noise(const struct event_source *source)
{
	const struct ocean_event *event = source->event;
	double time_s = source->scene->time_s;
	uint32_t count = count_event_animals(event);
	for (uint32_t i = 0; i < 3; i++) {
		const struct animal animal = compute_event_animal(event, (2 * i + 1) * count / 6, time_s);
		const struct sound_path path = compute_sound_path(&source->spectrum->listener, animal.position);
		add_source(source, &flow_timbre,
			   source->scene->levels.audio_wildlife * convert_db_to_power(-26) *
				   smoothstep(0.2, 1.5, time_s - event->start_s) * animal.opacity *
				   (1 + 0.6 * sin(2 * animal.stroke_rad)) /
				   (1 + square(path.distance_m / (5 + event->size_m))),
			   path);
	}
}

void add_event_sound(struct spectrum *spectrum, const struct sound_scene *scene)
{
	for (const struct ocean_event *event = scene->events; event < scene->events + OCEAN_MAX_EVENTS; event++) {
		struct event_source source = {spectrum, scene, event};
		if (event->type == OCEAN_EVENT_BIG_WAVE) {
			const BigWave wave = get_big_wave(event, scene->shore.coast.kind != SHORE_NONE, scene->time_s);
			for (int crest_index = 0; crest_index < 2; crest_index++)
				for (int section = -2; section <= 2; section++)
					add_crest_section(&source, wave, crest_index, 0.4 * section);
		} else if (count_event_animals(event) > 0 && is_event_submerged(event)) {
			add_flow_noise(&source);
		} else if (count_event_animals(event) > 0) {
			const struct sound_path path =
				compute_sound_path(&spectrum->listener, make_vec3s(event->x_m, 0, event->z_m));
			visit_event_splashes(event, scene->time_s, path.distance_m / sound_speed_mps, add_splash,
					     &source);
		}
	}
}

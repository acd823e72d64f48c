#include "layers.h"

#include "structures/structures.h"

enum : uint32_t {
	STREAM_LAPPING = 100,
	STREAM_WHITECAPS = 200,
	STREAM_ROAR = 300,
	STREAM_PILES = 400,
	STREAM_UNDERWATER = 500,
};

static const struct timbre lapping_timbre = {
	{0.01f, 0.03f, 0.1f, 0.25f, 0.28f, 0.18f, 0.1f, 0.04f, 0.01f}, 0.7f, 70, 1};
static const struct timbre slap_timbre = {
	{0.12f, 0.2f, 0.24f, 0.2f, 0.12f, 0.06f, 0.04f, 0.02f, 0.005f}, 0.6f, 45, 1.5f};
static const struct timbre breaking_timbre = {
	{0.03f, 0.07f, 0.16f, 0.24f, 0.22f, 0.15f, 0.09f, 0.03f, 0.01f}, 0.35f, 130, 2};
static const struct timbre fizz_timbre = {{0, 0, 0.01f, 0.04f, 0.12f, 0.24f, 0.31f, 0.21f, 0.07f}, 0.6f, 160, 1};
static const struct timbre roar_timbre = {
	{0.09f, 0.15f, 0.22f, 0.23f, 0.16f, 0.09f, 0.04f, 0.015f, 0.004f}, 0.1f, 120, 1};
static const struct timbre rumble_timbre = {{0.25f, 0.3f, 0.24f, 0.14f, 0.06f, 0.01f}, 0.05f, 30, 1};
static const struct timbre gurgle_timbre = {{0, 0.02f, 0.15f, 0.5f, 1, 1, 0.5f}, 1, 22, 1};
static const struct timbre shrimp_timbre = {{0, 0, 0, 0, 0.5f, 10, 70, 120, 80}, 1, 7, 6};

/* A point on the surface, up to `max_distance_m` from below the listener. */
static struct sound_path get_event_path(const struct spectrum *spectrum, struct sound_event event,
					double max_distance_m)
{
	vec3s position =
		offset_vec3s(spectrum->listener.position, make_direction(get_event_random(event, 0, 0, TAU), 0.5 * PI),
			     max_distance_m * get_event_random(event, 1, 0.15, 1));
	position.y = 0;
	return compute_sound_path(&spectrum->listener, position);
}

/* `power` is at 1 m. Each splash has two surges. */
static void add_lapping(struct spectrum *spectrum, const struct timbre *timbre, struct sound_event event,
			struct sound_path path, double power)
{
	double surges = evaluate_envelope(event.age_s, 0.09, 0.16) +
			get_event_random(event, 2, 0, 0.9) *
				evaluate_envelope(event.age_s - get_event_random(event, 3, 0.2, 0.6), 0.12, 0.25);
	spectrum_add(spectrum, timbre, power * event.weight * surges * square(get_event_random(event, 4, 0.3, 1.3)),
		     path, 0.7);
}

static void add_open_water(struct spectrum *spectrum, const struct sound_scene *scene, double gain)
{
	double height_m = fabsf(spectrum->listener.position.y), wind_mps = scene->sea.wind_mps;
	/* Far less than inverse-square, since a wider area is heard from higher up. */
	double proximity = 1 / (1 + height_m / 20),
	       motion = (scene->sea.height_m + 0.04) / (scene->sea.height_m + 0.15);
	for (uint32_t voice_index = 0; voice_index < 4; voice_index++) {
		const struct sound_event event =
			get_sound_event(scene, 1.7 + 0.47 * voice_index, 1.5, 0.85, STREAM_LAPPING + voice_index);
		add_lapping(spectrum, &lapping_timbre, event, get_event_path(spectrum, event, 6),
			    gain * convert_db_to_power(-27.5) * motion * square(proximity));
	}
	for (uint32_t voice_index = 0; voice_index < 8; voice_index++) {
		const struct sound_event event =
			get_sound_event(scene, 5 + 0.61 * voice_index, 4.5, saturate((wind_mps - 4) / 12),
					STREAM_WHITECAPS + voice_index);
		const struct sound_path path = get_event_path(spectrum, event, 45);
		double size = get_event_random(event, 2, 0.5, 1.3) * sqrt(0.3 + 0.07 * wind_mps);
		double power = gain * convert_db_to_power(-24) * event.weight * square(size) /
			       (1 + square(path.distance_m / 17));
		spectrum_add(spectrum, &breaking_timbre,
			     power * evaluate_envelope(event.age_s, 0.35 * size, 0.55 * size), path, 0.8);
		spectrum_add(spectrum, &fizz_timbre,
			     0.15 * power * evaluate_envelope(event.age_s - 0.2, 0.7 * size, 1.1), path, 0.6);
	}
	/* Distant whitecaps merge, and swell with the wave groups on each side. */
	double roar = convert_db_to_power(-40 + 11 * (1 - exp(-wind_mps / 15))) * motion / (1 + height_m / 150);
	for (uint32_t side = 0; side < 2; side++)
		spectrum_add(spectrum, &roar_timbre,
			     gain * roar *
				     exp(0.9 * evaluate_time_noise(scene, 3.7, STREAM_ROAR + side) +
					 0.3 * evaluate_time_noise(scene, 0.9, STREAM_ROAR + 2 + side)),
			     (struct sound_path){40 + height_m, side ? 0.7 : -0.7}, 0.5);
}

static void add_structure_water(struct spectrum *spectrum, const struct sound_scene *scene, double gain)
{
	const struct structure_settings settings = get_structure_settings(scene->settings);
	const Structures structures = compute_structure_uniforms(&settings);
	const vec3s listener = spectrum->listener.position;
	const float *center = structures.pier_center, *heading = structures.pier_heading;
	double along_m = (listener.x - center[0]) * heading[0] + (listener.z - center[1]) * heading[1];
	for (uint32_t voice_index = 0; voice_index < 5; voice_index++) {
		/* The buoy, the mast, and the pier's three nearest bays. */
		double bay_m = clamp(along_m + PIER_BAY_M * (voice_index - 3.0), -structures.pier_half_length_m,
				     structures.pier_half_length_m);
		const vec3s position = voice_index == 0   ? make_vec3s(settings.buoy_x_m, 0, settings.buoy_z_m)
				       : voice_index == 1 ? make_vec3s(settings.mast_x_m, 0, settings.mast_z_m)
							  : make_vec3s(center[0] + bay_m * heading[0], 0,
								       center[1] + bay_m * heading[1]);
		const struct sound_path path = compute_sound_path(&spectrum->listener, position);
		double presence = voice_index == 0   ? settings.buoy
				  : voice_index == 1 ? 0.3 * settings.mast
						     : settings.pier;
		add_lapping(spectrum, &slap_timbre,
			    get_sound_event(scene, 2.1 + 0.37 * voice_index, 1.6, 0.9, STREAM_PILES + voice_index),
			    path,
			    gain * presence * convert_db_to_power(-17) * scene->sea.height_m /
				    (scene->sea.height_m + 0.4) / (1 + square(path.distance_m / 6)));
	}
}

static void add_underwater_sound(struct spectrum *spectrum, const struct sound_scene *scene)
{
	double weight = spectrum->listener.underwater_weight, gain = weight * scene->levels.audio_waves;
	spectrum_add(spectrum, &rumble_timbre,
		     gain * convert_db_to_power(-33) * exp(0.9 * evaluate_time_noise(scene, 4.3, STREAM_UNDERWATER)),
		     (struct sound_path){}, 0.6);
	for (uint32_t voice_index = 1; voice_index <= 2; voice_index++) {
		const struct sound_event event =
			get_sound_event(scene, 3.1 + voice_index, 2, 0.6, STREAM_UNDERWATER + voice_index);
		spectrum_add(spectrum, &gurgle_timbre,
			     gain * convert_db_to_power(-33) * event.weight * evaluate_envelope(event.age_s, 0.25, 0.5),
			     (struct sound_path){0, get_event_random(event, 0, -1, 1)}, 1);
	}
	/* Snapping shrimp live where plants and corals do. */
	spectrum_add(spectrum, &shrimp_timbre,
		     weight * scene->levels.audio_wildlife * scene->settings->plants * has_seafloor(scene->settings) *
			     convert_db_to_power(-44),
		     (struct sound_path){}, 0);
}

void add_water_sound(struct spectrum *spectrum, const struct sound_scene *scene)
{
	add_open_water(spectrum, scene, scene->levels.audio_waves * scene->water_weight);
	add_structure_water(spectrum, scene, scene->levels.audio_waves);
	add_underwater_sound(spectrum, scene);
}

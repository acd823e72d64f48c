#include "layers.h"

#include "events/strikes.h"
#include "shore/terrain.h"

enum : uint32_t {
	STREAM_GUSTS = 600,
	STREAM_SHOWERS = 700,
};

static constexpr double thunder_duration_s = 14;
static constexpr double max_slot_count = 128;

static const struct timbre wind_timbre = {{0.5f, 0.22f, 0.24f, 0, 0.0028f, 0.0008f, 0.0003f, 3e-5f, 1e-5f},
					  .is_airborne = true};
static const struct timbre gust_timbre = {{0, 0, 0.03f, 0.005f, 0.003f, 0.001f, 0.0004f, 4e-5f, 1e-5f},
					  .is_airborne = true};
static const struct timbre rain_timbre = {
	{0.085f, 0.07f, 0.025f, 0.035f, 0.11f, 0.12f, 0.145f, 0.41f, 0.1f}, 0.4f, 200, 2};
static const struct timbre rumble_timbre = {{0.33f, 0.26f, 0.22f, 0.15f, 0.03f, 0.0005f}, .is_airborne = true};
static const struct timbre crackle_timbre = {{0, 0, 0.01f, 0.04f, 0.035f, 0.003f, 0.00025f}, 0.85f, 40, 2.5f, true};
static const struct timbre near_thunder_timbre = {
	{0.1f, 0.12f, 0.16f, 0.2f, 0.2f, 0.13f, 0.06f, 0.025f}, 0.3f, 120, 3, true};

/* From about -1 to 1: lulls and gusts, with buffeting. */
static double evaluate_gustiness(const struct sound_scene *scene)
{
	return 0.75 * evaluate_time_noise(scene, 7.3, STREAM_GUSTS) +
	       0.6 * evaluate_time_noise(scene, 2.3, STREAM_GUSTS + 1) +
	       0.3 * evaluate_time_noise(scene, 0.53, STREAM_GUSTS + 2);
}

static void add_wind(struct spectrum *spectrum, const struct sound_scene *scene)
{
	double gustiness = evaluate_gustiness(scene);
	/* The wind's logarithmic profile. */
	double speed_mps = scene->sea.wind_mps * log(fmax(spectrum->listener.position.y, 1) / 2e-4) / log(10 / 2e-4);
	double power = scene->levels.audio_wind * convert_db_to_power(-22.5) *
		       pow(speed_mps / hypot(speed_mps, 19), 3) * exp(1.35 * gustiness);
	const float *heading = scene->sea.lobes[LOBE_WIND].heading;
	const struct sound_path path = {
		0, -0.35 * (heading[0] * spectrum->listener.right.x + heading[1] * spectrum->listener.right.z)};
	spectrum_add(spectrum, &wind_timbre, power, path, 0.93);
	/* Faster air sheds smaller eddies, which sound higher. */
	spectrum_add(spectrum, &gust_timbre, power * square(speed_mps / 16) * saturate(0.5 + gustiness), path, 0.85);
}

static void add_rain(struct spectrum *spectrum, const struct sound_scene *scene)
{
	double rate_mm_per_h = scene->settings->rain_mm_per_h, height_m = fabsf(spectrum->listener.position.y);
	double log_modulation = 0.7 * evaluate_time_noise(scene, 9.1, STREAM_SHOWERS) +
				0.35 * evaluate_time_noise(scene, 1.3, STREAM_SHOWERS + 1) +
				0.4 * evaluate_gustiness(scene);
	struct timbre timbre = rain_timbre;
	timbre.bubble_rate_per_s *= (float)sqrt(0.1 + 0.09 * rate_mm_per_h);
	spectrum_add(spectrum, &timbre,
		     scene->levels.audio_rain * convert_db_to_power(-23.5) * rate_mm_per_h / (rate_mm_per_h + 14) *
			     exp(log_modulation) / (1 + height_m / 100),
		     (struct sound_path){height_m}, 0.25);
}

static void add_thunder_clap(struct spectrum *spectrum, const struct sound_scene *scene, struct strike strike,
			     double age_s)
{
	double gentleness = scene->levels.audio_gentle;
	/* Sound from each bend of the channel arrives in its turn. */
	double log_modulation = 1.5 * evaluate_line_noise(age_s / 1.1, strike.seed) +
				evaluate_line_noise(age_s / 0.31, strike.seed + 1) +
				0.7 * evaluate_line_noise(age_s / 0.07, strike.seed + 2);
	double power = scene->levels.audio_rain * convert_db_to_power(-18 - 9 * gentleness) * strike.weight * 2500 /
		       strike.distance_m * exp(log_modulation * (1 - 0.5 * gentleness)) *
		       (1 - smoothstep(0.6 * thunder_duration_s, thunder_duration_s, age_s));
	double attack_s = mix(strike.has_bolt ? 0.03 : 0.5, 1.5, gentleness);
	/* The timbres are those of thunder 2 km away. */
	const struct sound_path path = {fmax(strike.distance_m - 2000, 0) / 4,
					sin(radians(strike.bearing_deg - scene->settings->camera_yaw_deg))};
	spectrum_add(spectrum, &rumble_timbre, power * evaluate_envelope(age_s, attack_s, 2.6), path, 0.9);
	spectrum_add(spectrum, &crackle_timbre, (1 - gentleness) * power * evaluate_envelope(age_s, attack_s, 3.5),
		     path, 0.8);
}

static void add_thunder(struct spectrum *spectrum, const struct sound_scene *scene)
{
	const struct ocean_settings *settings = scene->settings;
	if (settings->lightning_per_min == 0 || scene->running_time_scale == 0)
		return;
	const struct lightning_params params = {get_lightning_settings(settings), get_camera_settings(settings),
						settings->cloud_base_m, settings->seed};
	double history_s = (lightning_get_max_distance_m(&params) / sound_speed_mps + thunder_duration_s) *
			   scene->running_time_scale;
	double slot_count = fmin(1 + history_s / scene->lightning.slots.period_s, max_slot_count);
	for (int slot_offset = 0; slot_offset < slot_count; slot_offset++) {
		const struct strike strike =
			lightning_get_strike(&scene->lightning, &params, scene->sea_s, slot_offset);
		double flash_age_s = strike.age_s / fmin(scene->running_time_scale, 1),
		       age_s = flash_age_s - strike.distance_m / sound_speed_mps;
		if (strike.weight > 0 && age_s > 0 && age_s < thunder_duration_s &&
		    !is_natural_strike_hidden(scene->events, scene->time_s - flash_age_s))
			add_thunder_clap(spectrum, scene, strike, age_s);
	}
}

/* A near strike starts with a crack. It is only as loud as one at `min_distance_m`, which a stream can carry. */
static void add_triggered_thunder(struct spectrum *spectrum, const struct sound_scene *scene,
				  const struct ocean_event *event)
{
	const double min_distance_m = 900, min_delay_s = 0.15;
	struct strike strike = get_triggered_strike(event, get_camera_settings(scene->settings), scene->time_s);
	const struct sound_path path = compute_sound_path(&spectrum->listener, make_vec3s(event->x_m, 0, event->z_m));
	double age_s = strike.age_s - fmax(path.distance_m / sound_speed_mps, min_delay_s);
	if (age_s <= 0 || age_s >= thunder_duration_s)
		return;
	strike.distance_m = fmax(path.distance_m, min_distance_m);
	strike.weight *= strike.weight;
	add_thunder_clap(spectrum, scene, strike, age_s);
	spectrum_add(spectrum, &near_thunder_timbre,
		     scene->levels.audio_rain * (1 - scene->levels.audio_gentle) * convert_db_to_power(-9) *
			     strike.weight * evaluate_envelope(age_s, 0.02, 0.2),
		     path, 0.9);
}

void add_weather_sound(struct spectrum *spectrum, const struct sound_scene *scene)
{
	add_wind(spectrum, scene);
	add_rain(spectrum, scene);
	add_thunder(spectrum, scene);
	for (int i = 0; i < OCEAN_MAX_EVENTS; i++)
		if (scene->events[i].type == OCEAN_EVENT_LIGHTNING)
			add_triggered_thunder(spectrum, scene, &scene->events[i]);
}

/* One tick of sound: the scene, its layers, the dynamics and the synthesizers. */
#include "audio_internal.h"

#include "base/compass.h"
#include "layers.h"
#include "shore/clearance.h"
#include "waves/sea_state.h"

static constexpr double level_smoothing = 0.12; /* per tick */
static constexpr double sea_update_period_s = 0.1;
/* The gentle compressor's pivot and the limiter's ceiling, as K-weighted powers. */
static constexpr double pivot_db = -29;
static constexpr double ceiling_db = -13;
/* Peaks between samples can be 3 dB higher than this. */
static constexpr float max_amplitude = 0.62f;

static void update_sea(struct ocean_audio *audio, bool is_immediate)
{
	struct sound_scene *scene = &audio->scene;
	const struct ocean_settings *settings = scene->settings;
	const struct sea_settings sea = get_sea_settings(settings);
	const struct shore_settings shore = get_shore_settings(settings);
	const Coast coast = compute_coast(&shore, settings->depth_m);
	bool has_changed = !are_bytes_equal(&sea, &audio->sea_settings, sizeof(sea)) ||
			   !are_bytes_equal(&coast, &scene->shore.coast, sizeof(coast));
	bool needs_update =
		is_immediate || (has_changed && fabs(scene->time_s - audio->sea_update_s) >= sea_update_period_s);
	if (needs_update) {
		audio->sea_settings = sea;
		audio->sea_update_s = scene->time_s;
		scene->sea = compute_sea_state(&sea, (struct wave_grid){128, 3});
		scene->shore = compute_surf(&coast, &scene->sea);
	}
	const struct animator *animator = &audio->animator;
	double anchor_s = is_immediate ? animator->anchor.sea_s : scene->sea_s;
	surf_clock_set_sea(&audio->surf_clock, &scene->sea, animator->loop_s, anchor_s);
	surf_set_time(&scene->shore, &audio->surf_clock, scene->sea_s);
	lightning_set_clock(&scene->lightning, animator->loop_s, animator->time_scale, animator->anchor.sea_s);
}

static void update_levels(struct audio_settings *levels, const struct ocean_settings *settings, double weight)
{
	/* Amplitude is the square of a level, which makes a slider's steps sound about even. */
	levels->audio_waves = mix(levels->audio_waves, pow(settings->audio_waves, 4), weight);
	levels->audio_wind = mix(levels->audio_wind, pow(settings->audio_wind, 4), weight);
	levels->audio_rain = mix(levels->audio_rain, pow(settings->audio_rain, 4), weight);
	levels->audio_wildlife = mix(levels->audio_wildlife, pow(settings->audio_wildlife, 4), weight);
	levels->audio_gentle = mix(levels->audio_gentle, settings->audio_gentle, weight);
}

void update_sound_scene(struct ocean_audio *audio, double time_s, bool is_immediate)
{
	struct animator *animator = &audio->animator;
	struct sound_scene *scene = &audio->scene;
	animator_advance(animator, time_s);
	audio->params = animator_get_frame_params(animator, animator->now.sea_s, 0);
	scene->settings = &audio->params.settings;
	scene->time_s = time_s;
	scene->sea_s = animator->now.sea_s;
	scene->time_scale = animator->time_scale;
	scene->running_time_scale = animator->target_settings.time_scale;
	scene->loop_s = scene->settings->loop_s;
	scene->seed = hash_uint((uint32_t)scene->settings->seed);
	update_levels(&scene->levels, scene->settings, is_immediate ? 1 : level_smoothing);
	update_sea(audio, is_immediate);
	const Coast coast = scene->shore.coast;
	scene->water_weight = coast.kind == SHORE_NONE
				      ? 1
				      : mix(0.02, 1,
					    smoothstep(0, 120,
						       convert_to_shore_point(coast, scene->settings->camera_x_m,
									      scene->settings->camera_z_m)
							       .offshore_m));
}

static struct listener compute_listener(const struct sound_scene *scene)
{
	const struct ocean_settings *settings = scene->settings;
	double height_m = clamp_camera_height_m(&scene->shore.coast, get_camera_settings(settings));
	struct listener listener = {make_vec3s(settings->camera_x_m, height_m, settings->camera_z_m),
				    .underwater_weight = 1 - smoothstep(-0.5, 0.2, height_m)};
	get_compass_direction(settings->camera_yaw_deg + 90, 0, listener.right.raw);
	return listener;
}

/* The spectrum's power is known before it is played, so the dynamics need no lookahead and no history. */
static double compute_dynamics_gain(const struct sound_scene *scene, double power)
{
	double gain = fmin(pow(convert_db_to_power(pivot_db) / (power + 1e-12), 0.55 * scene->levels.audio_gentle), 3);
	return sqrt(gain / hypot(1, gain * power / convert_db_to_power(ceiling_db))) *
	       smoothstep(0, 0.25, scene->time_scale);
}

void render_audio_tick(struct ocean_audio *audio)
{
	int64_t loop_count = llround(audio->animator.target_settings.loop_s * OCEAN_AUDIO_RATE);
	int64_t position = wrap_cycle_index(audio->next_frame, loop_count);
	int frame_count = TICK_FRAME_COUNT - (int)wrap_cycle_index(position, TICK_FRAME_COUNT);
	if (loop_count > 0 && position > loop_count - frame_count)
		frame_count = (int)(loop_count - position);
	audio->next_frame += frame_count;
	audio->tick_frame_count = audio->unread_count = frame_count;

	update_sound_scene(audio, (double)audio->next_frame / OCEAN_AUDIO_RATE, false);
	const struct sound_scene *scene = &audio->scene;
	struct spectrum spectrum = {compute_listener(scene)};
	add_water_sound(&spectrum, scene);
	add_surf_sound(&spectrum, scene);
	add_weather_sound(&spectrum, scene);
	add_event_sound(&spectrum, scene);

	double gain = compute_dynamics_gain(scene, spectrum_get_loudness_power(&spectrum));
	uint32_t seed = hash_uint(scene->seed + hash_uint((uint32_t)(position / TICK_FRAME_COUNT)));
	noise_bank_render(&audio->noise_bank, &spectrum, gain, seed, audio->tick, frame_count);
	bubbles_render(&audio->bubbles, &spectrum, gain, hash_uint(~seed), audio->tick, frame_count);
	double tone_gain = fmin(gain, 1) * (1 - 0.4 * scene->levels.audio_gentle);
	tones_render(&audio->tones, scene, &spectrum.listener, tone_gain, audio->tick, frame_count);
	calls_render(&audio->calls, scene, &spectrum.listener, tone_gain, audio->tick, frame_count);
	for (int frame = 0; frame < frame_count; frame++) {
		for (int channel = 0; channel < 2; channel++) {
			float *sample = &audio->tick[frame][channel],
			      ratio = *sample * *sample / (max_amplitude * max_amplitude);
			*sample /= sqrtf(sqrtf(1 + ratio * ratio));
		}
	}
}

/* The public functions of an ocean's sound. */
#include "audio_internal.h"

#include "events/event_list.h"

#include <stdlib.h>

/* Longer than any bubble or filter rings. */
static constexpr int warm_up_frame_count = 20 * TICK_FRAME_COUNT;

struct ocean_audio *ocean_audio_create(const struct ocean_settings *settings, struct ocean_error *error)
{
	struct ocean_audio *audio = allocate_zeroed(sizeof(*audio), error);
	if (!audio)
		return nullptr;
	noise_bank_init(&audio->noise_bank);
	ocean_audio_restart(audio, settings, (struct ocean_clock){}, nullptr);
	return audio;
}

void ocean_audio_destroy(struct ocean_audio *audio)
{
	free(audio);
}

void ocean_audio_restart(struct ocean_audio *audio, const struct ocean_settings *settings, struct ocean_clock clock,
			 const struct ocean_phases *phases)
{
	*audio = (struct ocean_audio){.animator.target_settings = settings_strip_text(settings),
				      .noise_bank = audio->noise_bank};
	audio->noise_bank.state = (struct noise_state){};
	animator_set_clock(&audio->animator, &clock);
	int64_t first_frame = llround(clock.time_s * OCEAN_AUDIO_RATE);
	audio->next_frame = first_frame - warm_up_frame_count;
	update_sound_scene(audio, clock.time_s, true);
	if (phases)
		ocean_audio_synchronize(audio, *phases);
	while (audio->next_frame < first_frame)
		render_audio_tick(audio);
	audio->unread_count = (int)(audio->next_frame - first_frame);
}

void ocean_audio_start_transition(struct ocean_audio *audio, const struct ocean_settings *settings, double duration_s)
{
	animator_start_transition(&audio->animator, settings, (struct ocean_transition_desc){duration_s});
}

void ocean_audio_synchronize(struct ocean_audio *audio, struct ocean_phases phases)
{
	struct animator *animator = &audio->animator;
	double lead_s = animator->now.caller_s - phases.time_s;
	animator->anchor = animator->now =
		(struct time_point){animator->now.caller_s, phases.sea_s + lead_s * animator->time_scale};
	phase_set_cycles(&animator->camera, phases.camera_cycles, phases.sea_s);
	phase_set_cycles(&animator->weather, phases.weather_cycles, phases.time_s);
	phase_set_cycles(&audio->scene.lightning.slots, phases.lightning_cycles, phases.sea_s);
	for (int i = 0; i < SURF_TRAIN_COUNT; i++)
		phase_set_cycles(&audio->surf_clock.trains[i], phases.surf_cycles[i], phases.sea_s);
	for (int i = 0; i < OCEAN_MAX_EVENTS; i++)
		audio->scene.events[i] = ocean_event_get_duration_s(phases.events[i].type) > 0 ? phases.events[i]
											       : (struct ocean_event){};
}

void ocean_audio_render(struct ocean_audio *audio, float *samples, size_t frame_count)
{
	while (frame_count > 0) {
		if (audio->unread_count == 0)
			render_audio_tick(audio);
		size_t count = frame_count < (size_t)audio->unread_count ? frame_count : (size_t)audio->unread_count;
		memcpy(samples, audio->tick[audio->tick_frame_count - audio->unread_count],
		       count * sizeof(audio->tick[0]));
		audio->unread_count -= (int)count;
		samples += 2 * count;
		frame_count -= count;
	}
}

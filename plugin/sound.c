#include "sound.h"

#include "text.h"

#include <math.h>
#include <util/util_uint64.h>

enum {
	BLOCK_FRAME_COUNT = OCEAN_AUDIO_RATE / 50
};

/* Sound that is older than OBS's mixer delays all of OBS's audio permanently. So blocks are sent lead_ns early, and one
 * with less than min_lead_ns left is skipped. */
static constexpr uint64_t lead_ns = 100000000;
static constexpr uint64_t min_lead_ns = 15000000;
/* libobs removes a gap of under 70 ms, which would make the next blocks late. */
static constexpr uint64_t min_gap_ns = 80000000;
/* In the source's private settings. */
static const char tracks_key[] = "ocean_tracks_assigned";

struct sound {
	obs_source_t *source;
	struct worker *worker;
	pthread_t thread;
	bool has_thread; /* guarded by the caller of sound_configure */
	atomic_bool has_assigned_tracks;

	pthread_mutex_t mutex; /* guards this group; never held over anything slow */
	pthread_cond_t wake;
	struct ocean_settings *pending;
	struct sound_state {
		double time_offset_s; /* the source's time on screen, minus the system clock */
		double transition_s;
		bool is_enabled, is_active, has_update, is_stopping;
	} state;

	/* Accessed only by the sound thread. */
	struct ocean_settings *settings;
	struct ocean_audio *audio;
	uint64_t start_ns, sent_frame_count;
	double time_offset_s, synchronized_s;
	bool is_playing;
};

static uint64_t get_next_timestamp_ns(const struct sound *sound)
{
	return sound->start_ns + util_mul_div64(sound->sent_frame_count, 1000000000, OCEAN_AUDIO_RATE);
}

static struct sound_state wait_for_state(struct sound *sound)
{
	pthread_mutex_lock(&sound->mutex);
	while (!sound->state.is_stopping && !sound->is_playing && !(sound->state.is_enabled && sound->state.is_active))
		pthread_cond_wait(&sound->wake, &sound->mutex);
	/* A removed source may get no more ticks. */
	sound->state.is_active &= obs_source_active(sound->source);
	const struct sound_state state = sound->state;
	if (state.has_update)
		ocean_settings_copy(sound->settings, sound->pending);
	sound->state.has_update = false;
	pthread_mutex_unlock(&sound->mutex);
	return state;
}

/* Starts from the present, or after what has already been sent. */
static void restart_stream(struct sound *sound, double time_offset_s, struct ocean_clock clock,
			   const struct ocean_phases *phases)
{
	uint64_t now_ns = os_gettime_ns(), next_ns = get_next_timestamp_ns(sound);
	if (next_ns < now_ns + 3 * min_lead_ns)
		next_ns = next_ns + min_gap_ns > now_ns + lead_ns ? next_ns + min_gap_ns : now_ns + lead_ns;
	sound->start_ns = next_ns;
	sound->sent_frame_count = 0;
	sound->time_offset_s = time_offset_s;

	ocean_audio_restart(sound->audio, sound->settings,
			    ocean_clock_advance(clock, sound->settings, (double)sound->start_ns * 1e-9 + time_offset_s),
			    phases);
}

static void send_block(struct sound *sound, float start_gain, float end_gain)
{
	float samples[BLOCK_FRAME_COUNT][2];
	ocean_audio_render(sound->audio, samples[0], BLOCK_FRAME_COUNT);
	for (int frame = 0; frame < BLOCK_FRAME_COUNT; frame++)
		for (int channel = 0; channel < 2; channel++)
			samples[frame][channel] *=
				start_gain + (end_gain - start_gain) * (float)frame / BLOCK_FRAME_COUNT;
	uint64_t timestamp_ns = get_next_timestamp_ns(sound);
	if (timestamp_ns < os_gettime_ns() + min_lead_ns) {
		sound->is_playing = false;
		os_sleep_ms(1000 * BLOCK_FRAME_COUNT / OCEAN_AUDIO_RATE);
		return;
	}
	obs_source_output_audio(sound->source, &(struct obs_source_audio){{(const uint8_t *)samples},
									  BLOCK_FRAME_COUNT,
									  SPEAKERS_STEREO,
									  AUDIO_FORMAT_FLOAT,
									  OCEAN_AUDIO_RATE,
									  timestamp_ns});
	sound->sent_frame_count += BLOCK_FRAME_COUNT;
	sound->is_playing = end_gain > 0;
}

static void *run_thread(void *context)
{
	struct sound *sound = context;
	for (struct sound_state state; !(state = wait_for_state(sound)).is_stopping;) {
		const struct render_status status = worker_get_status(sound->worker);
		const struct ocean_phases *phases = status.sharing.mode != SHARING_NONE ? &status.phases : nullptr;
		bool was_playing = sound->is_playing;
		if (!was_playing)
			restart_stream(sound, state.time_offset_s, status.clock, phases);
		else if (state.has_update)
			ocean_audio_start_transition(sound->audio, sound->settings, state.transition_s);
		if (phases && phases->time_s != sound->synchronized_s)
			ocean_audio_synchronize(sound->audio, *phases);
		sound->synchronized_s = status.phases.time_s;
		/* The source's time stops for any frame in which it is hidden. */
		bool is_synchronized = fabs(state.time_offset_s - sound->time_offset_s) < 0.015;
		send_block(sound, was_playing, state.is_enabled && state.is_active && is_synchronized);
		os_sleepto_ns(get_next_timestamp_ns(sound) - lead_ns);
	}
	return nullptr;
}

/* Release 0.2.0 saved its sources on no track. Once they have been assigned, a user's choice of none is preserved. */
static void assign_tracks(struct sound *sound)
{
	obs_data_t *data = obs_source_get_private_settings(sound->source);
	if (!obs_data_get_bool(data, tracks_key) && obs_source_get_audio_mixers(sound->source) == 0)
		obs_source_set_audio_mixers(sound->source, (1 << MAX_AUDIO_MIXES) - 1);
	obs_data_release(data);
	sound->has_assigned_tracks = true;
}

static bool start_thread(struct sound *sound, const struct ocean_settings *settings)
{
	if (!sound->audio)
		sound->audio = ocean_audio_create(settings, nullptr);
	return sound->audio && pthread_create(&sound->thread, nullptr, run_thread, sound) == 0;
}

void sound_configure(struct sound *sound, const struct ocean_settings *settings)
{
	bool is_enabled = get_setting(settings, "audio") != 0;
	if (is_enabled && !sound->has_thread)
		sound->has_thread = start_thread(sound, settings);
	if (is_enabled && !sound->has_thread)
		log_message(LOG_ERROR, "'%s' has no sound: out of memory or threads", get_source_name(sound->source));
	if (is_enabled && !sound->has_assigned_tracks)
		assign_tracks(sound);
	obs_source_set_audio_active(sound->source, is_enabled);
	pthread_mutex_lock(&sound->mutex);
	sound->state.is_enabled = is_enabled;
	pthread_mutex_unlock(&sound->mutex);
	pthread_cond_signal(&sound->wake);
}

void sound_start_transition(struct sound *sound, const struct ocean_settings *settings, double duration_s)
{
	pthread_mutex_lock(&sound->mutex);
	ocean_settings_copy(sound->pending, settings);
	sound->state.has_update = true;
	sound->state.transition_s = duration_s;
	pthread_mutex_unlock(&sound->mutex);
}

void sound_handle_load(struct sound *sound)
{
	if (obs_source_audio_active(sound->source))
		assign_tracks(sound);
}

/* The private settings have no lock, so only the thread that saves them writes to them. */
void sound_prepare_save(struct sound *sound)
{
	obs_data_t *data = obs_source_get_private_settings(sound->source);
	if (sound->has_assigned_tracks)
		obs_data_set_bool(data, tracks_key, true);
	obs_data_release(data);
}

void sound_tick(struct sound *sound, double time_s, uint64_t frame_ns, bool is_active)
{
	pthread_mutex_lock(&sound->mutex);
	bool must_wake = is_active && !sound->state.is_active;
	sound->state.is_active = is_active;
	/* A frame shows one interval after it is requested. */
	sound->state.time_offset_s = time_s - (double)(frame_ns + obs_get_frame_interval_ns()) * 1e-9;
	pthread_mutex_unlock(&sound->mutex);
	if (must_wake)
		pthread_cond_signal(&sound->wake);
}

struct sound *sound_create(obs_source_t *source, struct worker *worker, const struct ocean_settings *settings)
{
	struct sound *sound = bzalloc(sizeof(*sound));
	*sound =
		(struct sound){source, worker, .pending = ocean_settings_create(), .settings = ocean_settings_create()};
	pthread_mutex_init(&sound->mutex, nullptr);
	pthread_cond_init(&sound->wake, nullptr);
	if (!sound->pending || !sound->settings) {
		sound_destroy(sound);
		return nullptr;
	}
	sound_start_transition(sound, settings, 0);
	sound_configure(sound, settings);
	return sound;
}

void sound_destroy(struct sound *sound)
{
	if (!sound)
		return;
	pthread_mutex_lock(&sound->mutex);
	sound->state.is_stopping = true;
	pthread_mutex_unlock(&sound->mutex);
	pthread_cond_signal(&sound->wake);
	if (sound->has_thread)
		pthread_join(sound->thread, nullptr);
	ocean_audio_destroy(sound->audio);
	ocean_settings_destroy(sound->settings);
	ocean_settings_destroy(sound->pending);
	pthread_cond_destroy(&sound->wake);
	pthread_mutex_destroy(&sound->mutex);
	bfree(sound);
}

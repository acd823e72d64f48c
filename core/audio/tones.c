#include "tones.h"

enum : uint32_t {
	STREAM_BELL = 800,
	STREAM_GULLS = 900,
};

static constexpr int bell_voice_count = 2;
static constexpr double sample_s = 1.0 / OCEAN_AUDIO_RATE;

/* Silent before an age of 0. */
static void synthesize_bell(double age_s, float *samples, int sample_count)
{
	/* Hum, prime, tierce, quint, nominal and two upper partials. The prime's two modes beat. */
	static const struct {
		double frequency_hz, amplitude, decay_s;
	} partials[] = {{262, 0.25, 1.8}, {523, 0.3, 1.3},   {525.1, 0.2, 1.3}, {624, 0.4, 1},
			{789, 0.12, 0.7}, {1049, 0.55, 0.8}, {1571, 0.3, 0.35}, {2173, 0.2, 0.2}};
	int first = (int)clamp(ceil(-age_s / sample_s), 0, sample_count);
	age_s += first * sample_s;
	for (size_t i = 0; i < COUNT_OF(partials); i++) {
		double step_rad = TAU * partials[i].frequency_hz * sample_s,
		       ratio = exp(-sample_s / partials[i].decay_s);
		double amplitude = partials[i].amplitude * exp(-age_s / partials[i].decay_s),
		       phase_rad = step_rad * age_s / sample_s;
		double value = amplitude * sin(phase_rad), previous = amplitude / ratio * sin(phase_rad - step_rad),
		       feedback = 2 * ratio * cos(step_rad);
		for (int sample = first; sample < sample_count; sample++) {
			samples[sample] += (float)value;
			double next = feedback * value - ratio * ratio * previous;
			previous = value;
			value = next;
		}
	}
}

/* A series of notes that each rise and fall, with strong second and third harmonics and an 83 Hz modulation. */
static void synthesize_gull(struct sound_event event, float *samples, int sample_count)
{
	double spacing_s = get_event_random(event, 2, 0.26, 0.55), pitch_hz = get_event_random(event, 3, 720, 980);
	double note_count = floor(get_event_random(event, 4, 1, 2.4 / spacing_s)), duration_s = 0.75 * spacing_s;
	for (int sample = 0; sample < sample_count; sample++) {
		double time_s = event.age_s + sample * sample_s, note = floor(time_s / spacing_s),
		       t = (time_s - note * spacing_s) / duration_s;
		if (note < 0 || note >= note_count || t >= 1)
			continue;
		/* The integral of the pitch, 0.75 + 2.2 t (1 - t)². */
		double cycles = pitch_hz * (1 - 0.025 * note) * duration_s * t *
				(0.75 + 2.2 * t * (0.5 - t * (2.0 / 3 - 0.25 * t)));
		float phase_rad = (float)(TAU * (cycles - floor(cycles))),
		      roughness = sinf((float)(TAU * 83 * duration_s * t));
		float sine = sinf(phase_rad + 0.35f * roughness), cosine = cosf(phase_rad + 0.35f * roughness);
		/* sin(n x) = sin(x) U(cos x), with Chebyshev polynomials of the second kind. */
		float harmonics = 0.25f + 0.7f * 2 * cosine + 0.55f * (4 * cosine * cosine - 1) +
				  0.25f * cosine * (8 * cosine * cosine - 4);
		samples[sample] = (float)(smoothstep(0, 0.12, t) * (1 - smoothstep(0.45, 1, t)) / (1 + 0.1 * note)) *
				  sine * harmonics * (1 + 0.25f * roughness);
	}
}

struct tone {
	struct sound_event event;
	struct sound_path path;
	double power; /* at the listener */
};

static struct tone get_bell_tone(const struct sound_scene *scene, const struct listener *listener, uint32_t voice_index)
{
	const struct ocean_settings *settings = scene->settings;
	const struct sound_event event =
		get_sound_event(scene, 8.3 + 2.9 * voice_index, 6, scene->sea.height_m / (scene->sea.height_m + 0.5),
				STREAM_BELL + voice_index);
	const struct sound_path path =
		compute_sound_path(listener, make_vec3s(settings->buoy_x_m, 2, settings->buoy_z_m));
	return (struct tone){event, path,
			     settings->buoy * scene->levels.audio_wildlife * convert_db_to_power(-19) *
				     get_event_random(event, 0, 0.2, 1) / (1 + square(path.distance_m / 12))};
}

static struct tone get_gull_tone(const struct sound_scene *scene, const struct listener *listener, uint32_t voice_index)
{
	const struct sound_event event = get_sound_event(
		scene, 9.7 + 3.3 * voice_index, 3.5, 0.8 * sqrt(scene->settings->birds), STREAM_GULLS + voice_index);
	vec3s position = offset_vec3s(listener->position, make_direction(get_event_random(event, 0, 0, TAU), 0.5 * PI),
				      get_event_random(event, 1, 15, 70));
	position.y = 14;
	const struct sound_path path = compute_sound_path(listener, position);
	return (struct tone){event, path,
			     scene->levels.audio_wildlife * convert_db_to_power(-20) /
				     (1 + square(path.distance_m / 20))};
}

/* Advances `voice` by one tick, to `end_gains`. */
static void play_voice(struct voice *voice, bool is_bell, const float end_gains[2], float (*frames)[2], int frame_count)
{
	float samples[TICK_FRAME_COUNT] = {};
	if (is_bell)
		synthesize_bell(voice->event.age_s, samples, frame_count);
	else
		synthesize_gull(voice->event, samples, frame_count);
	for (int channel = 0; channel < 2; channel++) {
		float step = (end_gains[channel] - voice->gains[channel]) / (float)frame_count;
		for (int frame = 0; frame < frame_count; frame++)
			frames[frame][channel] += (voice->gains[channel] + step * (float)frame) * samples[frame];
	}
}

void tones_render(struct tones *tones, const struct sound_scene *scene, const struct listener *listener, double gain,
		  float (*frames)[2], int frame_count)
{
	constexpr int band = 4; /* 1 kHz */
	for (uint32_t voice_index = 0; voice_index < TONE_VOICE_COUNT; voice_index++) {
		struct voice *voice = &tones->voices[voice_index];
		bool is_bell = voice_index < bell_voice_count;
		const struct tone tone = is_bell ? get_bell_tone(scene, listener, voice_index)
						 : get_gull_tone(scene, listener, voice_index);
		double amplitude =
			gain * tone.event.weight *
			sqrt(0.5 * tone.power * compute_transmission(listener, tone.path.distance_m, band, true));
		/* A new seed or loop_s replaces the event, so the old one fades out first. */
		if (tone.event.seed != voice->event.seed ||
		    fabs(tone.event.age_s - voice->event.age_s - frame_count * sample_s) > 0.5 * sample_s)
			amplitude = 0;
		const struct voice next = {tone.event,
					   {(float)(amplitude * sqrt(get_pan_gain(tone.path, 0))),
					    (float)(amplitude * sqrt(get_pan_gain(tone.path, 1)))}};
		if (voice->gains[0] + next.gains[0] > 0)
			play_voice(voice, is_bell, next.gains, frames, frame_count);
		*voice = next;
	}
}

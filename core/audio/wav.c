/* Writes sound as a WAV file. */
#include "audio_internal.h"
#include "base/file.h"

void ocean_audio_cancel(struct ocean_audio *audio)
{
	audio->is_cancelled = true;
}

bool ocean_audio_write_wav(struct ocean_audio *audio, const char *path, double duration_s,
			   void (*handle_block)(void *context, double time_s), void *context, struct ocean_error *error)
{
	if (!(duration_s > 0 && duration_s <= OCEAN_MAX_WAV_S))
		return set_error(error, OCEAN_BAD_INPUT,
				 "duration: %g is not allowed; use a number above 0, up to %d s", duration_s,
				 OCEAN_MAX_WAV_S);
	struct atomic_file output;
	if (!atomic_file_open(&output, path, error))
		return false;
	float block[TICK_FRAME_COUNT][2];
	uint32_t frame_count = (uint32_t)llround(duration_s * OCEAN_AUDIO_RATE),
		 byte_count = frame_count * sizeof(block[0]);
	const struct [[gnu::packed]] {
		char riff[4];
		uint32_t riff_bytes;
		char wave[8];
		uint32_t format_bytes;
		uint16_t format, channel_count;
		uint32_t frame_rate, byte_rate;
		uint16_t frame_bytes, sample_bits, extension_bytes;
		char fact[4];
		uint32_t fact_bytes, frame_count;
		char data[4];
		uint32_t data_bytes;
	} header = {{'R', 'I', 'F', 'F'},
		    sizeof(header) - 8 + byte_count,
		    {'W', 'A', 'V', 'E', 'f', 'm', 't', ' '},
		    18,
		    3 /* IEEE float */,
		    2,
		    OCEAN_AUDIO_RATE,
		    OCEAN_AUDIO_RATE * sizeof(block[0]),
		    sizeof(block[0]),
		    32,
		    0,
		    {'f', 'a', 'c', 't'},
		    4,
		    frame_count,
		    {'d', 'a', 't', 'a'},
		    byte_count};
	bool ok = fwrite(&header, sizeof(header), 1, output.file) == 1;
	for (uint32_t count; ok && frame_count > 0; frame_count -= count) {
		count = frame_count < TICK_FRAME_COUNT ? frame_count : TICK_FRAME_COUNT;
		if (handle_block)
			handle_block(context, audio->scene.time_s);
		ocean_audio_render(audio, block[0], count);
		ok = fwrite(block, sizeof(block[0]), count, output.file) == count && !audio->is_cancelled;
	}
	return atomic_file_close(&output, ok, error);
}

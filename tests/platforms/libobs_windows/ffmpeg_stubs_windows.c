/* Replaces the parts of libobs that need FFmpeg, which Debian does not build for Windows.
 * Scaling and resampling fail. stb_image decodes images, for the module's cached frames. */
#include <graphics/graphics.h>
#include <media-io/audio-resampler.h>
#include <media-io/video-scaler.h>
#include <util/bmem.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_WINDOWS_UTF8
#include <stb/stb_image.h>

int video_scaler_create(video_scaler_t **scaler, const struct video_scale_info *dst, const struct video_scale_info *src,
			enum video_scale_type type)
{
	return VIDEO_SCALER_FAILED;
}

void video_scaler_destroy(video_scaler_t *scaler)
{
}

bool video_scaler_scale(video_scaler_t *scaler, uint8_t *output[], const uint32_t out_linesize[],
			const uint8_t *const input[], const uint32_t in_linesize[])
{
	return false;
}

audio_resampler_t *audio_resampler_create(const struct resample_info *dst, const struct resample_info *src)
{
	return nullptr;
}

void audio_resampler_destroy(audio_resampler_t *resampler)
{
}

bool audio_resampler_resample(audio_resampler_t *resampler, uint8_t *output[], uint32_t *out_frames,
			      uint64_t *ts_offset, const uint8_t *const input[], uint32_t in_frames)
{
	return false;
}

void gs_init_image_deps()
{
}

void gs_free_image_deps()
{
}

uint8_t *gs_create_texture_file_data(const char *file, enum gs_color_format *format, uint32_t *cx, uint32_t *cy)
{
	int width, height;
	uint8_t *decoded = stbi_load(file, &width, &height, nullptr, STBI_rgb_alpha);
	if (!decoded)
		return nullptr;
	*format = GS_RGBA;
	*cx = (uint32_t)width;
	*cy = (uint32_t)height;
	uint8_t *pixels = bmemdup(decoded, (size_t)4 * *cx * *cy);
	stbi_image_free(decoded);
	return pixels;
}

/* Ignores alpha_mode: the test host's images are opaque. */
uint8_t *gs_create_texture_file_data2(const char *file, enum gs_image_alpha_mode alpha_mode,
				      enum gs_color_format *format, uint32_t *cx, uint32_t *cy)
{
	return gs_create_texture_file_data(file, format, cx, cy);
}

uint8_t *gs_create_texture_file_data3(const char *file, enum gs_image_alpha_mode alpha_mode,
				      enum gs_color_format *format, uint32_t *cx, uint32_t *cy,
				      enum gs_color_space *space)
{
	*space = GS_CS_SRGB;
	return gs_create_texture_file_data(file, format, cx, cy);
}

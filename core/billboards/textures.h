/* A mipmapped copy of each source and image that billboards show. */
#pragma once

#include "billboards/uniforms.h"
#include "gpu/passes.h"
#include "png_reader.h"

/* Its texels are sRGB, multiplied by alpha after the encoding, so that filtering leaves no fringe. */
struct billboard_texture {
	double content_id;
	bool is_used;                       /* by this frame */
	bool has_frame;                     /* even an empty one */
	uint32_t width, height;             /* of the content, which is padded to whole tiles; 0 if it is empty */
	uint32_t frame_width, frame_height; /* twice those, if the frame is halved */
	struct gpu_pool pool;
	struct gpu_image *image;
	struct gpu_buffer *tile_means;

	/* The frame to upload. */
	struct gpu_pool staging_pool;
	struct gpu_buffer *staging;
	struct ocean_target *target;
	enum ocean_alpha_mode alpha_mode;
	bool needs_upload;
	bool is_new; /* `image` has never been written */

	/* For an image. */
	struct png_reader *png;
	struct ocean_error error;
	double last_read_time_s;

	struct billboard_texture *next;
};

struct billboard_textures {
	struct ocean_device *device;
	struct billboard_texture *first;
};

static inline double billboard_texture_get_aspect_ratio(const struct billboard_texture *texture)
{
	return (double)texture->frame_width / texture->frame_height;
}

/* Returns nullptr if there is none. */
struct billboard_texture *billboard_textures_find(const struct billboard_textures *textures, double content_id);
/* Returns an empty one if there was none, or nullptr if memory runs out. */
[[nodiscard]] struct billboard_texture *billboard_textures_add(struct billboard_textures *textures, double content_id,
							       struct ocean_error *error);
/* Frees those that are not marked is_used, and unmarks the rest. */
void billboard_textures_free_unused(struct billboard_textures *textures);
void billboard_textures_clear(struct billboard_textures *textures);
size_t billboard_textures_get_memory_bytes(const struct billboard_textures *textures);

/* Outside gpu_begin and gpu_finish. Prepares the frame for billboard_texture_upload. One in a shared target is halved
 * if `width_px`, at which it is displayed, allows that. */
[[nodiscard]] bool billboard_texture_set_frame(struct billboard_texture *texture,
					       const struct ocean_billboard_frame *frame, double width_px,
					       struct ocean_error *error);
/* Likewise, once the file has been read. An unreadable one sets texture->error, and is tried again later without
 * blocking. */
[[nodiscard]] bool billboard_texture_read_image(struct billboard_texture *texture, const char *path, double time_s,
						bool is_blocking, struct ocean_error *error);
/* Copies the staging buffer, or else `source`, and builds the mips. */
void billboard_texture_upload(struct billboard_texture *texture, struct gpu_commands *commands,
			      struct gpu_image *source, bool needs_mean);
/* Returns true once that has finished. */
[[nodiscard]] bool billboard_uploads_compile_async(struct ocean_device *device);
/* As of the last finished upload that needed it, in the encoding of the texels. */
void billboard_texture_compute_mean(const struct billboard_texture *texture, vec4 mean);

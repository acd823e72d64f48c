#include "textures.h"

#include "billboards/upload_buffer.comp.h"
#include "billboards/upload_image.comp.h"

#include <cglm/vec4.h>
#include <stdlib.h>

static const struct gpu_pass buffer_pass = {"filter maps", &billboards_upload_buffer_comp};
static const struct gpu_pass image_pass = {"filter maps", &billboards_upload_image_comp};

static constexpr double retry_delay_s = 2;

struct billboard_texture *billboard_textures_find(const struct billboard_textures *textures, double content_id)
{
	struct billboard_texture *texture = textures->first;
	while (texture && texture->content_id != content_id)
		texture = texture->next;
	return texture;
}

struct billboard_texture *billboard_textures_add(struct billboard_textures *textures, double content_id,
						 struct ocean_error *error)
{
	struct billboard_texture *texture = billboard_textures_find(textures, content_id);
	if (texture)
		return texture;
	texture = allocate_zeroed(sizeof(*texture), error);
	if (!texture)
		return nullptr;
	*texture = (struct billboard_texture){content_id, .pool.device = textures->device,
					      .staging_pool.device = textures->device, .next = textures->first};
	return textures->first = texture;
}

static void free_staging(struct billboard_texture *texture)
{
	gpu_pool_clear(&texture->staging_pool);
	texture->staging = nullptr;
}

void billboard_textures_free_unused(struct billboard_textures *textures)
{
	for (struct billboard_texture **link = &textures->first, *texture; (texture = *link);) {
		if (texture->is_used) {
			texture->is_used = false;
			link = &texture->next;
			continue;
		}
		*link = texture->next;
		png_reader_destroy(texture->png);
		free_staging(texture);
		gpu_pool_clear(&texture->pool);
		free(texture);
	}
}

void billboard_textures_clear(struct billboard_textures *textures)
{
	for (struct billboard_texture *texture = textures->first; texture; texture = texture->next)
		texture->is_used = false;
	billboard_textures_free_unused(textures);
}

size_t billboard_textures_get_memory_bytes(const struct billboard_textures *textures)
{
	size_t size_bytes = 0;
	for (const struct billboard_texture *texture = textures->first; texture; texture = texture->next)
		size_bytes += texture->pool.local_bytes + texture->staging_pool.local_bytes;
	return size_bytes;
}

static uint32_t count_tiles(uint32_t texel_count)
{
	return (texel_count + GPU_MIP_TILE - 1) / GPU_MIP_TILE;
}

static void resize_texture(struct billboard_texture *texture, uint32_t width, uint32_t height)
{
	uint32_t column_count = count_tiles(width), row_count = count_tiles(height);
	if (column_count != count_tiles(texture->width) || row_count != count_tiles(texture->height)) {
		gpu_pool_clear(&texture->pool);
		texture->image = nullptr;
	}
	texture->width = width;
	texture->height = height;
	if (texture->image || width == 0)
		return;
	texture->image = gpu_image_create(&texture->pool,
					  (struct gpu_image_desc){VK_FORMAT_R8G8B8A8_UNORM, column_count * GPU_MIP_TILE,
								  row_count * GPU_MIP_TILE, .layers = 1, .mips = true});
	texture->tile_means = gpu_buffer_create(&texture->pool, sizeof(vec4) * column_count * row_count, GPU_READBACK);
	texture->is_new = true;
}

/* The two limits differ, so that a moving camera does not alternate between the sizes. */
bool ocean_billboard_can_halve(uint32_t frame_width, double width_px, bool was_halved)
{
	constexpr uint32_t min_frame_width = 512;
	return frame_width > min_frame_width && width_px < (was_halved ? 0.56 : 0.5) * frame_width;
}

bool billboard_texture_set_frame(struct billboard_texture *texture, const struct ocean_billboard_frame *frame,
				 double width_px, struct ocean_error *error)
{
	bool is_empty = frame->width == 0 || frame->height == 0, has_pixels = !is_empty && frame->rgba;
	size_t size_bytes = 4 * (size_t)frame->width * frame->height;
	uint32_t shift =
		!has_pixels && ocean_billboard_can_halve(frame->width, width_px, texture->width < texture->frame_width);
	resize_texture(texture, is_empty ? 0 : (frame->width + shift) >> shift,
		       is_empty ? 0 : (frame->height + shift) >> shift);
	texture->frame_width = frame->width;
	texture->frame_height = frame->height;
	if (texture->staging && (!has_pixels || texture->staging->bytes != size_bytes))
		free_staging(texture);
	if (has_pixels && !texture->staging)
		texture->staging = gpu_buffer_create(&texture->staging_pool, size_bytes, GPU_UPLOAD);
	if (texture->staging)
		memcpy(texture->staging->mapped, frame->rgba, size_bytes);
	texture->target = is_empty || has_pixels ? nullptr : frame->target;
	texture->alpha_mode = frame->alpha_mode;
	texture->needs_upload = !is_empty;
	texture->has_frame = true;
	return gpu_pool_check(&texture->pool, error) && gpu_pool_check(&texture->staging_pool, error);
}

bool billboard_texture_read_image(struct billboard_texture *texture, const char *path, double time_s, bool is_blocking,
				  struct ocean_error *error)
{
	if (texture->width > 0) {
		if (!texture->needs_upload)
			free_staging(texture);
		return true;
	}
	if (!texture->png && texture->has_frame && fabs(time_s - texture->last_read_time_s) < retry_delay_s)
		return true;
	struct png_reader *png = texture->png = texture->png ? texture->png : png_reader_start(path, error);
	if (!png)
		return false;
	if ((!is_blocking || texture->has_frame) && !png->is_finished)
		return true;
	png_reader_wait(png);
	const struct ocean_billboard_frame frame = {png->rgba ? (uint32_t)png->width : 0, (uint32_t)png->height,
						    OCEAN_ALPHA_STRAIGHT, png->rgba};
	bool ok = billboard_texture_set_frame(texture, &frame, INFINITY, error);
	texture->error = png->error;
	texture->last_read_time_s = time_s;
	texture->png = nullptr;
	png_reader_destroy(png);
	return ok;
}

void billboard_texture_upload(struct billboard_texture *texture, struct gpu_commands *commands,
			      struct gpu_image *source, bool needs_mean)
{
	const BillboardUpload upload = {texture->width,
					texture->height,
					{(float)texture->frame_width / (float)texture->width,
					 (float)texture->frame_height / (float)texture->height},
					texture->alpha_mode,
					needs_mean || !source || texture->is_new};
	gpu_dispatch_over_mips(commands, texture->staging ? &buffer_pass : &image_pass, texture->image, 1,
			       &(struct gpu_arguments){.bindings = {{"tile_means", .buffer = texture->tile_means},
								    {"pixels", .buffer = texture->staging},
								    {"source", source}},
						       GPU_PUSH(upload)});
	texture->needs_upload = texture->is_new = false;
}

bool billboard_uploads_compile_async(struct ocean_device *device)
{
	struct gpu_commands dry_run = gpu_create_dry_run(device);
	gpu_dispatch(&dry_run, &buffer_pass, (struct gpu_groups){}, &(struct gpu_arguments){});
	gpu_dispatch(&dry_run, &image_pass, (struct gpu_groups){}, &(struct gpu_arguments){});
	return !dry_run.has_pending_pipelines;
}

void billboard_texture_compute_mean(const struct billboard_texture *texture, vec4 mean)
{
	size_t tile_count = texture->tile_means->bytes / sizeof(vec4);
	glm_vec4_zero(mean);
	for (size_t i = 0; i < tile_count; i++)
		glm_vec4_muladds(((vec4 *)texture->tile_means->mapped)[i], 1.0f / (float)tile_count, mean);
}

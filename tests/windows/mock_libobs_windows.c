/* The libobs functions that plugin/interop/ calls, and the mock's life cycle. */
#include "mock_internal.h"

#include "faults.h"
#include "harness.h"

#include <util/platform.h>

enum {
	MAX_OBJECT_COUNT = 64
};

struct gs_texture_render {
	struct gs_texture *texture;
	enum gs_color_format format;
};

struct gs_stage_surface {
	struct gs_texture *texture;
};

struct mock mock;
struct gs_texture *newest_shared_texture;
int graphics_depth;

static struct gs_texture textures[MAX_OBJECT_COUNT];
static struct gs_device_loss loss_callbacks[MAX_OBJECT_COUNT];
static gs_texrender_t *render_target;

/* The graphics context */

void *bmalloc(size_t size)
{
	return malloc(size);
}

void bfree(void *ptr)
{
	free(ptr);
}

void os_sleep_ms(uint32_t duration)
{
	Sleep(duration);
}

void obs_enter_graphics(void)
{
	assert_nt_handle_closed();
	graphics_depth++;
}

void obs_leave_graphics(void)
{
	graphics_depth--;
}

int gs_get_device_type(void)
{
	return GS_DEVICE_DIRECT3D_11;
}

void *gs_get_device_obj(void)
{
	ck_assert_int_gt(graphics_depth, 0);
	return d3d_device;
}

graphics_t *gs_get_context(void)
{
	return (graphics_t *)&mock;
}

void gs_flush(void)
{
	ID3D11DeviceContext_Flush(d3d_context);
}

void gs_register_loss_callbacks(const struct gs_device_loss *callbacks)
{
	struct gs_device_loss *slot = loss_callbacks;
	while (slot->data)
		slot++;
	*slot = *callbacks;
}

void gs_unregister_loss_callbacks(void *data)
{
	for (int i = 0; i < MAX_OBJECT_COUNT; i++)
		if (loss_callbacks[i].data == data)
			loss_callbacks[i].data = nullptr;
}

/* Textures */

uint32_t get_row_bytes(const struct gs_texture *texture)
{
	return texture->width * gs_get_format_bpp(texture->format) / 8;
}

gs_texture_t *gs_texture_create(uint32_t width, uint32_t height, enum gs_color_format color_format, uint32_t levels,
				const uint8_t **data, uint32_t flags)
{
	ck_assert_int_gt(graphics_depth, 0);
	struct gs_texture *texture = textures;
	while (texture->pixels)
		texture++;
	*texture = (struct gs_texture){.width = width, .height = height, .format = color_format};
	texture->pixels = allocate_scratch((size_t)get_row_bytes(texture) * height);
	return texture;
}

gs_texture_t *gs_texture_wrap_obj(void *obj)
{
	ID3D11Texture2D *resource = obj;
	D3D11_TEXTURE2D_DESC desc;
	ID3D11Texture2D_GetDesc(resource, &desc);
	ck_assert(desc.Format == DXGI_FORMAT_R16G16B16A16_FLOAT || desc.Format == DXGI_FORMAT_R8G8B8A8_TYPELESS);
	newest_shared_texture =
		gs_texture_create(desc.Width, desc.Height,
				  desc.Format == DXGI_FORMAT_R16G16B16A16_FLOAT ? GS_RGBA16F : GS_RGBA, 1, nullptr, 0);
	newest_shared_texture->resource = resource;
	newest_shared_texture->desc = desc;
	ID3D11Texture2D_AddRef(resource);
	hook_d3d_texture(resource);
	return newest_shared_texture;
}

void gs_texture_destroy(gs_texture_t *tex)
{
	if (!tex)
		return;
	/* The plugin must not have closed a KMT handle. */
	if (tex->handle && tex->type == OCEAN_HANDLE_D3D11_KMT)
		ck_assert(CloseHandle(tex->handle));
	if (tex->resource)
		ID3D11Texture2D_Release(tex->resource);
	*tex = (struct gs_texture){};
}

uint32_t gs_texture_get_width(const gs_texture_t *tex)
{
	return tex->width;
}

uint32_t gs_texture_get_height(const gs_texture_t *tex)
{
	return tex->height;
}

enum gs_color_format gs_texture_get_color_format(const gs_texture_t *tex)
{
	return tex->format;
}

bool gs_texture_map(gs_texture_t *tex, uint8_t **ptr, uint32_t *linesize)
{
	*ptr = tex->pixels;
	*linesize = get_row_bytes(tex);
	return true;
}

void gs_texture_unmap(gs_texture_t *tex)
{
}

/* Drawing and staging */

gs_texrender_t *gs_texrender_create(enum gs_color_format format, enum gs_zstencil_format zsformat)
{
	gs_texrender_t *texrender = allocate_scratch(sizeof(*texrender));
	texrender->format = format;
	return texrender;
}

void gs_texrender_destroy(gs_texrender_t *texrender)
{
	gs_texture_destroy(texrender->texture);
}

bool gs_texrender_begin(gs_texrender_t *texrender, uint32_t cx, uint32_t cy)
{
	texrender->texture = gs_texture_create(cx, cy, texrender->format, 1, nullptr, 0);
	render_target = texrender;
	return true;
}

void gs_texrender_end(gs_texrender_t *texrender)
{
	render_target = nullptr;
}

gs_texture_t *gs_texrender_get_texture(const gs_texrender_t *texrender)
{
	return texrender->texture;
}

void gs_copy_texture(gs_texture_t *destination, gs_texture_t *source)
{
	if (destination->width == source->width && destination->height == source->height &&
	    destination->format == source->format)
		memcpy(destination->pixels, source->pixels, (size_t)get_row_bytes(source) * source->height);
}

/* A draw that scales or converts leaves zeros. */
void obs_source_draw(gs_texture_t *image, int x, int y, uint32_t cx, uint32_t cy, bool flip)
{
	update_shared_pixels(image);
	gs_copy_texture(render_target->texture, image);
	render_target->texture->source = image;
}

gs_stagesurf_t *gs_stagesurface_create(uint32_t width, uint32_t height, enum gs_color_format color_format)
{
	gs_stagesurf_t *surface = allocate_scratch(sizeof(*surface));
	surface->texture = gs_texture_create(width, height, color_format, 1, nullptr, 0);
	return surface;
}

void gs_stagesurface_destroy(gs_stagesurf_t *stagesurf)
{
	if (!stagesurf)
		return;
	gs_texture_destroy(stagesurf->texture);
}

void gs_stage_texture(gs_stagesurf_t *dst, gs_texture_t *src)
{
	gs_copy_texture(dst->texture, src);
	dst->texture->source = src->source;
}

bool gs_stagesurface_map(gs_stagesurf_t *stagesurf, uint8_t **data, uint32_t *linesize)
{
	struct gs_texture *source = stagesurf->texture->source;
	if (!source->is_cleared && was_written_by_vulkan(source)) {
		source->was_cleared_late = true;
		mock.late_clear_count++;
	}
	source->is_cleared = true;
	return gs_texture_map(stagesurf->texture, data, linesize);
}

void gs_stagesurface_unmap(gs_stagesurf_t *stagesurf)
{
}

/* Every effect has one pass. */
bool gs_effect_loop(gs_effect_t *effect, const char *name)
{
	static bool is_looping;
	is_looping = !is_looping;
	return is_looping;
}

/* Render state, which test_interop covers with the real library */

#define STUB(signature, result) \
	signature               \
	{                       \
		return result;  \
	}

STUB(gs_effect_t *obs_get_base_effect(enum obs_base_effect effect), nullptr)
STUB(gs_eparam_t *gs_effect_get_param_by_name(const gs_effect_t *effect, const char *name), nullptr)
STUB(void gs_effect_set_next_sampler(gs_eparam_t *param, gs_samplerstate_t *sampler), )
STUB(gs_samplerstate_t *gs_samplerstate_create(const struct gs_sampler_info *info), allocate_scratch(1))
STUB(void gs_samplerstate_destroy(gs_samplerstate_t *samplerstate), )
STUB(enum gs_cull_mode gs_get_cull_mode(void), GS_NEITHER)
STUB(void gs_set_cull_mode(enum gs_cull_mode mode), )
STUB(bool gs_set_linear_srgb(bool linear_srgb), false)
STUB(void gs_blend_state_push(void), )
STUB(void gs_blend_state_pop(void), )
STUB(void gs_blend_function(enum gs_blend_type src, enum gs_blend_type dest), )
STUB(void gs_enable_blending(bool enable), )
STUB(void gs_ortho(float left, float right, float top, float bottom, float znear, float zfar), )

/* Control */

void mock_start(void)
{
	mock = (struct mock){.handle_memory_types = 1};
	memset(&faults, 0, offsetof(struct faults, submission_count));
	/* A failed test skips its cleanup. */
	memset(textures, 0, sizeof(textures));
	memset(loss_callbacks, 0, sizeof(loss_callbacks));
	graphics_depth = 0;
	create_d3d_device();
	hook_vulkan_device(get_test_device());
}

/* Each texture and query holds a reference to the device, so the last release also detects their leaks. */
void mock_stop(void)
{
	for (int i = 0; i < MAX_OBJECT_COUNT; i++)
		ck_assert(!textures[i].pixels && !loss_callbacks[i].data);
	ck_assert_int_eq(graphics_depth, 0);
	ID3D11DeviceContext_Release(d3d_context);
	ck_assert_uint_eq(ID3D11Device_Release(d3d_device), 0);
}

void mock_reset_device(void)
{
	for (int i = 0; i < MAX_OBJECT_COUNT; i++)
		if (loss_callbacks[i].data)
			loss_callbacks[i].device_loss_release(loss_callbacks[i].data);
	ID3D11DeviceContext_Release(d3d_context);
	ID3D11Device_Release(d3d_device);
	create_d3d_device();
	for (struct gs_texture *texture = textures; texture < textures + MAX_OBJECT_COUNT; texture++) {
		if (texture->resource) {
			texture->target = nullptr;
			memset(texture->pixels, 0, (size_t)get_row_bytes(texture) * texture->height);
			ID3D11Texture2D_Release(texture->resource);
			ck_assert(SUCCEEDED(
				ID3D11Device_CreateTexture2D(d3d_device, &texture->desc, nullptr, &texture->resource)));
		}
	}
	for (int i = 0; i < MAX_OBJECT_COUNT; i++)
		if (loss_callbacks[i].data)
			loss_callbacks[i].device_loss_rebuild(d3d_device, loss_callbacks[i].data);
}

/* The state that the mocks of libobs, Direct3D and Vulkan share. */
#pragma once

#define COBJMACROS
#include <d3d11.h>

#include "mock.h"

struct gs_texture {
	uint8_t *pixels;           /* nullptr if this element of `textures` is free */
	struct gs_texture *source; /* the texture that was last drawn into this one */
	uint32_t width, height;
	enum gs_color_format format;

	/* Shared textures only: */
	D3D11_TEXTURE2D_DESC desc;
	ID3D11Texture2D *resource;
	HANDLE handle;
	const struct ocean_target *target; /* that imported it */
	enum ocean_handle_type type;
	bool is_cleared, was_cleared_late;
};

/* mock_libobs_windows.c */
extern struct gs_texture *newest_shared_texture;
extern int graphics_depth;
uint32_t get_row_bytes(const struct gs_texture *texture);

/* mock_d3d11_windows.c */
extern ID3D11Device *d3d_device;
extern ID3D11DeviceContext *d3d_context;
void create_d3d_device(void);
/* Makes `resource` return mock shared handles. */
void hook_d3d_texture(ID3D11Texture2D *resource);
/* Call this before Windows can reuse the handle's value. */
void assert_nt_handle_closed(void);

/* mock_vulkan_windows.c */
/* Makes `importer` accept the mock shared handles. */
void hook_vulkan_device(struct ocean_device *importer);
bool was_written_by_vulkan(const struct gs_texture *texture);
/* Simulates shared memory by copying Vulkan's image into the texture. */
void update_shared_pixels(struct gs_texture *texture);

/* Mocks what Wine lacks: the parts of libobs that plugin/interop/ calls, shared handles, and a driver that imports
 * them. The Direct3D device, its shared textures and its queries are Wine's own, and Vulkan renders. */
#pragma once

#include "interop/swapchain.h"

enum mock_fault : uint8_t {
	FAULT_NONE,
	FAULT_NO_HANDLE,
	FAULT_INVALID_HANDLE,
	FAULT_OUT_OF_MEMORY, /* only the import fails */
	FAULT_WRONG_MEMORY,  /* the import succeeds, but the texture does not show the image */
	FAULT_NO_STORAGE,    /* only a texture without unordered access can be imported */
};

extern struct mock {
	enum mock_fault faults[2]; /* by enum ocean_handle_type */
	bool is_busy;              /* no query finishes */
	/* What vkGetMemoryWin32HandlePropertiesKHR returns: */
	int32_t handle_query_result;
	uint32_t handle_memory_types;
	/* Direct3D clears a new texture only once a value that was read from it is mapped. */
	int late_clear_count; /* the textures that Vulkan wrote before their clear */
	bool resets_at_next_import;
} mock;

void mock_start(void);
/* Fails the test if any object leaked. */
void mock_stop(void);
/* As libobs does: calls the loss callbacks, and recreates the device and each texture. */
void mock_reset_device(void);

/* Passes each input as the manifest of an implicit Vulkan layer. No instance is created. */
#include "fuzz.h"
#include "gpu/implicit_layers.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static int manifest_fd;

static VkResult skip_instance_creation(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
				       VkInstance *instance)
{
	return VK_SUCCESS;
}

static size_t count_environment_bytes(void)
{
	size_t byte_count = 0;
	for (char **entry = environ; *entry; entry++)
		byte_count += strlen(*entry) + 1;
	return byte_count;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	vkCreateInstance = skip_instance_creation;
	manifest_fd = memfd_create("manifest", 0);
	char path[32];
	snprintf(path, sizeof(path), "/proc/self/fd/%d", manifest_fd);
	return setenv("VK_IMPLICIT_LAYER_PATH", path, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t byte_count)
{
	bool is_written =
		ftruncate(manifest_fd, 0) == 0 && pwrite(manifest_fd, bytes, byte_count, 0) == (ssize_t)byte_count;
	size_t initial_byte_count = count_environment_bytes();
	VkResult result = gpu_create_instance_without_implicit_layers(nullptr, nullptr);
	assert(is_written && result == VK_SUCCESS && count_environment_bytes() == initial_byte_count);
	return 0;
}

#include "shared_device.h"

#include "globals.h"
#include "interop/swapchain.h"
#include "text.h"

#include <pthread.h>
#include <stdatomic.h>

static void log_vulkan_message(void *context, const char *message)
{
	if (globals.vulkan_message_count++ < 50)
		log_message(LOG_INFO, "Vulkan: %s", message);
}

struct shared_device *shared_device_acquire(struct ocean_error *error)
{
	struct ocean_device_desc desc = {.log = log_vulkan_message};
	interop_identify_gpu(&desc);
	pthread_mutex_lock(&globals.device_mutex);
	if (!globals.current_device || ocean_device_is_lost(globals.current_device->device)) {
		struct ocean_device *device = ocean_device_create(&desc, error);
		globals.current_device =
			device ? bmemdup(&(struct shared_device){device}, sizeof(*globals.current_device)) : nullptr;
	}
	struct shared_device *shared = globals.current_device;
	if (shared)
		shared->user_count++;
	pthread_mutex_unlock(&globals.device_mutex);
	return shared;
}

void shared_device_release(struct shared_device *shared)
{
	if (!shared)
		return;
	pthread_mutex_lock(&globals.device_mutex);
	if (--shared->user_count == 0) {
		globals.current_device = globals.current_device == shared ? nullptr : globals.current_device;
		ocean_device_destroy(shared->device);
		bfree(shared);
	}
	pthread_mutex_unlock(&globals.device_mutex);
}

#include "hang.h"

static pthread_mutex_t hang_mutex = PTHREAD_MUTEX_INITIALIZER;
static struct ocean_device *hung_devices;

void gpu_retain_submission(struct ocean_device *device, struct gpu_submission *submission)
{
	pthread_mutex_lock(&hang_mutex);
	submission->next = device->hang.submissions;
	device->hang.submissions = submission;
	pthread_mutex_unlock(&hang_mutex);
}

void gpu_retain_pool_if_hung(struct gpu_pool *pool)
{
	if (!pool->device || !pool->device->is_lost)
		return;
	struct gpu_hang *hang = &pool->device->hang;
	pthread_mutex_lock(&hang_mutex);
	for (struct gpu_buffer *buffer; hang->submissions && (buffer = pool->buffers); hang->buffers = buffer) {
		pool->buffers = buffer->next;
		buffer->next = hang->buffers;
	}
	for (struct gpu_image *image; hang->submissions && (image = pool->images); hang->images = image) {
		pool->images = image->next;
		image->next = hang->images;
	}
	pthread_mutex_unlock(&hang_mutex);
}

void gpu_retain_device(struct ocean_device *device)
{
	pthread_mutex_lock(&hang_mutex);
	device->hang.next = hung_devices;
	hung_devices = device;
	pthread_mutex_unlock(&hang_mutex);
}

struct ocean_device *gpu_take_retained_devices(void)
{
	pthread_mutex_lock(&hang_mutex);
	struct ocean_device *devices = hung_devices;
	hung_devices = nullptr;
	pthread_mutex_unlock(&hang_mutex);
	return devices;
}

int gpu_count_retained_devices(void)
{
	int count = 0;
	pthread_mutex_lock(&hang_mutex);
	for (const struct ocean_device *device = hung_devices; device; device = device->hang.next)
		count++;
	pthread_mutex_unlock(&hang_mutex);
	return count;
}

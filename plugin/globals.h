/* All of the module's state that belongs to no one source. Each group is private to the file that it names. */
#pragma once

#include <obs.h>
#include <ocean.h>
#include <pthread.h>
#include <stdatomic.h>
#include <util/task.h>
#include <util/text-lookup.h>

struct plugin_globals {
	/* config.c. A copy, since a source whose reference has leaked outlives libobs's record of the module. */
	char config_directory[4096];

	/* tasks.c */
	os_task_queue_t *task_queue;

	/* settings/write_marks.c */
	bool has_write_marks;

	/* settings/names.c */
	lookup_t *english_text;

	/* settings/presets.c: the files that the last presets_list found */
	pthread_mutex_t preset_cache_mutex;
	struct preset_file_list {
		struct preset_file *files;
		size_t count;
	} preset_cache;

	/* render/shared_device.c */
	pthread_mutex_t device_mutex;
	struct shared_device *current_device;
	atomic_int vulkan_message_count;

	/* render/renderer.c */
	atomic_int ocean_count;

	/* render/controller.c */
	pthread_mutex_t governor_mutex;
	struct ocean_governor governor;

	/* render/worker.c. Hidden sources render one at a time, so a large collection does not take all its memory at
	 * once. */
	pthread_mutex_t background_render_mutex;

	/* ui/hotkeys.c: those that act on Program */
	obs_hotkey_id program_hotkey_ids[32];
	size_t program_hotkey_count;

	/* ui/trigger_requests.c. A trigger goes to all of its targets or to none. */
	pthread_mutex_t trigger_mutex;
	uint64_t last_trigger_id;

	/* ui/remote.c */
	proc_handler_t *websocket_procedures;
	_Atomic(void *) vendor;
};

extern struct plugin_globals globals;

#include "globals.h"

struct plugin_globals globals = {
	.preset_cache_mutex = PTHREAD_MUTEX_INITIALIZER,
	.trigger_mutex = PTHREAD_MUTEX_INITIALIZER,
	.device_mutex = PTHREAD_MUTEX_INITIALIZER,
	.governor_mutex = PTHREAD_MUTEX_INITIALIZER,
	.governor = OCEAN_GOVERNOR_INITIALIZER,
	.background_render_mutex = PTHREAD_MUTEX_INITIALIZER,
};

#include "billboards/references.h"
#include "config.h"
#include "render/controller.h"
#include "settings/names.h"
#include "settings/presets.h"
#include "settings/write_marks.h"
#include "source_info.h"
#include "tasks.h"
#include "text.h"
#include "ui/hotkeys.h"
#include "ui/remote.h"

OBS_DECLARE_MODULE()
OBS_MODULE_USE_DEFAULT_LOCALE("spectral-ocean", "en-US")

MODULE_EXPORT const char *obs_module_description(void)
{
	return "A live ocean";
}

/* Vulkan is first used when a source is created, so the module loads on any machine. */
bool obs_module_load(void)
{
	/* OBS 33 loads the copy in its own directory, and then the one for older versions. */
	if (obs_get_source_output_flags(SOURCE_ID)) {
		log_message(LOG_INFO, "already loaded; ignoring %s", obs_get_module_binary_path(obs_current_module()));
		return false;
	}
	config_find_directory();
	names_load_english();
	if (!write_marks_probe())
		log_message(LOG_WARNING, "this libobs hides which settings were sent, so a key that equals its current "
					 "value loses to a preset in the same update");
	tasks_start_thread();
	hotkeys_register_for_program();
	references_connect_signals();
	obs_register_source(&ocean_source_info);
	log_message(LOG_INFO, "version %s", ocean_version());
	return true;
}

void obs_module_post_load(void)
{
	remote_register_vendor();
}

void obs_module_unload(void)
{
	hotkeys_unregister_for_program();
	references_disconnect_signals();
	tasks_stop_thread();
	remote_clear_vendor();
	controller_reset_governor();
	presets_free_cache();
	names_free_english();
}

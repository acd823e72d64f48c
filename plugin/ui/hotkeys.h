/* Hotkeys: each source's own, and one set that acts on the oceans on Program. */
#pragma once

#include <obs.h>

void hotkeys_register_for_source(obs_source_t *handle);
/* While the module loads and unloads. */
void hotkeys_register_for_program(void);
void hotkeys_unregister_for_program(void);

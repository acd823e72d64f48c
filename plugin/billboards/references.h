/* Keeps the names in the `billboards` setting valid when a source is renamed or a file has moved. */
#pragma once

#include "plugin.h"

/* While the module loads and unloads. */
void references_connect_signals(void);
void references_disconnect_signals(void);

/* The source's missing_files callback. */
obs_missing_files_t *references_list_missing_files(void *source);

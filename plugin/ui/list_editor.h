/* What the dialog's editors of the playlist, the triggers and the billboards share. */
#pragma once

#include "source.h"

/* For an editor's own control. It also reserves the item's memory, as data_prepare does for strings. */
void set_default_number(obs_data_t *data, const char *key, double value);
/* Records the result of an action on the setting `list_key`, for add_list_error_note. */
void report_list_result(struct source *source, const char *list_key, bool ok, const struct ocean_error *error);
void add_list_error_note(obs_properties_t *group, struct source *source, const char *list_key, const char *name);

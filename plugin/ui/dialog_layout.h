/* Which of the dialog's controls apply to a set of settings. */
#pragma once

#include "plugin.h"

bool is_param_applicable(const struct ocean_param *param, const struct ocean_settings *settings);
bool is_param_replaced_by_playlist(const struct ocean_param *param, const struct ocean_settings *settings);

/* Each changes whenever that part of the dialog would. */
struct dialog_hashes {
	uint32_t layout, notes;
};

struct dialog_hashes get_dialog_hashes(const struct ocean_settings *settings);

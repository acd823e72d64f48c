/* Changes single items of the `billboards` setting. */
#pragma once

#include "base/error.h"

/* Each billboard of `partial` sets the fields that it has in the one with the same content, or else is appended. It
 * stops at the first that does not fit. */
void merge_billboards(struct ocean_settings *settings, const struct ocean_settings *partial);
/* Whether all of them fit. */
[[nodiscard]] bool check_billboard_merge(const struct ocean_settings *settings, const struct ocean_settings *partial,
					 struct ocean_error *error);
/* Makes the relative paths of images start from the directory of the file at `settings_path`. */
[[nodiscard]] bool rebase_billboard_images(struct ocean_settings *settings, const char *settings_path,
					   struct ocean_error *error);

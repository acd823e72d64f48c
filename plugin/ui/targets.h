/* The oceans that a request goes to. Free each list with source_list_free. */
#pragma once

#include "source.h"

/* Whether `candidate` is the public `source`, or one of Studio Mode's private copies of it. */
bool is_copy_of(const struct source *candidate, const struct source *source);
/* Those on Program, and the origins of Studio Mode's private copies there, which are the ones that OBS saves. */
[[nodiscard]] struct source_list find_program_targets(void);
/* The ocean named `name`; without a name, `default_target`; without that, those on Program. `includes_copies` adds
 * Studio Mode's private copies. Fails if there is none. */
[[nodiscard]] bool find_targets(const char *name, struct source *default_target, bool includes_copies,
				struct source_list *targets, struct ocean_error *error);

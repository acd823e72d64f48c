#include "targets.h"

#include "text.h"

/* A private copy shares its origin's timeline. */
bool is_copy_of(const struct source *candidate, const struct source *source)
{
	return candidate->timeline == source->timeline && !obs_obj_is_private(source->handle);
}

struct source_list find_program_targets(void)
{
	struct source_list all = list_ocean_sources(), targets = {};
	for (size_t i = 0; i < all.count; i++) {
		bool is_on_program = false;
		for (size_t j = 0; j < all.count; j++)
			is_on_program |= (j == i || is_copy_of(all.items[j], all.items[i])) &&
					 obs_source_active(all.items[j]->handle);
		if (is_on_program)
			source_list_append(&targets, all.items[i]);
	}
	source_list_free(&all);
	return targets;
}

bool find_targets(const char *name, struct source *default_target, bool includes_copies, struct source_list *targets,
		  struct ocean_error *error)
{
	if (!name && !default_target) {
		*targets = find_program_targets();
		return targets->count > 0 ||
		       set_input_error(error, "inputName: none given, and no ocean is on Program");
	}
	*targets = (struct source_list){};
	obs_source_t *handle = name ? obs_get_source_by_name(name) : nullptr;
	struct source *source = name ? get_ocean_source(handle) : default_target;
	if (source)
		source_list_append(targets, source);
	struct source_list all = source && includes_copies ? list_ocean_sources() : (struct source_list){};
	for (size_t i = 0; i < all.count; i++)
		if (all.items[i] != source && is_copy_of(all.items[i], source))
			source_list_append(targets, all.items[i]);
	source_list_free(&all);
	obs_source_release(handle);
	return targets->count > 0 ||
	       set_input_error(error, "inputName: there is no ocean named \"%.200s\"", name ? name : "");
}

#include "platform.h"

#include <dlfcn.h>
#include <link.h>
#include <locale.h>
#include <unistd.h>

FILE *platform_open_file(const char *path, const char *mode)
{
	return fopen(path, mode);
}

bool platform_file_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

bool platform_rename_file(const char *old_path, const char *new_path)
{
	return rename(old_path, new_path) == 0;
}

void platform_remove_file(const char *path)
{
	remove(path);
}

long platform_get_process_id(void)
{
	return (long)getpid();
}

double platform_parse_number(const char *text, char **end)
{
	*end = (char *)text;
	locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
	if (!c_locale)
		return NAN;
	double value = strtod_l(text, end, c_locale);
	freelocale(c_locale);
	return value;
}

struct library_search {
	size_t target_index, visited_count;
	char path[4096];
};

static int visit_library(struct dl_phdr_info *library, size_t size, void *context)
{
	struct library_search *search = context;
	snprintf(search->path, sizeof(search->path), "%s", library->dlpi_name);
	return search->visited_count++ == search->target_index;
}

size_t platform_count_libraries(void)
{
	struct library_search search = {SIZE_MAX};
	dl_iterate_phdr(visit_library, &search);
	return search.visited_count;
}

/* One iteration per library, since dlopen must not be called from a dl_iterate_phdr callback. */
void platform_pin_libraries(size_t first_index)
{
	for (struct library_search search = {first_index}; dl_iterate_phdr(visit_library, &search);
	     search = (struct library_search){search.visited_count})
		dlopen(search.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

#include "config.h"

#include "globals.h"
#include "plugin.h"

#include <util/dstr.h>

void config_find_directory(void)
{
	/* Without a directory for modules, libobs returns a path that starts at the module's name. */
	char *path = obs_module_config_path("");
	snprintf(globals.config_directory, sizeof(globals.config_directory), "%s",
		 path && strcmp(path, "spectral-ocean/") != 0 ? path : "");
	bfree(path);
}

char *get_config_path(const char *relative_path)
{
	struct dstr path = {};
	if (*globals.config_directory)
		dstr_printf(&path, "%s%s", globals.config_directory, relative_path);
	return path.array;
}

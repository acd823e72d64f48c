/* Passes each input as the CLI's output path. */
#include "cli/frame_path.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t byte_count)
{
	char *path = strndup((const char *)bytes, byte_count), first[128], second[128];
	if (format_frame_path(first, sizeof(first), path, 0) && format_frame_path(second, sizeof(second), path, 10)) {
		assert(has_frame_pattern(path) ? strcmp(first, second) != 0 : strcmp(first, path) == 0);
		/* Every frame goes to the directory that the path names. */
		const char *slash = strrchr(path, '/');
		assert(!slash || strncmp(first, path, (size_t)(slash + 1 - path)) == 0);
	}
	free(path);
	return 0;
}

#include "replace.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Not realpath, which fails on a link whose target does not exist yet. */
bool platform_resolve_links(const char *path, char *target_path, size_t capacity)
{
	constexpr int max_link_count = 40;
	char link[PATH_MAX];
	size_t directory_length = 0;
	for (int link_count = 0; link_count < max_link_count; link_count++) {
		if (directory_length + strlen(path) >= capacity) {
			errno = ENAMETOOLONG;
			return false;
		}
		memcpy(target_path + directory_length, path, strlen(path) + 1);
		ssize_t length = readlink(target_path, link, sizeof(link) - 1);
		if (length < 0)
			return true;
		link[length] = '\0';
		path = link;
		const char *slash = strrchr(target_path, '/');
		directory_length = slash && link[0] != '/' ? (size_t)(slash + 1 - target_path) : 0;
	}
	errno = ELOOP;
	return false;
}

FILE *platform_create_replacement(const char *path, const char *target_path)
{
	struct stat target;
	bool has_target = stat(target_path, &target) == 0;
	/* A rename would replace a read-only file, a device or a pipe. */
	if (has_target && !S_ISREG(target.st_mode)) {
		errno = S_ISDIR(target.st_mode) ? EISDIR : ENOTSUP;
		return nullptr;
	}
	if (has_target && access(target_path, W_OK) != 0)
		return nullptr;
	FILE *file = fopen(path, "wbe");
	if (file && has_target)
		fchmod(fileno(file), target.st_mode & ACCESSPERMS);
	return file;
}

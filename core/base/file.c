#include "file.h"

#include "platform.h"
#include "replace.h"

#include <errno.h>
#include <stdatomic.h>

static bool set_write_error(const char *path, struct ocean_error *error)
{
	bool is_invalid_path =
		errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG || errno == ELOOP;
	return set_error(error, is_invalid_path ? OCEAN_BAD_INPUT : OCEAN_MACHINE_FAILED, "cannot write %s: %s", path,
			 strerror(errno));
}

bool atomic_file_open(struct atomic_file *atomic_file, const char *path, struct ocean_error *error)
{
	static atomic_uint sequence_number;
	atomic_file->path = path;
	if (!platform_resolve_links(path, atomic_file->target_path, sizeof(atomic_file->target_path)))
		return set_write_error(path, error);
	snprintf(atomic_file->temporary_path, sizeof(atomic_file->temporary_path), "%s.%ld-%u.part",
		 atomic_file->target_path, platform_get_process_id(), sequence_number++);
	atomic_file->file = platform_create_replacement(atomic_file->temporary_path, atomic_file->target_path);
	return atomic_file->file || set_write_error(path, error);
}

bool atomic_file_close(struct atomic_file *atomic_file, bool is_complete, struct ocean_error *error)
{
	is_complete &= !ferror(atomic_file->file);
	if (fclose(atomic_file->file) == 0 && is_complete &&
	    platform_rename_file(atomic_file->temporary_path, atomic_file->target_path))
		return true;
	set_write_error(atomic_file->path, error);
	platform_remove_file(atomic_file->temporary_path);
	return false;
}

void *read_whole_file(FILE *file, int max_mib, size_t *size_bytes, struct ocean_error *error)
{
	size_t max_bytes = (size_t)max_mib << 20;
	char *bytes = allocate_zeroed(max_bytes + 1, error);
	if (!bytes)
		return nullptr;
	*size_bytes = fread(bytes, 1, max_bytes + 1, file);
	if (ferror(file))
		set_error(error, OCEAN_BAD_INPUT, "%s", strerror(errno));
	else if (*size_bytes > max_bytes)
		set_error(error, OCEAN_BAD_INPUT, "larger than the limit of %d MiB", max_mib);
	else
		return bytes;
	free(bytes);
	return nullptr;
}

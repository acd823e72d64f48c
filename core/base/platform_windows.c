/* The C runtime interprets narrow paths in the system code page, so every path is converted to UTF-16. */
#include "platform.h"

#include <errno.h>
#include <io.h>
#include <locale.h>
#include <windows.h>

static constexpr int max_utf16_length = 4096;

[[nodiscard]] static bool convert_to_utf16(const char *text, wchar_t wide[max_utf16_length])
{
	if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, max_utf16_length))
		return true;
	errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : ENOENT;
	return false;
}

FILE *platform_open_file(const char *path, const char *mode)
{
	wchar_t wide_path[max_utf16_length], wide_mode[max_utf16_length];
	return convert_to_utf16(path, wide_path) && convert_to_utf16(mode, wide_mode) ? _wfopen(wide_path, wide_mode)
										      : nullptr;
}

bool platform_file_exists(const char *path)
{
	wchar_t wide[max_utf16_length];
	return convert_to_utf16(path, wide) && _waccess(wide, F_OK) == 0;
}

/* Not _wrename, which fails if new_path exists. */
bool platform_rename_file(const char *old_path, const char *new_path)
{
	wchar_t wide_old_path[max_utf16_length], wide_new_path[max_utf16_length];
	if (!convert_to_utf16(old_path, wide_old_path) || !convert_to_utf16(new_path, wide_new_path))
		return false;
	if (MoveFileExW(wide_old_path, wide_new_path, MOVEFILE_REPLACE_EXISTING))
		return true;
	DWORD error_code = GetLastError();
	errno = error_code == ERROR_FILE_NOT_FOUND || error_code == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
	return false;
}

void platform_remove_file(const char *path)
{
	wchar_t wide[max_utf16_length];
	if (convert_to_utf16(path, wide))
		_wremove(wide);
}

long platform_get_process_id(void)
{
	return (long)GetCurrentProcessId();
}

double platform_parse_number(const char *text, char **end)
{
	*end = (char *)text;
	_locale_t c_locale = _create_locale(LC_ALL, "C");
	if (!c_locale)
		return NAN;
	double value = _strtod_l(text, end, c_locale);
	_free_locale(c_locale);
	return value;
}

/* Unloading a driver is known to be unsafe only on Linux. */
size_t platform_count_libraries(void)
{
	return 0;
}

void platform_pin_libraries(size_t first_index)
{
}

#include "entry_point.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

int wmain(int argc, wchar_t **wide_argv);

int wmain(int argc, wchar_t **wide_argv)
{
	/* A command line has at most 32767 UTF-16 code units. Each needs up to 3 bytes, and each argument at least 2
	 * units. */
	static char utf8_buffer[3 * 32768], *argv[32768 / 2 + 1];
	int used_bytes = 0;
	for (int i = 0; i < argc; i++) {
		argv[i] = utf8_buffer + used_bytes;
		used_bytes += WideCharToMultiByte(CP_UTF8, 0, wide_argv[i], -1, argv[i],
						  (int)sizeof(utf8_buffer) - used_bytes, nullptr, nullptr);
	}
	_setmode(_fileno(stdout), _O_BINARY);

	/* The console outlives the process, so its code page is restored. */
	UINT original_code_page = GetConsoleOutputCP();
	SetConsoleOutputCP(CP_UTF8);
	int status = run_program(argc, argv);
	fflush(nullptr);
	SetConsoleOutputCP(original_code_page);
	return status;
}

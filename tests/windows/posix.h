/* POSIX functions that the suites use and mingw lacks. */
#pragma once

#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define setenv(name, value, overwrite) _putenv_s(name, value)
/* Windows has its locales built in, under other names. */
#define system(command) (strstr(command, "localedef") ? 0 : system(command))
#define setlocale(category, name) setlocale(category, strcmp(name, "de") == 0 ? "German" : (name))

/* The generator that POSIX specifies, so that the suites get the same random numbers as on Linux. */
static inline double erand48(unsigned short state[3])
{
	uint64_t value = state[0] | (uint64_t)state[1] << 16 | (uint64_t)state[2] << 32;
	value = (0x5DEECE66D * value + 11) % (UINT64_C(1) << 48);
	for (int i = 0; i < 3; i++)
		state[i] = (unsigned short)(value >> 16 * i);
	return (double)value * 0x1p-48;
}

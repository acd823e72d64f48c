#include "error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool set_error(struct ocean_error *error, enum ocean_status status, const char *format, ...)
{
	if (!error)
		return false;
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error->message, sizeof(error->message), format, arguments);
	va_end(arguments);
	error->status = status;
	error->is_out_of_memory = false;
	return false;
}

bool append_error(struct ocean_error *error, const char *format, ...)
{
	if (!error)
		return false;
	size_t length = strlen(error->message);
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error->message + length, sizeof(error->message) - length, format, arguments);
	va_end(arguments);
	return false;
}

bool set_out_of_memory_error(struct ocean_error *error)
{
	return copy_error(error, &(struct ocean_error){OCEAN_MACHINE_FAILED, "out of memory", true});
}

bool copy_error(struct ocean_error *error, const struct ocean_error *cause)
{
	if (error)
		*error = *cause;
	return false;
}

void *allocate_zeroed(size_t size_bytes, struct ocean_error *error)
{
	void *memory = calloc(1, size_bytes);
	if (!memory)
		set_out_of_memory_error(error);
	return memory;
}

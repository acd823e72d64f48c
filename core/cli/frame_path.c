#include "frame_path.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first %d or %0Nd in a path's last component. A %d followed by a letter, as in 100%done, is literal text.
 * The path is never used as a format string. */
struct frame_pattern {
	const char *start, *end;
	int digit_count;
};

static struct frame_pattern find_frame_pattern(const char *path)
{
	for (const char *percent_sign = strchr(path, '%'); percent_sign; percent_sign = strchr(percent_sign + 1, '%')) {
		size_t length = strspn(percent_sign + 1, "0123456789");
		const char *end = percent_sign + length + 2;
		if (length <= 2 && end[-1] == 'd' && !strpbrk(end, "/\\") &&
		    (percent_sign[1] == '0' || !isalpha((unsigned char)*end)))
			return (struct frame_pattern){percent_sign, end, (int)strtol(percent_sign + 1, nullptr, 10)};
	}
	return (struct frame_pattern){};
}

bool has_frame_pattern(const char *path)
{
	return find_frame_pattern(path).start;
}

bool format_frame_path(char *frame_path, size_t capacity, const char *path, long frame_index)
{
	struct frame_pattern pattern = find_frame_pattern(path);
	int length = pattern.start ? snprintf(frame_path, capacity, "%.*s%0*ld%s", (int)(pattern.start - path), path,
					      pattern.digit_count, frame_index, pattern.end)
				   : snprintf(frame_path, capacity, "%s", path);
	return (size_t)length < capacity;
}

#include "text.h"

#include <math.h>
#include <util/dstr.h>

char *format_localized_array(const char *locale_key, const char *const arguments[4])
{
	struct dstr text = {};
	for (const char *character = obs_module_text(locale_key); *character; character++) {
		if (*character == '%' && character[1] >= '1' && character[1] <= '4')
			dstr_cat(&text, arguments[*++character - '1']);
		else
			dstr_cat_ch(&text, *character);
	}
	return text.array ? text.array : bstrdup("");
}

const char *get_display_name(const char *prefix, const char *name)
{
	char key[256];
	const char *text = name;
	snprintf(key, sizeof(key), "%s.%s", prefix, name);
	obs_module_get_string(key, &text);
	return text;
}

bool set_localized_error(struct ocean_error *error, const char *locale_key, const char *argument)
{
	char *message = format_localized_text(locale_key, argument);
	*error = (struct ocean_error){.status = OCEAN_BAD_INPUT};
	snprintf(error->message, sizeof(error->message), "%s", message);
	bfree(message);
	return false;
}

bool set_input_error(struct ocean_error *error, const char *format, ...)
{
	*error = (struct ocean_error){.status = OCEAN_BAD_INPUT};
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error->message, sizeof(error->message), format, arguments);
	va_end(arguments);
	return false;
}

void sanitize_text(char *text)
{
	for (unsigned char *byte = (unsigned char *)text; *byte;) {
		int expected_length = *byte < 0x80 ? 1 : __builtin_clz(~((unsigned)*byte << 24)), length = 1;
		while (length < expected_length && (byte[length] & 0xc0) == 0x80)
			length++;
		if (*byte < ' ')
			*byte = ' ';
		else if (*byte >= 0x80 && (length != expected_length || length == 1 || length > 4))
			memset(byte, '?', (size_t)length);
		byte += length;
	}
}

void set_sanitized_string(obs_data_t *data, const char *key, const char *text)
{
	char copy[1024];
	snprintf(copy, sizeof(copy), "%s", text);
	sanitize_text(copy);
	obs_data_set_string(data, key, copy);
}

void log_message(int level, const char *format, ...)
{
	char line[2048];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(line, sizeof(line), format, arguments);
	va_end(arguments);
	sanitize_text(line);
	blog(level, "[spectral-ocean] %s", line);
}

bool log_limiter_take(struct log_limiter *limiter)
{
	constexpr double burst_count = 10;
	constexpr double refill_period_s = 300;
	double now_s = get_monotonic_time_s();
	limiter->used_count = fmax(limiter->used_count - (now_s - limiter->updated_s) / refill_period_s, 0);
	limiter->updated_s = now_s;
	bool is_allowed = limiter->used_count <= burst_count - 1;
	limiter->used_count += is_allowed;
	return is_allowed;
}

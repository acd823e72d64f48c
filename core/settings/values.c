/* Validates setting values, and parses them from text. */
#include "settings.h"

#include "base/platform.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool append_allowed_values(struct ocean_error *error, const struct ocean_param *param)
{
	if (param->type >= OCEAN_PARAM_TEXT)
		return append_error(error, "; use %s",
				    param->type == OCEAN_PARAM_TEXT ? "text" : "an array of objects");
	if (param->type == OCEAN_PARAM_SWITCH)
		return append_error(error, "; use true or false");
	if (param->type != OCEAN_PARAM_CHOICE)
		return append_error(error, "; use %s from %.10g to %.10g%s%s",
				    param->type == OCEAN_PARAM_INTEGER ? "an integer" : "a number", param->min,
				    param->max, *param->unit ? " " : "", param->unit);
	for (const char *const *name = param->names; *name; name++)
		append_error(error, "%s%s", name == param->names ? "; use one of: " : ", ", *name);
	return false;
}

[[nodiscard]] static bool validate_param_pointer(const struct ocean_param *param, struct ocean_error *error)
{
	if (!param)
		set_error(error, OCEAN_BAD_INPUT,
			  "param is nullptr, which ocean_param_find returns for an unknown key");
	return param;
}

bool ocean_param_check(const struct ocean_param *param, double value, struct ocean_error *error)
{
	if (!validate_param_pointer(param, error))
		return false;
	if (param == PARAM(loop_s) && value > 0 && value < 1)
		return set_error(error, OCEAN_BAD_INPUT, "loop_s: %.10g is not allowed; use 0, or 1 s or more", value);
	if (param->type < OCEAN_PARAM_TEXT && value >= param->min && value <= param->max &&
	    (param->type == OCEAN_PARAM_NUMBER || value == floor(value)))
		return true;
	set_error(error, OCEAN_BAD_INPUT, "%s: %.10g is not allowed", param->key, value);
	return append_allowed_values(error, param);
}

static const char whitespace[] = " \t\r\n";

static bool is_blank(const char *text)
{
	return text[strspn(text, whitespace)] == '\0';
}

static double parse_number(const char *text)
{
	char *end;
	double value = platform_parse_number(text, &end);
	return end != text && is_blank(end) ? value : NAN;
}

static double parse_name(const char *const *names, const char *text)
{
	text += strspn(text, whitespace);
	size_t length = strcspn(text, whitespace);
	for (int i = 0; names[i] && is_blank(text + length); i++)
		if (strlen(names[i]) == length && strncasecmp(names[i], text, length) == 0)
			return i;
	return NAN;
}

bool ocean_param_parse(const struct ocean_param *param, const char *text, double *value, struct ocean_error *error)
{
	static const char *const switch_names[] = {"false", "true", nullptr};
	if (!validate_param_pointer(param, error))
		return false;
	*value = param->type == OCEAN_PARAM_CHOICE ? parse_name(param->names, text) : parse_number(text);
	if (isnan(*value) && param->type == OCEAN_PARAM_SWITCH)
		*value = parse_name(switch_names, text);
	if (!isnan(*value))
		return ocean_param_check(param, *value, error);
	set_error(error, OCEAN_BAD_INPUT, "%s: \"%.80s\" is not allowed", param->key, text);
	return append_allowed_values(error, param);
}

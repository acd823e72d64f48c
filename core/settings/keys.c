/* Case-insensitive key lookup, and suggestions for misspelt keys. */
#include "settings.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

static constexpr size_t max_key_length = 48;

const struct ocean_param *param_find_ignoring_case(const char *key)
{
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		if (strcasecmp(param->key, key) == 0)
			break;
	return param;
}

/* Levenshtein distance. A missing suffix costs only 0.05 per character, since users often omit the unit. */
static double compute_edit_distance(const char *input, const char *key)
{
	size_t length = strlen(key);
	double row[max_key_length + 1];
	for (size_t j = 0; j <= length; j++)
		row[j] = (double)j;
	for (size_t i = 0; input[i] && i < max_key_length; i++) {
		double diagonal = row[0]++;
		for (size_t j = 1; j <= length; j++) {
			double substitution_cost = diagonal + (tolower((unsigned char)input[i]) != key[j - 1]);
			diagonal = row[j];
			row[j] = fmin(substitution_cost, 1 + fmin(row[j], row[j - 1]));
		}
	}
	double min_distance = INFINITY;
	for (size_t j = 0; j <= length; j++)
		min_distance = fmin(min_distance, row[j] + 0.05 * (double)(length - j));
	return min_distance;
}

const struct ocean_param *ocean_param_suggest(const char *key)
{
	const struct ocean_param *param, *nearest = nullptr;
	double min_distance = 0.8 + 0.25 * (double)strnlen(key, max_key_length);
	for (size_t i = 0; (param = ocean_param_at(i)); i++) {
		double distance = compute_edit_distance(key, param->key);
		nearest = distance < min_distance ? param : nearest;
		min_distance = fmin(min_distance, distance);
	}
	return nearest;
}

bool ocean_key_check(const char *key, struct ocean_error *error)
{
	/* The plugin's own keys, and those that OBS's Undo adds. */
	if (ocean_param_find(key) || strcmp(key, "format") == 0 || strncmp(key, "obs_", 4) == 0 ||
	    strncmp(key, "undo_", 5) == 0)
		return true;
	/* The search is slow, and only the message needs it. */
	const struct ocean_param *nearest = error ? ocean_param_suggest(key) : nullptr;
	set_error(error, OCEAN_BAD_INPUT, "unknown key \"%.80s\"; ", key);
	return nearest ? append_error(error, "did you mean %s?", nearest->key)
		       : append_error(error, "`spectral-ocean params` lists the keys");
}

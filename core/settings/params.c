#include "settings.h"

#include <math.h>
#include <string.h>

/* CMake generates these from data/, as ENTRY(name, json). */
#define ENTRY(name, json) name,
static const char *const preset_names[] = {
#include "presets.def"
	nullptr};
static const char *const camera_names[] = {
#include "cameras.def"
	nullptr};
static const char *const floor_names[] = {
#include "floors.def"
	"custom", nullptr};
#undef ENTRY

#define ENTRY(name, json) json,
/* The last entry is `custom`, which only labels a user-defined recipe. */
static const char *const floor_json[] = {
#include "floors.def"
	nullptr};
static const char *const preset_json[] = {
#include "presets.def"
};
static const char *const camera_json[] = {
#include "cameras.def"
};
#undef ENTRY

static const char *const quality_names[] = {"high", "medium", "low", "auto", nullptr};
static const char *const day_mode_names[] = {"manual", "still", "cycle", "clock", nullptr};
static const char *const weather_mode_names[] = {"fixed", "dynamic", nullptr};
static const char *const countdown_names[] = {"none", "sunrise", "sunset", nullptr};
static const char *const shore_names[] = {"none", "beach", "rocky", nullptr};
static const char *const motion_names[] = {"fixed", "float", "drift", "orbit", nullptr};
static const char *const water_names[] = {"clear-ocean", "tropical", "temperate", "cold-sea", "green-coastal", nullptr};
static const char *const view_names[] = {
#define VIEW(number, id, name, ...) name,
#include "settings/views.def"
#undef VIEW
	nullptr};

#define ROW(key, group, effect, type, unit, min, max, step, initial, names, help) \
	{#key, group, unit, help, OCEAN_PARAM_##type, OCEAN_EFFECT_##effect, min, max, step, initial, names},
#define NUMBER(key, group, effect, unit, min, max, step, initial, help) \
	ROW(key, group, effect, NUMBER, unit, min, max, step, initial, nullptr, help)
#define INTEGER(key, group, effect, unit, min, max, step, initial, help) \
	ROW(key, group, effect, INTEGER, unit, min, max, step, initial, nullptr, help)
#define SWITCH(key, group, effect, initial, help) ROW(key, group, effect, SWITCH, "", 0, 1, 1, initial, nullptr, help)
#define CHOICE(key, group, effect, names, initial, help) \
	ROW(key, group, effect, CHOICE, "", 0, COUNT_OF(names) - 2, 1, initial, names, help)

#define TEXT(key, group, effect, parser, help) ROW(key, group, effect, TEXT, "", 0, 0, 0, 0, nullptr, help)
#define LIST(key, group, effect, parser, help) ROW(key, group, effect, LIST, "", 0, 0, 0, 0, nullptr, help)

static const struct ocean_param params[] = {
#include "params.def"
};

static_assert(offsetof(struct ocean_settings, texts) == COUNT_OF(params) * sizeof(double),
	      "ocean_settings must have one double per parameter");
static_assert(COUNT_OF(params) <= OCEAN_MAX_PARAMS, "the parameter count exceeds OCEAN_MAX_PARAMS");

const struct ocean_param *ocean_param_at(size_t index)
{
	return index < COUNT_OF(params) ? &params[index] : nullptr;
}

const struct ocean_param *ocean_param_find(const char *key)
{
	for (size_t i = 0; i < COUNT_OF(params); i++)
		if (*params[i].key == *key && strcmp(params[i].key, key) == 0)
			return &params[i];
	return nullptr;
}

bool ocean_param_is_in_preset(const struct ocean_param *param)
{
	return param && param < PARAM(quality);
}

bool ocean_param_is_in_preset_file(const struct ocean_param *param)
{
	return ocean_param_is_in_preset(param) || param == PARAM(fine_detail) || param == PARAM(defocus) ||
	       param == PARAM(dimming) || param == PARAM(transparent_sky) || param == PARAM(time_scale) ||
	       param == PARAM(latitude_deg) || param == PARAM(longitude_deg);
}

double *settings_get_field(struct ocean_settings *settings, const struct ocean_param *param)
{
	return (double *)settings + (param - params);
}

double ocean_settings_get(const struct ocean_settings *settings, const struct ocean_param *param)
{
	return param ? ((const double *)settings)[param - params] : NAN;
}

bool ocean_settings_differ(const struct ocean_settings *a, const struct ocean_settings *b, enum ocean_effect effect)
{
	for (const struct ocean_param *param = params; param < params + COUNT_OF(params); param++)
		if (param->effect == effect && ocean_settings_get(a, param) != ocean_settings_get(b, param))
			return true;
	return false;
}

const char *settings_get_choice_json(const struct ocean_param *param, size_t index)
{
	return (param->names == preset_names   ? preset_json
		: param->names == camera_names ? camera_json
					       : floor_json)[index];
}

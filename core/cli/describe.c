/* The params, presets and doctor commands. */
#include "cli.h"

#include <jansson.h>

static json_t *serialize_value(const struct ocean_param *param, double value)
{
	switch (param->type) {
	case OCEAN_PARAM_CHOICE:
		return json_string(param->names[(int)value]);
	case OCEAN_PARAM_TEXT:
		return json_string("");
	case OCEAN_PARAM_LIST:
		return json_array();
	case OCEAN_PARAM_SWITCH:
		return json_boolean(value != 0);
	case OCEAN_PARAM_INTEGER:
		return json_integer((json_int_t)value);
	default:
		return json_real(value);
	}
}

static json_t *serialize_param(const struct ocean_param *param)
{
	static const char *const type_names[] = {"number", "integer", "boolean", "choice", "string", "array"};
	json_t *row = json_pack("{ss ss ss ss ss so}", "key", param->key, "type", type_names[param->type], "group",
				param->group, "unit", param->unit, "help", param->help, "default",
				serialize_value(param, param->initial));
	if (param->type == OCEAN_PARAM_CHOICE) {
		json_t *values = json_array();
		for (const char *const *name = param->names; *name; name++)
			json_array_append_new(values, json_string(*name));
		json_object_set_new(row, "values", values);
	} else if (param->type <= OCEAN_PARAM_INTEGER) {
		json_object_set_new(row, "min", serialize_value(param, param->min));
		json_object_set_new(row, "max", serialize_value(param, param->max));
	}
	return row;
}

/* Prints a Markdown table row. docs/settings.md includes the output verbatim. */
static void print_param(const struct ocean_param *param)
{
	printf("| `%s` | ", param->key);
	if (param->type == OCEAN_PARAM_CHOICE) {
		for (const char *const *name = param->names; *name; name++)
			printf("%s%s", name == param->names ? "" : ", ", *name);
		printf(" | %s", param->names[(int)param->initial]);
	} else if (param->type >= OCEAN_PARAM_TEXT) {
		printf("%s | empty", param->type == OCEAN_PARAM_TEXT ? "text" : "a list");
	} else if (param->type == OCEAN_PARAM_SWITCH) {
		printf("true, false | %s", param->initial != 0 ? "true" : "false");
	} else {
		printf("%.10g to %.10g%s%s | %.10g", param->min, param->max, *param->unit ? " " : "", param->unit,
		       param->initial);
	}
	printf(" | %s |\n", param->help);
}

bool run_params(const struct request *request, struct ocean_error *error)
{
	const struct ocean_param *param;
	if (!request->prints_json) {
		puts("| Key | Values | Default | Meaning |\n|---|---|---|---|");
		for (size_t i = 0; (param = ocean_param_at(i)); i++)
			print_param(param);
		return true;
	}
	json_t *rows = json_array();
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		json_array_append_new(rows, serialize_param(param));
	json_dumpf(rows, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
	putchar('\n');
	json_decref(rows);
	return true;
}

bool run_presets(const struct request *request, struct ocean_error *error)
{
	for (const char *const *name = ocean_param_find("preset")->names; *name; name++)
		puts(*name);
	return true;
}

bool run_doctor(const struct request *request, struct ocean_error *error)
{
	printf("Spectral Ocean %s\n", ocean_version());
	struct session session = {};
	bool ok = ocean_settings_read_json(request->settings, "{\"width\": 160, \"height\": 90}", error) &&
		  session_open(&session, request, SESSION_TARGET_READBACK, error);
	if (session.device) {
		const struct ocean_device_info *info = ocean_device_info(session.device);
		printf("GPU:       %s\nDriver:    %s\n", info->name, info->driver);
		printf("Sharing:   %s\n",
		       info->can_export || info->can_import
			       ? "the driver can share frames, so OBS on this GPU should get zero-copy"
			       : "the driver cannot share frames, so OBS will use a CPU copy");
		if (info->is_cpu)
			puts("Warning:   this is a CPU driver, too slow for a live source; install your GPU's Vulkan driver");
	}
	if (ok)
		printf("FFT test:  passed, with a maximum error of %.1e\n", ocean_stats(session.ocean).fft_error);
	ok = ok && ocean_render(session.ocean, session.target, 0, error);
	if (ok)
		puts("Rendering: works");
	session_close(&session);
	return ok;
}

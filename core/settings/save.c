/* Writes preset files. */
#include "base/file.h"
#include "settings.h"

#include <jansson.h>

static json_t *serialize_setting(const struct ocean_settings *settings, const struct ocean_param *param)
{
	double value = ocean_settings_get(settings, param);
	switch (param->type) {
	case OCEAN_PARAM_CHOICE:
		return json_string(param->names[(int)value]);
	case OCEAN_PARAM_TEXT:
		return json_string(ocean_settings_get_text(settings, param));
	case OCEAN_PARAM_LIST:
		return json_loads(ocean_settings_get_text(settings, param), 0, nullptr);
	case OCEAN_PARAM_SWITCH:
		return json_boolean(value != 0);
	case OCEAN_PARAM_INTEGER:
		return json_integer((json_int_t)value);
	default:
		return json_real(value);
	}
}

static int write_text(const char *text, size_t size_bytes, void *file)
{
	return fwrite(text, 1, size_bytes, file) == size_bytes ? 0 : -1;
}

bool ocean_settings_write_preset(const struct ocean_settings *settings, const char *path, struct ocean_error *error)
{
	json_t *object = json_pack("{si}", "format", OCEAN_SETTINGS_FORMAT);
	bool ok = true;
	const struct ocean_param *param;
	for (size_t i = 1; ok && (param = ocean_param_at(i)); i++)
		ok = !ocean_param_is_in_preset_file(param) ||
		     json_object_set_new(object, param->key, serialize_setting(settings, param)) == 0 ||
		     set_out_of_memory_error(error);
	struct atomic_file output;
	ok = ok && atomic_file_open(&output, path, error) &&
	     atomic_file_close(&output,
			       json_dump_callback(object, write_text, output.file,
						  JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0 &&
				       fputc('\n', output.file) != EOF,
			       error);
	json_decref(object);
	return ok;
}

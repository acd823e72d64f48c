#include "names.h"

#include "case_fold.h"
#include "globals.h"
#include "text.h"

#include <util/dstr.h>

void names_load_english(void)
{
	globals.english_text = obs_module_load_locale(obs_current_module(), "en-US", "en-US");
}

void names_free_english(void)
{
	text_lookup_destroy(globals.english_text);
	globals.english_text = nullptr;
}

/* For bfree; nullptr if `name` is not UTF-8. */
static wchar_t *normalize_name(const char *name)
{
	struct dstr trimmed = {};
	dstr_copy(&trimmed, name);
	dstr_depad(&trimmed);
	wchar_t *wide = nullptr;
	if (trimmed.len && os_utf8_to_wcs_ptr(trimmed.array, trimmed.len, &wide)) {
		convert_to_upper_case(wide);
	} else {
		bfree(wide);
		wide = nullptr;
	}
	dstr_free(&trimmed);
	return wide;
}

bool names_are_equal(const char *a, const char *b)
{
	wchar_t *normal_a = normalize_name(a), *normal_b = normalize_name(b);
	bool are_equal = normal_a && normal_b && wcscmp(normal_a, normal_b) == 0;
	bfree(normal_a);
	bfree(normal_b);
	return are_equal;
}

const char *find_choice_name(const struct ocean_param *param, const char *text)
{
	double index;
	if (ocean_param_parse(param, text, &index, nullptr))
		return param->names[(int)index];
	for (const char *const *name = param->names; *name && strlen(text) < 256; name++) {
		char key[256];
		const char *english_name = *name;
		snprintf(key, sizeof(key), "%s.%s", param->key, *name);
		text_lookup_getstr(globals.english_text, key, &english_name);
		if (names_are_equal(text, english_name) || names_are_equal(text, get_display_name(param->key, *name)))
			return *name;
	}
	return nullptr;
}

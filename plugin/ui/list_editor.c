#include "list_editor.h"

#include "notes.h"

void set_default_number(obs_data_t *data, const char *key, double value)
{
	obs_data_set_default_double(data, key, value);
	if (obs_data_has_user_value(data, key))
		return;
	obs_data_set_double(data, key, value);
	obs_data_unset_user_value(data, key);
}

/* The next tick rebuilds the dialog, since doing so here would free the control that is calling. */
void report_list_result(struct source *source, const char *list_key, bool ok, const struct ocean_error *error)
{
	struct dialog_state *dialog = &source->dialog;
	pthread_mutex_lock(&dialog->mutex);
	if (!ok || dialog->list_error.status)
		dialog->needs_rebuild = true;
	dialog->list_error = ok ? (struct ocean_error){} : *error;
	dialog->list_error_param = ocean_param_find(list_key);
	pthread_mutex_unlock(&dialog->mutex);
}

void add_list_error_note(obs_properties_t *group, struct source *source, const char *list_key, const char *name)
{
	if (!source)
		return;
	struct dialog_state *dialog = &source->dialog;
	pthread_mutex_lock(&dialog->mutex);
	if (dialog->list_error.status && dialog->list_error_param == ocean_param_find(list_key))
		add_note(group, name, OBS_TEXT_INFO_WARNING, bstrdup(dialog->list_error.message));
	pthread_mutex_unlock(&dialog->mutex);
}

#include "dialog_state.h"

/* A rebuild loses a drag or the caret, so notes wait until the settings have stopped changing. */
static constexpr double debounce_s = 3;
static constexpr double max_debounce_s = 10;

void dialog_state_init(struct dialog_state *dialog)
{
	pthread_mutex_init(&dialog->mutex, nullptr);
}

void dialog_state_free(struct dialog_state *dialog)
{
	bfree(dialog->file_note);
	pthread_mutex_destroy(&dialog->mutex);
}

void dialog_state_record_settings(struct dialog_state *dialog, const struct ocean_settings *settings,
				  bool has_rewritten_values, bool is_interactive)
{
	const struct dialog_hashes hashes = get_dialog_hashes(settings);
	dialog->last_change_s = get_monotonic_time_s();
	/* The time limit is for a bot that never pauses, and must not interrupt a drag. */
	if (!is_interactive)
		dialog->stale_since_s = dialog->last_change_s;
	if (is_interactive || hashes.notes != dialog->hashes.notes)
		dialog->is_stale = true;
	if ((has_rewritten_values && !is_interactive) || hashes.layout != dialog->hashes.layout)
		dialog->needs_rebuild = true;
	dialog->hashes = hashes;
}

bool dialog_state_needs_rebuild(struct dialog_state *dialog, unsigned status_revision, unsigned report_revision)
{
	double now_s = get_monotonic_time_s();
	if (status_revision != dialog->status_revision)
		dialog->is_stale = true;
	if (report_revision != dialog->report_revision)
		dialog->needs_rebuild = true;
	dialog->status_revision = status_revision;
	dialog->report_revision = report_revision;
	if (!dialog->is_stale)
		dialog->stale_since_s = now_s;
	/* OBS crashes if the dialog is rebuilt while one of its file browsers is open. */
	if (dialog->chooser && dialog->chooser_page_count > 0)
		return false;
	bool is_debounced =
		now_s - dialog->last_change_s >= debounce_s || now_s - dialog->stale_since_s >= max_debounce_s;
	if (!atomic_exchange(&dialog->needs_rebuild, false) && !(dialog->is_stale && is_debounced))
		return false;
	dialog->is_stale = false;
	dialog->stale_since_s = now_s;
	return true;
}

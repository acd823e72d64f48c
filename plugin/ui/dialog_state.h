/* What a source's dialog remembers between rebuilds, and when it must be rebuilt. */
#pragma once

#include "dialog_layout.h"
#include "settings/presets.h"

#include <pthread.h>
#include <stdatomic.h>

/* An action on a file that waits for the user's confirmation. */
struct pending_action {
	enum pending_type : uint8_t {
		PENDING_NONE,
		PENDING_SAVE,
		PENDING_IMPORT,
		PENDING_EXPORT,
		PENDING_DELETE
	} type;
	struct preset target; /* for an export, only its path */
	char import_path[4096];
};

struct dialog_state {
	atomic_int open_count;         /* of property lists that exist */
	atomic_int chooser_page_count; /* of those that ask for a path */
	_Atomic(const struct path_chooser *) chooser;
	atomic_bool needs_rebuild;
	atomic_size_t billboard_index; /* the one that the dialog edits */
	_Atomic double last_change_s, stale_since_s;
	atomic_bool is_stale; /* it needs a rebuild that can wait until the settings stop changing */

	pthread_mutex_t mutex; /* guards this group */
	char *file_note;       /* the result of the last action on a file */
	bool is_note_warning, is_note_of_recipe;
	struct pending_action pending;
	struct ocean_error list_error; /* of the last action in a list's editor */
	const struct ocean_param *list_error_param;

	struct dialog_hashes hashes; /* used inside the store's transactions */

	/* The graphics thread's. */
	unsigned status_revision, report_revision;
};

void dialog_state_init(struct dialog_state *dialog);
void dialog_state_free(struct dialog_state *dialog);

void dialog_state_record_settings(struct dialog_state *dialog, const struct ocean_settings *settings,
				  bool has_rewritten_values, bool is_interactive);
/* On every tick. True once for each rebuild that is due. */
bool dialog_state_needs_rebuild(struct dialog_state *dialog, unsigned status_revision, unsigned report_revision);

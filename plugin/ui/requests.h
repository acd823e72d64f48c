/* Requests from scripts and obs-websocket. Each is a JSON object with an optional `inputName`; find_targets says where
 * it goes. After a failure, nothing has changed. */
#pragma once

#include "source.h"

#include <jansson.h>

/* Checks the size, the syntax and the names of the fields. `fields` is nullptr-terminated, and omits inputName. */
[[nodiscard]] json_t *parse_request(const char *text, size_t max_kib, const char *const *fields,
				    struct ocean_error *error);
const char *get_input_name(const json_t *request);

[[nodiscard]] bool request_set_settings(const char *text, struct source *default_target, struct ocean_error *error);

/* What the benchmark's sections in libobs share. */
#pragma once

#include "bench.h"
#include "obs_host.h"

/* Returns once the source has its first frame. */
obs_source_t *create_source(const char *name, const char *preset);
/* Takes over the reference. `new_source` may be nullptr. */
void set_program_source(obs_source_t *new_source);
obs_source_t *get_program_source(void);
const char *get_config_directory(void);

/* These go to the source on Program. The first returns whether the request was accepted, and the second exits if not.
 */
bool call_procedure(const char *name, const char *request);
void send_request(const char *name, const char *request);

struct frame_counters {
	long rendered_count;
	uint32_t lagged_count;
};

void print_interval_header(void);
struct frame_counters begin_interval(void);
/* The budgets apply to each source. */
void report_interval(const char *name, struct frame_counters start, long source_count);
void report_steady_state(const char *name, long source_count);

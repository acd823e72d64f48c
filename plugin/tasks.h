/* The module's background thread, for work that the caller's thread must not wait for or take libobs's locks on. */
#pragma once

#include <obs.h>

/* While the module loads and unloads. */
void tasks_start_thread(void);
void tasks_stop_thread(void);

/* Runs tasks in order. With a `source`, `run` gets a reference to it, or is skipped if it has been destroyed. */
void queue_task(obs_source_t *source, void (*run)(obs_source_t *source, void *context), void *context);

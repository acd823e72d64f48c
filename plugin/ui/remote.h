/* A source's procedures, and the `spectral-ocean` vendor of obs-websocket. */
#pragma once

#include "source.h"

void remote_add_procedures(struct source *source);

/* Without obs-websocket, these do nothing. */
void remote_register_vendor(void);
void remote_clear_vendor(void);
/* From the graphics thread, which stops before any module unloads. */
void remote_emit_status_event(struct source *source);
/* As a signal of the source, and as a vendor event. */
void remote_emit_trigger_notification(struct source *source, const struct ocean_trigger_notification *notification);

/* Defers SIGINT and SIGTERM while files are being written, so that no temporary file remains. */
#pragma once

#include <ocean.h>

void interrupt_install_handler(void);
/* Call these around each write, from any thread. After a signal, neither returns once the last write has ended. */
void interrupt_begin_write(void);
void interrupt_end_write(void);
/* An interrupt cancels the long write of `audio`. nullptr ends that. */
void interrupt_set_audio(struct ocean_audio *audio);

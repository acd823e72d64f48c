#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int pending_signal, write_count;
static struct ocean_audio *_Atomic cancellable_audio;

static void terminate_if_idle(void)
{
	if (pending_signal && write_count == 0) {
		signal(pending_signal, SIG_DFL);
		raise(pending_signal);
	}
}

static void handle_signal(int signal_number)
{
	pending_signal = signal_number;
	if (cancellable_audio)
		ocean_audio_cancel(cancellable_audio); /* NOLINT(bugprone-signal-handler): it sets an atomic flag */
	terminate_if_idle(); /* NOLINT(bugprone-signal-handler): raise is async-signal-safe in POSIX */
}

void interrupt_install_handler(void)
{
	static const int signal_numbers[] = {SIGINT, SIGTERM,
#ifdef SIGHUP
					     SIGHUP
#endif
	};
	/* A signal that the parent ignores, as nohup does, stays ignored. */
	for (size_t i = 0; i < sizeof(signal_numbers) / sizeof(signal_numbers[0]); i++)
		if (signal(signal_numbers[i], handle_signal) == SIG_IGN)
			signal(signal_numbers[i], SIG_IGN);
}

void interrupt_set_audio(struct ocean_audio *audio)
{
	cancellable_audio = audio;
}

void interrupt_begin_write(void)
{
	write_count++;
	if (!pending_signal)
		return;
	interrupt_end_write();
	for (;;)
		sleep(1);
}

void interrupt_end_write(void)
{
	write_count--;
	terminate_if_idle();
}

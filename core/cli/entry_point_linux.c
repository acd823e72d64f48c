#include "entry_point.h"

#include <signal.h>

int main(int argc, char **argv)
{
	/* A write to a closed pipe then fails with EPIPE and is reported. */
	signal(SIGPIPE, SIG_IGN);
	return run_program(argc, argv);
}

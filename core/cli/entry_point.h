/* Each platform's entry point passes argv in UTF-8 and sets standard output to binary mode. */
#pragma once

/* Returns the exit status. */
int run_program(int argc, char **argv);

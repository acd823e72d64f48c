/* Parses the command line and runs one command. */
#include "cli.h"
#include "entry_point.h"
#include "interrupt.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const struct command {
	const char *name, *arguments, *summary, *details;
	const char *option_codes; /* the getopt codes of the options that it accepts */
	bool (*run)(const struct request *, struct ocean_error *);
} commands[] = {
	{"render", "[FILE] [--set KEY=VALUE]... [--time S] [--frames N] [--fps F] [--presets DIR] -o OUT",
	 "Render frames",
	 "OUT is a .png, a .npy (linear float32 RGB before tone mapping), or - for raw RGBA8 on standard output.\n"
	 "For several files, put a frame number pattern such as %04d in the file name.\n"
	 "F may be a fraction, such as 30000/1001. Defaults: --time 0 --frames 1 --fps 60.\n",
	 "stnfpo", run_render},
	{"sample", "FIELD [FILE] [--set KEY=VALUE]... [--time S] --extent M --samples N -o OUT.npy",
	 "Sample a simulation field",
	 "Writes float32 [z][x]: N x N samples over a square of M metres, centred on the origin.\n", "steNo",
	 run_sample},
	{"audio", "[FILE] [--set KEY=VALUE]... [--time S] [--presets DIR] --duration S -o OUT.wav",
	 "Synthesise the sound",
	 "Writes 48 kHz stereo, and needs no GPU. With loop_s, --duration defaults to one loop.\n", "stdpo", run_audio},
	{"bench", "[FILE] [--set KEY=VALUE]... [--frames N] [--json]", "Profile the GPU passes",
	 "Prints each pass's median time over N frames: 300, or 10 on a CPU driver.\n", "snj", run_bench},
	{"params", "[--json]", "List the settings", "", "j", run_params},
	{"presets", "", "List the presets", "", "", run_presets},
	{"doctor", "", "Check that this machine can render the ocean", "", "", run_doctor},
};

static const struct option options[] = {
	{"set", required_argument, nullptr, 's'},      {"time", required_argument, nullptr, 't'},
	{"frames", required_argument, nullptr, 'n'},   {"fps", required_argument, nullptr, 'f'},
	{"extent", required_argument, nullptr, 'e'},   {"samples", required_argument, nullptr, 'N'},
	{"output", required_argument, nullptr, 'o'},   {"json", no_argument, nullptr, 'j'},
	{"duration", required_argument, nullptr, 'd'}, {"presets", required_argument, nullptr, 'p'},
	{"help", no_argument, nullptr, 'h'},           {},
};

bool set_cli_error(struct ocean_error *error, enum ocean_status status, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error->message, sizeof(error->message), format, arguments);
	va_end(arguments);
	error->status = status;
	return false;
}

void print_warning(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	fputs("spectral-ocean: ", stderr);
	vfprintf(stderr, format, arguments);
	fputc('\n', stderr);
	va_end(arguments);
}

static bool accepts_option(const struct command *command, int option_code)
{
	return strchr(command->option_codes, option_code);
}

static void print_overview(FILE *stream)
{
	fputs("Usage: spectral-ocean COMMAND [ARGUMENTS]\n\n", stream);
	for (size_t i = 0; i < sizeof(commands) / sizeof(commands[0]); i++)
		fprintf(stream, "  %-9s%s\n", commands[i].name, commands[i].summary);
	fputs("\n`spectral-ocean COMMAND --help` prints its arguments, and `spectral-ocean --version` the version.\n"
	      "Exit status: 0 success, 1 system failure, 2 invalid input.\n",
	      stream);
}

static void print_help(const struct command *command)
{
	printf("Usage: spectral-ocean %s %s\n\n%s.\n%s", command->name, command->arguments, command->summary,
	       command->details);
	if (accepts_option(command, 's'))
		puts("FILE is a settings file or an OBS scene collection, and --set overrides its values.\n"
		     "`spectral-ocean params` lists the keys.");
	if (accepts_option(command, 'p'))
		puts("DIR holds your own presets that the playlist names, as NAME.json.");
	for (size_t i = 0; command->run == run_sample && ocean_field_name(i); i++)
		printf("%s%s%s", i ? ", " : "Fields: ", ocean_field_name(i), ocean_field_name(i + 1) ? "" : "\n");
}

[[nodiscard]] static bool parse_number_option(const char *name, double min, double max, double *value,
					      struct ocean_error *error)
{
	char *end;
	*value = strtod(optarg, &end);
	if (*end == '/')
		*value /= strtod(end + 1, &end);
	return (end != optarg && !*end && *value >= min && *value <= max) ||
	       set_cli_error(error, OCEAN_BAD_INPUT, "--%s: \"%s\" is not allowed; use a number from %g to %g", name,
			     optarg, min, max);
}

[[nodiscard]] static bool parse_count_option(const char *name, long max, long *value, struct ocean_error *error)
{
	char *end;
	*value = strtol(optarg, &end, 10);
	return (!*end && *value >= 1 && *value <= max) ||
	       set_cli_error(error, OCEAN_BAD_INPUT, "--%s: \"%s\" is not allowed; use an integer from 1 to %ld", name,
			     optarg, max);
}

[[nodiscard]] static bool parse_option(int option_code, struct request *request, struct ocean_error *error)
{
	switch (option_code) {
	case 't':
		return parse_number_option("time", -1e9, 1e9, &request->time_s, error);
	case 'f':
		return parse_number_option("fps", 0.00001, 10000, &request->fps, error);
	case 'd':
		return parse_number_option("duration", 0.001, OCEAN_MAX_WAV_S, &request->duration_s, error);
	case 'e':
		return parse_number_option("extent", 0.001, 1e5, &request->extent_m, error);
	case 'n':
		return parse_count_option("frames", 10000000, &request->frame_count, error);
	case 'N':
		return parse_count_option("samples", OCEAN_MAX_SAMPLES, &request->sample_count, error);
	case 'p':
		request->preset_directory = optarg;
		return true;
	case 'o':
		request->output_path = optarg;
		return true;
	default:
		request->prints_json = true;
		return true;
	}
}

static bool reject_option(const struct command *command, int option_code, const char *argument,
			  struct ocean_error *error)
{
	if (option_code == ':')
		return set_cli_error(error, OCEAN_BAD_INPUT, "%s requires a value", argument);
	for (const struct option *option = options; option->name; option++)
		if (option->val == option_code)
			return set_cli_error(error, OCEAN_BAD_INPUT, "%s does not accept --%s", command->name,
					     option->name);
	return set_cli_error(error, OCEAN_BAD_INPUT, "unknown option %s; see `spectral-ocean %s --help`", argument,
			     command->name);
}

[[nodiscard]] static bool run_command(const struct command *command, int argc, char **argv, struct request *request,
				      const char **assignments, struct ocean_error *error)
{
	size_t assignment_count = 0;
	for (int option_code; (option_code = getopt_long(argc, argv, ":o:h", options, nullptr)) != -1;) {
		if (option_code == 'h') {
			print_help(command);
			return true;
		}
		if (!accepts_option(command, option_code))
			return reject_option(command, option_code, argv[optind - 1], error);
		if (option_code == 's')
			assignments[assignment_count++] = optarg;
		else if (!parse_option(option_code, request, error))
			return false;
	}
	if (command->run == run_sample && optind < argc)
		request->field = argv[optind++];
	const char *settings_path = accepts_option(command, 's') && optind < argc ? argv[optind++] : nullptr;
	if (optind < argc)
		return set_cli_error(error, OCEAN_BAD_INPUT,
				     "unexpected argument \"%s\"; see `spectral-ocean %s --help`", argv[optind],
				     command->name);

	if ((settings_path && !ocean_settings_read_file(request->settings, settings_path, error)) ||
	    !ocean_settings_assign(request->settings, assignments, assignment_count, error))
		return false;
	struct ocean_error warning;
	if (!ocean_settings_check_groups(request->settings, &warning))
		print_warning("%s", warning.message);
	const struct ocean_billboard *billboard;
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(request->settings, i)); i++)
		if (!billboard->is_image && command->run == run_render)
			print_warning("billboards, item %zu: a source shows only in OBS; use image", i + 1);
	return command->run(request, error);
}

[[nodiscard]] static bool dispatch_command(int argc, char **argv, struct ocean_error *error)
{
	if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 || strcmp(argv[0], "help") == 0) {
		print_overview(stdout);
		return true;
	}
	if (strcmp(argv[0], "--version") == 0)
		return printf("spectral-ocean %s\n", ocean_version()) > 0;

	for (size_t i = 0; i < sizeof(commands) / sizeof(commands[0]); i++) {
		if (strcmp(argv[0], commands[i].name) != 0)
			continue;
		struct request request = {.settings = ocean_settings_create(), .fps = 60};
		const char **assignments = calloc((size_t)argc, sizeof(const char *));
		bool ok = request.settings && assignments
				  ? run_command(&commands[i], argc, argv, &request, assignments, error)
				  : set_cli_error(error, OCEAN_MACHINE_FAILED, "out of memory");
		free(assignments);
		ocean_settings_destroy(request.settings);
		return ok;
	}
	return set_cli_error(error, OCEAN_BAD_INPUT, "unknown command \"%s\"; see `spectral-ocean --help`", argv[0]);
}

int run_program(int argc, char **argv)
{
	if (argc < 2) {
		print_overview(stderr);
		return OCEAN_BAD_INPUT;
	}
	interrupt_install_handler();
	struct ocean_error error = {OCEAN_MACHINE_FAILED, "cannot write to standard output"};
	if (dispatch_command(argc - 1, argv + 1, &error) && fflush(stdout) == 0 && !ferror(stdout))
		return OCEAN_OK;
	fprintf(stderr, "spectral-ocean: %s\n", error.message);
	return (int)error.status;
}

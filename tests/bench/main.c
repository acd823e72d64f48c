#include "bench.h"

#include <string.h>
#include <time.h>

/* One full update cycle of the cloud slices. */
struct workload workload = {
	.size_divisor = 1, .api_fps = FPS, .frame_count = (size_t)3 * FPS, .scene_stride = 1, .source_tier = "high"};
static int over_budget_count;

double get_time_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void exit_unless(bool ok, const char *message)
{
	if (ok)
		return;
	fprintf(stderr, "%s\n", message);
	exit(1);
}

void print_table_header(const char *columns)
{
	printf("\n| %s |\n|---|", columns);
	for (const char *separator = columns; (separator = strchr(separator, '|')); separator++)
		fputs("---|", stdout);
	putchar('\n');
}

bool print_cell(double value, int decimal_count, double budget)
{
	bool is_over_budget = value > budget;
	printf(is_over_budget ? " **%.*f** |" : " %.*f |", decimal_count, value);
	over_budget_count += is_over_budget;
	return is_over_budget;
}

void print_budget_row(const char *name, double value, int decimal_count, double budget)
{
	printf("| %s |", name);
	print_cell(value, decimal_count, budget);
	printf(" %g |\n", budget);
}

/* Those in libobs come last. */
static const struct section {
	const char *name;
	void (*report)(void);
	bool uses_libobs;
} sections[] = {
	{"compile", api_compile_pipelines},
	{"presets", report_presets},
	{"sizes", report_sizes},
	{"random", report_random_scenes},
	{"changes", api_report_changes},
	{"cold-start", libobs_report_cold_start, true},
	{"warm-start", libobs_report_warm_start, true},
	{"cpu", libobs_report_cpu_usage, true},
	{"live", libobs_report_live_scenarios, true},
	{"automation", libobs_report_automation, true},
	{"billboards", libobs_report_billboards, true},
	{"obs", report_scenes_in_libobs, true},
};
static const struct section *const sections_end = sections + sizeof(sections) / sizeof(sections[0]);

static bool contains_name(char *const *names, const char *name)
{
	while (*names && strcmp(*names, name) != 0)
		names++;
	return *names;
}

static int print_usage(void)
{
	fputs("Usage: bench INSTRUMENTED_MODULE DATA_DIRECTORY [smoke] SECTION..., with an X display\nSections:",
	      stderr);
	for (const struct section *section = sections; section < sections_end; section++)
		fprintf(stderr, " %s", section->name);
	fputc('\n', stderr);
	return 2;
}

int main(int argc, char **argv)
{
	if (argc < 4)
		return print_usage();
	char *const *names = argv + 3;
	bool is_smoke_test = contains_name(names, "smoke"), has_started_libobs = false;
	int known_count = is_smoke_test;
	for (const struct section *section = sections; section < sections_end; section++)
		known_count += contains_name(names, section->name);
	if (known_count != argc - 3)
		return print_usage();
	if (is_smoke_test)
		workload = (struct workload){
			.size_divisor = 20, .api_fps = 4, .frame_count = 4, .scene_stride = 25, .source_tier = "low"};
	setvbuf(stdout, nullptr, _IOLBF, 0);

	for (const struct section *section = sections; section < sections_end; section++) {
		if (!contains_name(names, section->name))
			continue;
		if (section->uses_libobs && !has_started_libobs) {
			api_stop();
			libobs_start(argv[1], argv[2]);
			has_started_libobs = true;
		}
		double start_ms = get_time_ms();
		over_budget_count = 0;
		printf("\n### %s%s\n", section->name, is_smoke_test ? " (a smoke test: the figures mean nothing)" : "");
		section->report();
		printf("\nFigures over budget: %d. Duration: %.0f s.\n", over_budget_count,
		       (get_time_ms() - start_ms) / 1000);
	}
	api_stop();
	if (has_started_libobs)
		libobs_stop();
	return 0;
}

/* Benchmarks triggers, dynamic weather and playlists in libobs. */
#include "obs_bench.h"

#include <util/platform.h>

static void record_trigger_start(void *start_ms, calldata_t *unused)
{
	*(_Atomic double *)start_ms = get_time_ms();
}

/* Returns the time from a request until the tick that takes its first frame. */
static double measure_trigger_latency_ms(const char *fields)
{
	constexpr double timeout_ms = 40000;
	char request[256];
	snprintf(request, sizeof(request), "{%s, \"attackSeconds\": 0.4, \"releaseSeconds\": 0.4}", fields);
	_Atomic double start_ms = 0;
	signal_handler_connect(obs_source_get_signal_handler(get_program_source()), "trigger_started",
			       record_trigger_start, &start_ms);
	double request_ms = get_time_ms();
	send_request("trigger", request);
	while (start_ms == 0) {
		exit_unless(get_time_ms() - request_ms < timeout_ms, "a trigger did not start");
		os_sleep_ms(1);
	}
	signal_handler_disconnect(obs_source_get_signal_handler(get_program_source()), "trigger_started",
				  record_trigger_start, &start_ms);
	os_sleep_ms(500);
	send_request("cancel_trigger", "{}");
	/* A cancelled event takes 0.9 s to fade out, and the next trigger would wait for it. */
	os_sleep_ms(1100);
	return start_ms - request_ms;
}

/* An event waits for the previous one of its type to fade out, so the second uses follow all the first ones. */
static void report_trigger_latencies(void)
{
	static const char *const cases[] = {"\"settings\": {\"wind_speed_mps\": 20}",
					    "\"event\": \"lightning\"",
					    "\"event\": \"big-wave\"",
					    "\"event\": \"squall\"",
					    "\"event\": \"whale\"",
					    "\"preset\": \"wreck\""};
	print_table_header("Trigger | Use | To its first frame, ms");
	for (int use = 1; use <= 2; use++)
		for (size_t i = 0; i < sizeof(cases) / sizeof(cases[0]); i++)
			printf("| `%s` | %d | %.0f |\n", cases[i], use, measure_trigger_latency_ms(cases[i]));
}

static void report_trigger_burst(void)
{
	constexpr int request_count = 120;
	const struct frame_counters start = begin_interval();
	const struct ocean_param *preset = ocean_param_find("preset");
	char text[256];
	int accepted_count = 0;
	for (int i = 0; i < request_count; i++) {
		snprintf(text, sizeof(text),
			 "{\"preset\": \"%s\", \"attackSeconds\": 0.2, \"holdSeconds\": 0.3, \"releaseSeconds\": 0.2}",
			 preset->names[i * 7 % ((int)preset->max + 1)]);
		accepted_count += call_procedure("trigger", text);
		os_sleep_ms(25);
	}
	snprintf(text, sizeof(text), "40 triggers a second, of every preset: %d of %d accepted", accepted_count,
		 request_count);
	report_interval(text, start, 1);
	send_request("cancel_trigger", "{}");
}

void libobs_report_automation(void)
{
	set_program_source(create_source("automated", "open-ocean"));
	struct frame_counters start = begin_interval();
	report_trigger_latencies();
	print_interval_header();
	report_interval("Those triggers, started and cancelled", start, 1);
	send_request(
		"set_settings",
		"{\"settings\": {\"weather_mode\": \"dynamic\", \"weather_period_s\": 120, \"day_mode\": \"cycle\"}}");
	report_steady_state("Dynamic weather at its fastest, and a day cycle", 1);
	start = begin_interval();
	send_request(
		"set_settings",
		"{\"settings\": {\"transition_s\": 1, \"playlist\": [{\"preset\": \"storm\", \"hold_s\": 5}, {\"preset\": \"coral-reef\"}]}}");
	os_sleep_ms(7500);
	report_interval("A playlist", start, 1);
	report_trigger_burst();
	set_program_source(nullptr);
}

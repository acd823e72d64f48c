/* The test host: one libobs instance per process, and the test cases that run in it. */
#pragma once

#include <check.h>
#include <obs.h>
#include <util/platform.h>

/* No single code page holds this path. */
#define USER_DIRECTORY "C:/Zoë 海"
#define CONFIG_DIRECTORY USER_DIRECTORY "/plugin_config"
#define SOURCE_ID "spectral_ocean"
#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

constexpr uint32_t canvas_width = 160, canvas_height = 90;

/* The end of the path from which this process's search path must load the module. */
extern const char *expected_module_suffix;
extern size_t failed_module_count;
/* How often libobs has rejected a duplicate registration of a source type. */
extern _Atomic size_t duplicate_registration_count;

void add_loading_tests(TCase *tests);
void add_frame_tests(TCase *tests);
void add_settings_tests(TCase *tests);
void add_preset_tests(TCase *tests);
void add_reset_tests(TCase *tests);

/* A struct for each section of the parameter table, so that a feature receives only its own settings: struct
 * sky_settings comes from get_sky_settings, and so on. Text and lists appear as their digests. */
#pragma once

#include "settings.h"

/* clang-format off */
struct choice_settings {
#define SECTION(name) }; struct name##_settings {
#define NUMBER(key, ...) double key;
#define INTEGER NUMBER
#define SWITCH NUMBER
#define CHOICE NUMBER
#define TEXT NUMBER
#define LIST NUMBER
#include "params.def"
};

static inline struct choice_settings get_choice_settings(const struct ocean_settings *settings)
{
	return (struct choice_settings){
#define SECTION(name) }; } \
	static inline struct name##_settings get_##name##_settings(const struct ocean_settings *settings) \
	{ return (struct name##_settings){
#define NUMBER(key, ...) settings->key,
#define INTEGER NUMBER
#define SWITCH NUMBER
#define CHOICE NUMBER
#define TEXT NUMBER
#define LIST NUMBER
#include "params.def"
	};
}
/* clang-format on */

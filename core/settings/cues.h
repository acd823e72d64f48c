/* Parses playlist and triggers. */
#pragma once

#include "item_list.h"

/* The result of each is an item_list of ocean_cue. */
text_parser parse_playlist, parse_triggers;

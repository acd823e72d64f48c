/* Parses the `billboards` setting. */
#pragma once

#include "item_list.h"

/* The result is an item_list of ocean_billboard. */
text_parser parse_billboards;

/* Identifies the source or the image that a billboard shows. It is never 0. */
double get_billboard_content_id(const struct ocean_billboard *billboard);

/* libFuzzer's entry points. Each NAME.c here is a target, with one seed on each line of NAME.seeds. */
#pragma once

#undef NDEBUG
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t byte_count, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t byte_count, size_t capacity);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t byte_count);

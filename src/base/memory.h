#pragma once

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_LINE 64

/* calloc() for what vectors stream through: it starts on a cache line. */
static inline void *calloc_aligned(size_t count, size_t size)
{
	size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
	void *memory = aligned_alloc(CACHE_LINE, bytes);
	return memory ? memset(memory, 0, bytes) : NULL;
}

/*
 * For what will be read soon, and then not until the next frame. A Pi's core would wait for each
 * line in turn, and let them push its tables out of the cache.
 */
static inline __attribute__((always_inline)) void fetch_once(const void *start, size_t bytes)
{
#pragma GCC unroll 32
	for (size_t i = 0; i < bytes; i += CACHE_LINE)
		__builtin_prefetch((const char *)start + i, 0, 0);
}

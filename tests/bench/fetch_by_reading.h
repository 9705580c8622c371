/* Cachegrind ignores hints. In a build that starts with this, each is a read in one function. */
#pragma once

#include <stdint.h>
#include <sys/mman.h>

void fetched_ahead(const char *address);

__attribute__((weak)) void fetched_ahead(const char *address)
{
	volatile char byte = 0;
	/* A hint may lead to no memory at all. */
	if (!msync((char *)address - (uintptr_t)address % 4096, 1, MS_ASYNC))
		byte = *address;
	(void)byte;
}

#define __builtin_prefetch(address, ...) fetched_ahead((const char *)(address))

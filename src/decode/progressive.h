/*
 * libjpeg reads a progressive JPEG scan by scan, so it holds every coefficient: up to six bytes a
 * pixel. With a reader for each scan, all in step, one row of blocks at a time is enough.
 */
#pragma once

#include <vips/vips.h>

/*
 * A pipe that gives the same coefficients, profile and EXIF as a baseline JPEG. It ends early if
 * the file has any flaw. Returns NULL when resources run out. Call it once at most.
 */
VipsSource *progressive_as_baseline(int fd);

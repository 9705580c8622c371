#include "media/y4m_writer.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

static size_t area(struct size size)
{
	return (size_t)size.width * size.height;
}

static struct size chroma_size(struct size size)
{
	return (struct size){ divide_up(size.width, 2), divide_up(size.height, 2) };
}

static int common_divisor(int a, int b)
{
	while (b != 0) {
		int rest = a % b;
		a = b;
		b = rest;
	}
	return a;
}

bool y4m_writer_init(struct y4m_writer *writer, FILE *stream, struct size size, int rate_millihz)
{
	size_t planes_size = area(size) + 2 * area(chroma_size(size));
	*writer = (struct y4m_writer){ stream, malloc(planes_size), planes_size };
	int divisor = common_divisor(rate_millihz, 1000);
	return writer->planes &&
	       fprintf(stream,
		       "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg "
		       "XCOLORRANGE=LIMITED XCOLORMATRIX=BT601\n",
		       size.width, size.height, rate_millihz / divisor, 1000 / divisor) > 0;
}

void y4m_writer_finish(struct y4m_writer *writer)
{
	free(writer->planes);
}

static uint8_t luma(uint32_t pixel)
{
	uint32_t red = pixel >> 16 & 255, green = pixel >> 8 & 255, blue = pixel & 255;
	return (uint8_t)((16829 * red + 33039 * green + 6416 * blue + (33 << 15)) >> 16);
}

/* Two pixels of the upper row and two of the lower, with the colour of their mean. */
struct square {
	uint8_t upper[2], lower[2], cb, cr;
};

static inline struct square convert_square(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
	int red_blue = (int)((a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff));
	int green = (int)((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8;
	int red = red_blue >> 16, blue = red_blue & 0xffff;
	return (struct square){
		{ luma(a), luma(b) },
		{ luma(c), luma(d) },
		(uint8_t)((-9714 * red - 19070 * green + 28784 * blue + (257 << 17)) >> 18),
		(uint8_t)((28784 * red - 24103 * green - 4681 * blue + (257 << 17)) >> 18),
	};
}

static const uint32_t *row_of(const struct buffer *frame, int y)
{
	return (const uint32_t *)(frame->pixels + y * frame->pitch);
}

/*
 * Most of a frame is paper, so the planes start as paper and only other squares are converted.
 * At an odd width or height, the last column or row stands in for its missing partner.
 */
static void convert(const struct buffer *frame, uint8_t *planes)
{
	int width = frame->size.width, height = frame->size.height;
	size_t chroma_area = area(chroma_size(frame->size));
	uint8_t *cb = planes + area(frame->size), *cr = cb + chroma_area;
	uint32_t paper = frame->paper;
	struct square blank = convert_square(paper, paper, paper, paper);
	memset(planes, blank.upper[0], area(frame->size));
	memset(cb, blank.cb, chroma_area);
	memset(cr, blank.cr, chroma_area);
	for (int y = 0; y < height; y += 2) {
		int below = min_int(y + 1, height - 1);
		const uint32_t *upper = row_of(frame, y), *lower = row_of(frame, below);
		uint8_t *upper_luma = planes + (size_t)y * width;
		uint8_t *lower_luma = planes + (size_t)below * width;
		for (int x = 0; x < width; x += 2, cb++, cr++) {
			int right = min_int(x + 1, width - 1);
			uint32_t a = upper[x], b = upper[right], c = lower[x], d = lower[right];
			if (((a ^ paper) | (b ^ paper) | (c ^ paper) | (d ^ paper)) == 0)
				continue;
			struct square square = convert_square(a, b, c, d);
			upper_luma[x] = square.upper[0];
			upper_luma[right] = square.upper[1];
			lower_luma[x] = square.lower[0];
			lower_luma[right] = square.lower[1];
			*cb = square.cb;
			*cr = square.cr;
		}
	}
}

bool y4m_writer_put(struct y4m_writer *writer, const struct buffer *frame)
{
	convert(frame, writer->planes);
	return fputs("FRAME\n", writer->stream) >= 0 &&
	       fwrite(writer->planes, writer->planes_size, 1, writer->stream) == 1;
}

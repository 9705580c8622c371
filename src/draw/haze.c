#include "draw/haze.h"

#include "base/memory.h"

bool haze_init(struct haze *haze, struct size panel, enum isa isa)
{
	const int columns = round_up(panel.width, RUN_PIXELS) / HAZE_SQUARE + 1;
	*haze = (struct haze){
		.kernels = haze_kernels_for(isa),
		.columns = columns,
		.rows = band_count(panel) + 1,
		.stride = round_up(columns, HAZE_GROUP),
	};
	haze->corners_q7 = calloc_aligned((size_t)haze->rows * haze->stride, sizeof(int16_t));
	return haze->corners_q7;
}

void haze_finish(struct haze *haze)
{
	free(haze->corners_q7);
}

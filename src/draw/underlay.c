#include "draw/underlay.h"

#include "base/memory.h"

bool underlay_init(struct underlay *underlay, const struct view *view, struct rect area)
{
	area.right += (area.right - area.left) & 1;
	area.bottom += (area.bottom - area.top) & 1;
	struct rect turned = view_turn_rect(view, area);
	struct size panel = { turned.right - turned.left, (turned.bottom - turned.top) / 2 };
	bool sideways = rotation_swaps_axes(view->rotation);
	*underlay = (struct underlay){
		.view = view_make(panel, view->rotation),
		.area = area,
		.halved = { sideways, !sideways },
		.origin = { turned.left, turned.top },
		.stride = solid_band_stride(panel),
	};
	/* Readers fetch ahead, into a spare band. */
	size_t rows = (size_t)(band_count(panel) + 1) * BAND_ROWS;
	underlay->colours = calloc_aligned(underlay->stride * rows, sizeof *underlay->colours);
	return underlay->colours != NULL;
}

void underlay_finish(struct underlay *underlay)
{
	free(underlay->colours);
}

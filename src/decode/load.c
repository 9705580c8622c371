#include "decode/load.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "decode/kind.h"
#include "decode/problem.h"
#include "decode/progressive.h"
#include "decode/quirks.h"
#include "decode/video_colour.h"

/* Shrinking on load saves memory but not time, and a tiny file can claim any size. */
#define MOST_MEGAPIXELS 500
#define MOST_PAGES 2000
/* Loaders shrink crudely. This much is left to a good filter, which keeps moiré away. */
#define FINE_SHRINK 2
#define MOST_JPEG_SHRINK 8
/* A progressive JPEG up to this size is held whole. */
#define MOST_MEGAPIXELS_HELD 2

/* Images are never released: the process ends with its one picture. */
struct loading {
	const struct decode_order *order;
	int fd;
	VipsSource *source;
	enum picture_type type;
	/* For the loader, as libvips spells them. */
	char options[128];
	bool has_profile, is_large_progressive;
};

static bool open_source(struct loading *loading, struct decode_answer *answer)
{
	struct stat status;
	loading->fd = open(loading->order->path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
	if (loading->fd < 0 || fstat(loading->fd, &status) != 0)
		return refuse(answer, "%s", strerror(errno));
	if (!S_ISREG(status.st_mode))
		return refuse(answer, "it is not a file");
	/* Given no name, libvips finds no options in it, and an SVG no other files. */
	loading->source = quirks_mend(vips_source_new_from_descriptor(loading->fd));
	return true;
}

static bool is_drawing(enum picture_type type)
{
	return type == TYPE_SVG || type == TYPE_PDF;
}

/* How many of the file's pixels lie along one of the screen's. */
static double reduction_of(VipsImage *header, const struct decode_order *order)
{
	bool turned = vips_image_get_orientation_swap(header);
	double across =
		(double)(turned ? header->Ysize : header->Xsize) / order->view.picture.width;
	double down = (double)(turned ? header->Xsize : header->Ysize) / order->view.picture.height;
	return order->fit == FIT_COVER ? MIN(across, down) : MAX(across, down);
}

static void choose_options(struct loading *loading, VipsImage *header)
{
	double crude = reduction_of(header, loading->order) / FINE_SHRINK;
	char own[32] = "";
	if (loading->type == TYPE_JPEG) {
		int shrink = MOST_JPEG_SHRINK;
		while (shrink > 1 && (shrink > crude || shrink > MIN(header->Xsize, header->Ysize)))
			shrink /= 2;
		snprintf(own, sizeof own, "shrink=%d,", shrink);
	} else if (loading->type == TYPE_WEBP && crude > 1) {
		snprintf(own, sizeof own, "scale=%f,", 1 / crude);
	} else if (loading->type == TYPE_GIF && quirks_gif_has_ground(loading->source, header)) {
		snprintf(own, sizeof own, "page=1,");
	}
	snprintf(loading->options, sizeof loading->options, "%saccess=sequential,fail_on=truncated",
		 own);
}

static bool read_header(struct loading *loading, struct decode_answer *answer)
{
	VipsImage *header = vips_image_new_from_source(loading->source, "", NULL);
	if (!header)
		return refuse_as_damaged(answer);
	int pages = loading->type == TYPE_PDF ? vips_image_get_n_pages(header) : 1;
	if (pages > MOST_PAGES)
		return refuse(answer, "it has %d pages, and the limit is %d", pages, MOST_PAGES);
	answer->pages = pages;
	double megapixels = (double)header->Xsize * header->Ysize / 1e6;
	if (!is_drawing(loading->type) && megapixels > MOST_MEGAPIXELS)
		return refuse(answer, "it is %dx%d, and the limit is %d megapixels", header->Xsize,
			      header->Ysize, MOST_MEGAPIXELS);
	loading->has_profile = vips_image_get_typeof(header, VIPS_META_ICC_NAME);
	int multiscan;
	loading->is_large_progressive =
		loading->type == TYPE_JPEG && megapixels > MOST_MEGAPIXELS_HELD &&
		vips_image_get_int(header, "jpeg-multiscan", &multiscan) == 0 && multiscan;
	if (loading->type == TYPE_PDF)
		snprintf(loading->options, sizeof loading->options, "page=%d",
			 loading->order->page);
	else if (!is_drawing(loading->type))
		choose_options(loading, header);
	g_object_unref(header);
	return true;
}

/* A picture whose profile is broken is still worth showing. */
static VipsImage *by_profile(VipsImage *image)
{
	VipsImage *srgb;
	if (vips_icc_transform(image, &srgb, "srgb", "embedded", TRUE, "depth", 8,
			       "black_point_compensation", TRUE, NULL) == 0)
		return srgb;
	vips_error_clear();
	return image;
}

/* So that what will be cut off is not resized first. The margin is for rounding. */
static VipsImage *roughly_cropped(VipsImage *image, const struct decode_order *order)
{
	struct size box = order->view.picture;
	bool turned = vips_image_get_orientation_swap(image);
	double reduction = reduction_of(image, order);
	int width = (int)MIN(image->Xsize, reduction * (turned ? box.height : box.width) + 2);
	int height = (int)MIN(image->Ysize, reduction * (turned ? box.width : box.height) + 2);
	width += (image->Xsize - width) % 2;
	height += (image->Ysize - height) % 2;
	VipsImage *middle;
	return vips_crop(image, &middle, (image->Xsize - width) / 2, (image->Ysize - height) / 2,
			 width, height, NULL)
		       ? image
		       : middle;
}

static VipsImage *load_at_size(const struct loading *loading)
{
	struct size box = loading->order->view.picture;
	VipsInteresting crop =
		loading->order->fit == FIT_COVER ? VIPS_INTERESTING_CENTRE : VIPS_INTERESTING_NONE;
	VipsImage *small;
	if (is_drawing(loading->type))
		return vips_thumbnail_source(loading->source, &small, box.width, "height",
					     box.height, "crop", crop, "option_string",
					     loading->options, NULL)
			       ? NULL
			       : small;

	VipsImage *image = vips_image_new_from_source(loading->source, loading->options, NULL);
	if (!image)
		return NULL;
	if (loading->order->fit == FIT_COVER)
		image = roughly_cropped(image, loading->order);
	/* Colours are converted last, when there are fewest, but thumbnailing drops ink's profile.
	 */
	bool ink = vips_image_guess_interpretation(image) == VIPS_INTERPRETATION_CMYK;
	if (loading->has_profile && ink)
		image = by_profile(image);
	VipsSize sizing = loading->order->only_shrink ? VIPS_SIZE_DOWN : VIPS_SIZE_BOTH;
	if (vips_thumbnail_image(image, &small, box.width, "height", box.height, "crop", crop,
				 "size", sizing, NULL))
		return NULL;
	return loading->has_profile && !ink ? by_profile(small) : small;
}

static VipsImage *as_srgb_bytes(VipsImage *image)
{
	VipsImage *srgb, *bytes;
	if (!image || vips_colourspace(image, &srgb, VIPS_INTERPRETATION_sRGB, NULL) ||
	    vips_cast_uchar(srgb, &bytes, NULL) || bytes->Bands < 3)
		return NULL;
	return vips_image_copy_memory(bytes);
}

/* Should this fail, libvips gets the file itself, to make what it can of it or say what is wrong.
 */
static VipsImage *load_as_baseline(struct loading loading)
{
	loading.source = progressive_as_baseline(loading.fd);
	VipsImage *image = loading.source ? as_srgb_bytes(load_at_size(&loading)) : NULL;
	vips_error_clear();
	return image;
}

VipsImage *load_picture(const struct decode_order *order, struct decode_answer *answer)
{
	struct loading loading = { .order = order };
	if (!open_source(&loading, answer) ||
	    !kind_admit(loading.source, order->types, &loading.type, answer) ||
	    !read_header(&loading, answer))
		return NULL;
	struct video_colour colour = { 0 };
	if (!loading.has_profile && (loading.type == TYPE_HEIC || loading.type == TYPE_AVIF))
		colour = video_colour_read(loading.source);
	VipsImage *image = loading.is_large_progressive ? load_as_baseline(loading) : NULL;
	if (!image)
		image = as_srgb_bytes(load_at_size(&loading));
	if (image)
		video_colour_to_srgb(colour, image);
	else
		refuse_as_damaged(answer);
	return image;
}

#include "decode/progressive.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* After stdio.h, which they need. */
#include <jpeglib.h>

#include <jerror.h>

/* Encoders write about ten. */
#define MOST_SCANS 100
#define START_OF_IMAGE 0xd8
#define START_OF_SCAN 0xda
#define EXIF_MARKER (JPEG_APP0 + 1)
#define PROFILE_MARKER (JPEG_APP0 + 2)
#define LONGEST_SEGMENT 0xffff

/* It is given the headers that precede its scan, then that scan, and never sees another. */
struct reader {
	struct jpeg_decompress_struct jpeg;
	off_t offset;
	int components_met;
	JOCTET buffer[4096];
};

/* The thread's own. Nothing is released: the process ends with its one picture. */
static struct {
	FILE *from, *to;
	struct jpeg_error_mgr errors;
	struct reader *readers[MOST_SCANS];
	int scans;
	/* Stands in for the whole picture, in every reader and the writer. */
	struct jvirt_barray_control {
		JBLOCKARRAY rows;
		JDIMENSION width, height;
	} bands[MAX_COMPONENTS];
} work;

static _Noreturn void end_stream(void)
{
	fclose(work.to);
	pthread_exit(NULL);
}

static void on_error(j_common_ptr jpeg)
{
	(void)jpeg;
	end_stream();
}

/* Each reader but the first misses the scans that its own builds on. */
static void on_message(j_common_ptr jpeg, int level)
{
	if (level < 0 && jpeg->err->msg_code != JWRN_BOGUS_PROGRESSION)
		end_stream();
}

static boolean read_more(j_decompress_ptr jpeg)
{
	struct reader *reader = (struct reader *)jpeg;
	ssize_t got =
		pread(fileno(work.from), reader->buffer, sizeof reader->buffer, reader->offset);
	if (got <= 0)
		end_stream();
	reader->offset += got;
	jpeg->src->next_input_byte = reader->buffer;
	jpeg->src->bytes_in_buffer = (size_t)got;
	return TRUE;
}

/* libjpeg asks for one for each component, in their order. */
static jvirt_barray_ptr share_band(j_common_ptr jpeg, int pool, boolean zeroed, JDIMENSION width,
				   JDIMENSION height, JDIMENSION most_at_once)
{
	(void)zeroed, (void)height, (void)most_at_once;
	struct reader *reader = (struct reader *)jpeg;
	int component = reader->components_met++;
	JDIMENSION rows = reader->jpeg.comp_info[component].v_samp_factor;
	jvirt_barray_ptr band = &work.bands[component];
	if (!band->rows)
		*band = (struct jvirt_barray_control){
			jpeg->mem->alloc_barray(jpeg, pool, width, rows), width, rows
		};
	return band;
}

static JBLOCKARRAY rows_to_fill(j_common_ptr jpeg, jvirt_barray_ptr band, JDIMENSION first,
				JDIMENSION count, boolean writable)
{
	(void)jpeg, (void)first, (void)count, (void)writable;
	return band->rows;
}

/* The writer asks for each band once, from the top, and for the first component first. */
static JBLOCKARRAY rows_to_write(j_common_ptr jpeg, jvirt_barray_ptr wanted, JDIMENSION first,
				 JDIMENSION count, boolean writable)
{
	(void)jpeg, (void)first, (void)count, (void)writable;
	if (wanted != work.bands)
		return wanted->rows;
	for (int i = 0; i < MAX_COMPONENTS; i++)
		for (JDIMENSION row = 0; row < work.bands[i].height; row++)
			memset(work.bands[i].rows[row], 0, work.bands[i].width * sizeof(JBLOCK));
	for (int i = 0; i < work.scans; i++)
		jpeg_consume_input(&work.readers[i]->jpeg);
	return wanted->rows;
}

static void add_reader(const GByteArray *headers, off_t scan_offset)
{
	if (work.scans == MOST_SCANS)
		end_stream();
	struct reader *reader = work.readers[work.scans++] = g_new0(struct reader, 1);
	reader->offset = scan_offset;
	j_decompress_ptr jpeg = &reader->jpeg;
	jpeg->err = &work.errors;
	jpeg_create_decompress(jpeg);
	jpeg->mem->request_virt_barray = share_band;
	jpeg->mem->access_virt_barray = rows_to_fill;
	jpeg_mem_src(jpeg, headers->data, headers->len);
	jpeg->src->fill_input_buffer = read_more;
	if (work.scans == 1) {
		jpeg_save_markers(jpeg, EXIF_MARKER, LONGEST_SEGMENT);
		jpeg_save_markers(jpeg, PROFILE_MARKER, LONGEST_SEGMENT);
	}
	jpeg_read_header(jpeg, TRUE);
	/* So that it reads a band when told to, and makes no room for pixels. */
	jpeg->buffered_image = jpeg->raw_data_out = TRUE;
	jpeg_start_decompress(jpeg);
}

/* Passes over a scan's data, in which 0xff comes only before a zero or a restart marker. */
static int next_marker(void)
{
	for (int before = 0, byte; (byte = getc_unlocked(work.from)) != EOF; before = byte)
		if (before == 0xff && byte != 0xff && byte != 0 && (byte & ~7) != JPEG_RST0)
			return byte;
	end_stream();
}

static void find_scans(void)
{
	GByteArray *headers = g_byte_array_new();
	g_byte_array_append(headers, (guint8[]){ 0xff, START_OF_IMAGE }, 2);
	fseeko(work.from, headers->len, SEEK_SET);
	for (int marker; (marker = next_marker()) != JPEG_EOI;) {
		off_t offset = ftello(work.from) - 2;
		guint8 segment[2 + LONGEST_SEGMENT] = { 0xff, (guint8)marker };
		guint length =
			fread(segment + 2, 2, 1, work.from) ? segment[2] << 8 | segment[3] : 0;
		if (length < 2 || fread(segment + 4, 1, length - 2, work.from) != length - 2)
			end_stream();
		if (marker == START_OF_SCAN)
			add_reader(headers, offset);
		else
			g_byte_array_append(headers, segment, 2 + length);
	}
	if (!work.scans)
		end_stream();
}

static void write_baseline(j_decompress_ptr original)
{
	struct jpeg_compress_struct jpeg = { .err = &work.errors };
	jpeg_create_compress(&jpeg);
	jpeg.mem->access_virt_barray = rows_to_write;
	jpeg_stdio_dest(&jpeg, work.to);
	jpeg_copy_critical_parameters(original, &jpeg);
	jvirt_barray_ptr bands[MAX_COMPONENTS];
	for (int i = 0; i < MAX_COMPONENTS; i++)
		bands[i] = &work.bands[i];
	jpeg_write_coefficients(&jpeg, bands);
	for (jpeg_saved_marker_ptr saved = original->marker_list; saved; saved = saved->next)
		jpeg_write_marker(&jpeg, saved->marker, saved->data, saved->data_length);
	jpeg_finish_compress(&jpeg);
}

static void *transcode(void *unused)
{
	(void)unused;
	jpeg_std_error(&work.errors);
	work.errors.error_exit = on_error;
	work.errors.emit_message = on_message;
	find_scans();
	write_baseline(&work.readers[0]->jpeg);
	end_stream();
}

VipsSource *progressive_as_baseline(int fd)
{
	int ends[2];
	pthread_t thread;
	if (pipe(ends) != 0 || !(work.from = fdopen(fd, "r")) ||
	    !(work.to = fdopen(ends[1], "w")) ||
	    pthread_create(&thread, NULL, transcode, NULL) != 0)
		return NULL;
	return vips_source_new_from_descriptor(ends[0]);
}

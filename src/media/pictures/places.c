#include "media/pictures/places.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/monotonic.h"
#include "media/new_file.h"

#define MOST_PLACES 128
/* A screen whose plug is pulled goes back by no more than this. */
#define WRITING_PERIOD (5 * MINUTE)

struct places {
	char *file;
	/* Oldest first: key, lap, page and date in hexadecimal, then the path. */
	char *records[MOST_PLACES];
	int count;
	bool unwritten;
	int64_t next_writing_us;

	bool writing;
	pthread_t writer;
	/* The writer's: the records, each with its NUL, since a name may hold any other byte. */
	char *text;
	size_t size;
	bool failing;
};

static int index_of(const struct places *places, uint64_t key)
{
	int index = 0;
	while (index < places->count && strtoull(places->records[index], NULL, 16) != key)
		index++;
	return index;
}

/* Takes over the record. */
static void put(struct places *places, char *record)
{
	int index = index_of(places, strtoull(record, NULL, 16)) % MOST_PLACES;
	if (index < places->count) {
		free(places->records[index]);
		memmove(places->records + index, places->records + index + 1,
			(--places->count - index) * sizeof *places->records);
	}
	places->records[places->count++] = record;
}

struct places *places_create(const char *file)
{
	struct places *places = calloc(1, sizeof *places);
	if (!places || !file)
		return places;
	places->file = strdup(file);
	FILE *stream = fopen(file, "re");
	if (!stream)
		return places;
	char *record = NULL;
	for (size_t room = 0; getdelim(&record, &room, 0, stream) > 0; record = NULL, room = 0)
		put(places, record);
	free(record);
	fclose(stream);
	return places;
}

static void *write_text(void *data)
{
	struct places *places = data;
	struct new_file file;
	bool written = new_file_open(&file, places->file);
	if (written) {
		fwrite(places->text, places->size, 1, file.stream);
		written = new_file_keep(&file);
	}
	if (!written && !places->failing)
		log_warning("%s: %s; after a restart, slides will not resume", places->file,
			    strerror(errno));
	places->failing = !written;
	return NULL;
}

static bool compose_text(struct places *places)
{
	free(places->text);
	places->text = NULL;
	FILE *stream = open_memstream(&places->text, &places->size);
	for (int i = 0; stream && i < places->count; i++)
		fprintf(stream, "%s%c", places->records[i], 0);
	return stream && fclose(stream) == 0;
}

void places_destroy(struct places *places)
{
	if (!places)
		return;
	if (places->writing)
		pthread_join(places->writer, NULL);
	if (places->file && places->unwritten && compose_text(places))
		write_text(places);
	for (int i = 0; i < places->count; i++)
		free(places->records[i]);
	free(places->text);
	free(places->file);
	free(places);
}

void places_recall(const struct places *places, uint64_t key, struct spot *spot)
{
	int index = index_of(places, key);
	if (index == places->count)
		return;
	char *rest = places->records[index];
	strtoull(rest, &rest, 16);
	spot->lap = (uint32_t)strtoull(rest, &rest, 16);
	spot->page = (int)(strtoull(rest, &rest, 16) % INT16_MAX);
	spot->date_us = (int64_t)strtoull(rest, &rest, 16);
	snprintf(spot->path, sizeof spot->path, "%s", rest + (*rest == ' '));
}

void places_note(struct places *places, uint64_t key, const struct spot *spot)
{
	char *record;
	if (asprintf(&record, "%" PRIx64 " %" PRIx32 " %x %" PRIx64 " %s", key, spot->lap,
		     spot->page, spot->date_us, spot->path) < 0)
		return;
	put(places, record);
	places->unwritten = true;
	if (!places->file || monotonic_us() < places->next_writing_us ||
	    (places->writing && pthread_tryjoin_np(places->writer, NULL) != 0))
		return;
	places->next_writing_us = monotonic_us() + WRITING_PERIOD;
	places->writing = compose_text(places) &&
			  pthread_create(&places->writer, NULL, write_text, places) == 0;
	places->unwritten = !places->writing;
}

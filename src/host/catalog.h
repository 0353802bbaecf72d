/* The catalog of an instance's streams: finding them by name, sharing out descriptors, and keeping
 * their buffers true to the files.
 *
 * Several streams can lead to one file, and each has a reader and a writer. At most one of those
 * writers has its window open, and no reader holds bytes that it may overwrite. So an operation
 * that its own buffer can serve checks nothing; every other one comes here first. */
#pragma once

#include "host/host.h"
#include "host/reader.h"
#include "host/writer.h"

typedef enum {
    SIDE_READ,
    SIDE_WRITE,
    SIDE_COUNT
} Side;

typedef enum {
    STANDARD_INPUT,
    STANDARD_OUTPUT,
    STANDARD_ERROR,
    STANDARD_COUNT
} StandardStream;

typedef struct Stream {
    Reader reader;
    Writer writer;
    int problem; /* What the last operation returned. */
    int refusal; /* Why it could not be opened for a write, if the program has not looked. */
    bool is_standard;
    bool is_private;    /* It is not found by its name. */
    bool is_unbuffered; /* By the program's wish. */
    bool is_active;     /* It holds a descriptor. Only active streams have anything buffered. */
    Value name;         /* Unused in a standard stream. */
    uint64_t last_used; /* By the catalog's clock. */
    struct Stream *next_in_bucket;
    struct Stream *next_active;
} Stream;

typedef struct {
    Value name; /* Owned, so that no other string can turn up at its address. */
    Stream *stream;
} RecentStream;

typedef struct {
    RecentStream recent[SIDE_COUNT];
    Waiter waiter;
    HostCallbacks callbacks;
    Stream **buckets;
    size_t bucket_count; /* Zero or a power of two. */
    size_t count;
    Stream *active;
    size_t active_count;
    uint64_t clock;
    Stream standard[STANDARD_COUNT];
} Catalog;

void catalog_init(Catalog *catalog, Runtime *runtime, const HostOptions *options);

static inline Heap *catalog_heap(const Catalog *catalog) {
    return &catalog->waiter.runtime->heap;
}

/* The stream of that name, or null. For VALUE_NONE and "" it is the default stream of that side. */
Stream *catalog_find(Catalog *catalog, Value name, Side side);

Stream *catalog_enter_slowly(Catalog *catalog, Value name, Side side);

/* As catalog_find(), but makes a stream, not yet open, if there is none. */
static inline Stream *catalog_enter(Catalog *catalog, Value name, Side side) {
    if (LIKELY(catalog->recent[side].name == name)) {
        return catalog->recent[side].stream;
    }
    return catalog_enter_slowly(catalog, name, side);
}

/* A new stream that its maker alone uses, unless the name is that of a standard one. */
Stream *catalog_enter_private(Catalog *catalog, Value name);

/* Frees a named stream that has been closed. */
void catalog_remove(Catalog *catalog, Stream *stream);

/* Valid while the stream and `buffer` last. */
Text catalog_name(const Catalog *catalog, const Stream *stream, TextBuffer *buffer);

/* Calls `visit` for every stream. */
void catalog_visit(Catalog *catalog, void (*visit)(Stream *stream, void *context), void *context);

/* Gives one side of a stream an examined descriptor, if it has none. Returns 0 or an errno, which
 * is EAGAIN for a named pipe that has no reader yet. */
int catalog_open(Catalog *catalog, Stream *stream, Side side);

/* Closes a named stream's descriptors, and drops what its buffers hold. Never unwinds. */
void catalog_close(Catalog *catalog, Stream *stream);

/* Writes out what any stream holds for a file. Returns whether there was anything. */
bool catalog_flush_file(Catalog *catalog, FileIdentity identity);

/* Makes way for a writer that is about to change its file from `offset` on. */
void catalog_claim_file(Catalog *catalog, const Writer *writer, int64_t offset);

/* Writes out every stream. Returns 0 unless that is cut short. Never unwinds. */
int catalog_flush(Catalog *catalog);

/* Sets standard input's descriptor, if it is a file, back to the first byte not yet read. */
void catalog_lend_input(Catalog *catalog);

/* After a command: any file may have changed, and standard input may have been read. */
void catalog_refresh(Catalog *catalog);

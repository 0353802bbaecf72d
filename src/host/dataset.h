/* The files that EXECIO has open, by DD name. Each has a stream of its own, so that no other name
 * for the file shares its position. Results are as in stream.h. */
#pragma once

#include "host/environment.h"
#include "host/stream.h"

typedef enum {
    ACCESS_READ,
    ACCESS_UPDATE,
    ACCESS_WRITE,
} Access;

/* Bytes of a file, and what is to take their place. */
typedef struct {
    int64_t offset;
    size_t length;
    Value line;
} Edit;

typedef struct Dataset {
    Value name; /* As the command gave it, but a DD name in upper case. */
    Access access;
    Stream *stream;
    Edit latest;        /* The line that may be updated; its offset is negative if none may. */
    VECTOR(Edit) edits; /* In order. Made all at once on closing, because lengths may change. */
    struct Dataset *next;
} Dataset;

/* How far the running command has got, so that it can be pending. */
typedef struct {
    int64_t lines_moved;
    bool has_moved_all;
    int64_t code;
} Progress;

typedef struct {
    Dataset *open;
    Progress progress;
    Value
        held; /* A line that was made up for writing, kept here so that unwinding cannot leak it. */
} Datasets;

enum {
    DATASET_UNBOUND = -4,
    DATASET_NOTHING_READ = -5,
    DATASET_LINE_PASSED = -6,
};

/* As stream_describe(), with those as well. */
const char *dataset_describe(int problem);

/* Null unless it is open. */
Dataset *dataset_find(Catalog *catalog, const Datasets *datasets, Text name);

/* On success it is the first of those that are open. */
int dataset_open(Catalog *catalog, Datasets *datasets, const EnvironmentVariables *variables,
                 Text name, Access access);

/* Moves forward to a line of a file, or to its end. */
int dataset_skip_to(Catalog *catalog, Dataset *dataset, int64_t line);

/* Always gives a string. */
int dataset_read(Catalog *catalog, Dataset *dataset, Value *line);

/* Adds a line or, with ACCESS_UPDATE, replaces the one last read. */
int dataset_write(Catalog *catalog, Dataset *dataset, Value line);

/* It is freed unless this unwinds. */
int dataset_close(Catalog *catalog, Datasets *datasets, Dataset *dataset);

/* Makes any edits, and leaves the streams for the catalog to close. Never unwinds. */
void dataset_finish(Catalog *catalog, Datasets *datasets);

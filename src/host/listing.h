/* Finding the files whose names match a pattern. */
#pragma once

#include "host/file.h"

typedef struct {
    Text pattern; /* A folder, and then a name with the shell's wildcards. */
    bool descends;
    bool ignores_case;
    bool needs_status; /* Otherwise a status only says whether it is of a folder. */
    void (*visit)(Text path, const struct stat *status, void *context); /* It may unwind. */
    void *context;
} ListingSearch;

/* Visits the matches by absolute path, in order of name. Symbolic links are not followed. */
int listing_search(Catalog *catalog, const ListingSearch *search);

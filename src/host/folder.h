/* Folders and their entries: making, moving, removing, dating and listing them. Functions that
 * return an int give 0 or an errno. */
#pragma once

#include "host/file.h"

#include <time.h>

/* The current folder belongs to the process, and so to all of its instances. */
int folder_enter(Catalog *catalog, Value name);

int folder_make(Catalog *catalog, Value name);
int folder_remove(Catalog *catalog, Value name);
int folder_remove_file(Catalog *catalog, Value name);

/* Between file systems a plain file is copied, and a link is symbolic. */
int folder_move(Catalog *catalog, Value from, Value to);
int folder_link(Catalog *catalog, Value from, Value to);

/* Whether the name is taken, if only by a link that leads nowhere. */
bool folder_has(Runtime *runtime, Text name);
bool folder_has_link(Runtime *runtime, Text name);

/* Of the file system that holds `name`, in bytes. */
int folder_space(Catalog *catalog, Value name, uint64_t *available, uint64_t *total);

/* A moment in local time, by a format of strftime(). */
Text folder_spell_time(time_t moment, const char *format, TextBuffer *buffer);

/* Sets when a file was last changed, from "yyyy-mm-dd" and "hh:mm:ss" in local time. A part that is
 * VALUE_NONE is kept, but if both are the time is now. */
int folder_set_time(Catalog *catalog, Value name, Value date, Value time);

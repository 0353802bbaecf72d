/* The names that a thread has registered. They match in any letter case. */
#pragma once

#include "saa/thread.h"

typedef enum {
    ENTRY_FUNCTION,
    ENTRY_SUBCOMMAND,
    ENTRY_EXIT,
    ENTRY_MACRO,
} EntryKind;

enum {
    USER_AREA_SIZE = 8,
};

typedef void (*Handler)(void);

/* It owns its strings, and lasts only until a handler is called, which may deregister it. */
typedef struct Entry {
    EntryKind kind;
    rgl_string name; /* In upper case. */
    Handler handler;
    char *library; /* That the handler is in, or null. */
    UCHAR user_area[USER_AREA_SIZE];
    struct Entry *namesake; /* An earlier one, from another library. */
    rgl_string module;      /* A macro's. */
    USHORT position;        /* Likewise. */
} Entry;

/* The latest with this name, or null. */
Entry *registry_find(Thread *thread, EntryKind kind, rgl_string name);

/* A new entry, with only its kind and name. Null if there is no memory. */
Entry *registry_add(Thread *thread, EntryKind kind, rgl_string name);

void registry_remove(Thread *thread, Entry *entry);
void registry_clear(Thread *thread);

/* Visits the latest entry of each name, which `visit` may not remove. */
void registry_visit(Thread *thread, EntryKind kind, void (*visit)(void *data, Entry *entry),
                    void *data);

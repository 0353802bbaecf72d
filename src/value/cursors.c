/* Giving out cursors, and taking them back. */
#include "value/cursors.h"

/* In halves, since for the whole GCC chooses a string instruction that is slow to start. */
static void blank(Cursor *cursor) {
    memset(cursor, 0, sizeof(Cursor) / 2);
    memset((char *)cursor + sizeof(Cursor) / 2, 0, sizeof(Cursor) / 2);
}

static void clear(Runtime *runtime, Cursor *cursor) {
    VECTOR_FREE(&runtime->heap, &cursor->starts);
    VECTOR_FREE(&runtime->heap, &cursor->milestones);
    Value plain = cursor->plain;
    blank(cursor);
    value_release(runtime, plain);
}

Cursor *cursors_claim(Runtime *runtime, String *string) {
    if (runtime->cursors == NULL) {
        runtime->cursors = heap_allocate_zeroed(&runtime->heap, sizeof(Cursors));
    }
    Cursor *set = cursors_set(runtime->cursors, string);
    Cursor *cursor = &set[0];
    for (size_t way = 1; way < CURSORS_WAYS && cursor->string != string; way++) {
        if (set[way].string == string || set[way].last_used < cursor->last_used) {
            cursor = &set[way];
        }
    }
    clear(runtime, cursor);
    cursor->string = string;
    if (!string->object.immortal) {
        string->object.has_cursor = true;
    }
    return cursor;
}

void cursors_forget(Runtime *runtime, String *string) {
    Cursor *cursor = cursors_lookup(runtime, string);
    if (cursor != NULL) {
        clear(runtime, cursor);
    }
}

void cursors_follow(Runtime *runtime, String *from, String *to) {
    Cursor *cursor = from->object.has_cursor ? cursors_lookup(runtime, from) : NULL;
    if (cursor != NULL) {
        Cursor known = *cursor;
        known.string = to;
        known.stretch = (Stretch){0};
        blank(cursor);
        *cursors_claim(runtime, to) = known;
    }
}

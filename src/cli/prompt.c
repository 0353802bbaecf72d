/* Gathering lines into entries. */
#include "cli/prompt.h"

#include "cli/editor.h"

#include <stdio.h>
#include <stdlib.h>

static bool take_interrupt(Instance *instance) {
    return atomic_fetch_and(&instance->runtime.attention, ~(unsigned)ATTENTION_INTERRUPT) &
           ATTENTION_INTERRUPT;
}

/* Adds a line to `*entry`, which may be null. False at the end of the input or on an interrupt. */
static bool read_more(const Editor *editor, char **entry) {
    char *line = editor_read(editor, *entry == NULL ? "rexx> " : "  ... ");
    if (line == NULL) {
        return false;
    }
    char *joined = NULL;
    bool has_room = asprintf(&joined, "%s%s\n", *entry != NULL ? *entry : "", line) >= 0;
    free(line);
    free(*entry);
    *entry = has_room ? joined : NULL;
    return has_room;
}

void prompt_run(Instance *instance) {
    Editor editor;
    editor_open(&editor);
    (void)puts("Regulus " REGULUS_VERSION ". Type Rexx clauses; EXIT or Ctrl-D ends.");
    (void)fflush(stdout);
    char *entry = NULL;
    for (Entered entered = ENTERED_DONE; entered != ENTERED_EXIT;) {
        if (read_more(&editor, &entry)) {
            take_interrupt(instance);
            entered = instance_enter(instance, text_of(entry));
        } else {
            bool goes_on =
                take_interrupt(instance) && strcmp(instance->interruption, "SIGINT") == 0;
            entered = goes_on ? ENTERED_DONE : ENTERED_EXIT;
            (void)puts("");
        }
        if (entered != ENTERED_UNFINISHED) {
            free(entry);
            entry = NULL;
        }
    }
    editor_close(&editor);
}

/* Reading lines for the prompt. Editing and history come from libedit, which is loaded only here so
 * that other runs do not pay for it. Without it, the terminal's own editing remains. */
#include "cli/prompt.h"

#include <dlfcn.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char *(*read)(const char *prompt);
    int (*remember)(const char *line);
    int (*save)(const char *path);
    char history[PATH_MAX];
} Editor;

static char *read_plainly(const char *prompt) {
    (void)fputs(prompt, stdout);
    (void)fflush(stdout);
    char *line = NULL;
    size_t size = 0;
    if (getline(&line, &size, stdin) < 0) {
        clearerr(stdin);
        free(line);
        return NULL;
    }
    line[strcspn(line, "\n")] = '\0';
    return line;
}

static void open_editor(Editor *editor) {
    enum {
        HISTORY_LINES = 1000
    };
    *editor = (Editor){.read = read_plainly};
    void *library = dlopen("libedit.so.2", RTLD_NOW);
    library = library != NULL ? library : dlopen("libedit.so.0", RTLD_NOW);
    if (library == NULL) {
        return;
    }
    (void)setlocale(LC_CTYPE, "");
    editor->read = dlsym(library, "readline");
    editor->remember = dlsym(library, "add_history");
    const char *home = getenv("HOME");
    if (home != NULL &&
        snprintf(editor->history, PATH_MAX, "%s/.regulus_history", home) < PATH_MAX) {
        editor->save = dlsym(library, "write_history");
        ((int (*)(const char *))dlsym(library, "read_history"))(editor->history);
    }
    ((void (*)(int))dlsym(library, "stifle_history"))(HISTORY_LINES);
}

static bool take_interrupt(Instance *instance) {
    return atomic_fetch_and(&instance->runtime.attention, ~(unsigned)ATTENTION_INTERRUPT) &
           ATTENTION_INTERRUPT;
}

/* Adds a line to `*entry`, which may be null. False at the end of the input or on an interrupt. */
static bool read_more(const Editor *editor, char **entry) {
    char *line = editor->read(*entry == NULL ? "rexx> " : "  ... ");
    if (line == NULL) {
        return false;
    }
    if (editor->remember != NULL && line[0] != '\0') {
        editor->remember(line);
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
    open_editor(&editor);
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
    if (editor.save != NULL) {
        editor.save(editor.history);
    }
}

/* The line editor. */
#include "cli/editor.h"

#include <dlfcn.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

void editor_open(Editor *editor) {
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

char *editor_read(const Editor *editor, const char *prompt) {
    char *line = editor->read(prompt);
    if (line != NULL && line[0] != '\0' && editor->remember != NULL) {
        editor->remember(line);
    }
    return line;
}

void editor_close(const Editor *editor) {
    if (editor->save != NULL) {
        editor->save(editor->history);
    }
}

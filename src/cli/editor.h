/* Reading lines at a terminal. Editing and history come from libedit, which is loaded only here so
 * that other runs do not pay for it. Without it, the terminal's own editing remains. */
#pragma once

#include <limits.h>

typedef struct {
    char *(*read)(const char *prompt);
    int (*remember)(const char *line);
    int (*save)(const char *path);
    char history[PATH_MAX];
} Editor;

void editor_open(Editor *editor);

/* From malloc, without its line end. Null at the end of the input or on an interrupt. */
char *editor_read(const Editor *editor, const char *prompt);

void editor_close(const Editor *editor);

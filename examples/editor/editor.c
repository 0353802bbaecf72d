/* A batch editor whose macros are written in Rexx.
 *
 *     editor MACRO [ARGUMENT] < before > after
 *
 * The macro starts above the first line, and gives the commands NEXT, DELETE, REPLACE text and
 * INSERT text. NEXT sets the variable LINE, and fails at the end; LINENUMBER() is a function.
 *
 * A macro may come from anyone: it is granted nothing, and has a limit on its work and its memory.
 */
#define _POSIX_C_SOURCE 200809L

#include <regulus.h>

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    FUEL = 100 * 1000 * 1000,
    MEMORY = 64 << 20,
};

/* Lines above the current one have been written, and those below it are still to be read. */
typedef struct {
    char *line;
    size_t capacity;
    ssize_t length; /* Negative while there is no current line. */
    size_t number;
} Editor;

static void write_line(const char *bytes, size_t length) {
    (void)fwrite(bytes, 1, length, stdout);
    (void)putchar('\n');
}

static bool move_down(Editor *editor) {
    if (editor->length >= 0) {
        write_line(editor->line, (size_t)editor->length);
    }
    editor->length = getline(&editor->line, &editor->capacity, stdin);
    if (editor->length < 0) {
        return false;
    }
    editor->length -= editor->line[editor->length - 1] == '\n';
    editor->number++;
    return true;
}

/* Whether the command starts with this word. If so, `rest` is what follows it. */
static bool is_command(rgl_string command, const char *word, rgl_string *rest) {
    size_t length = strlen(word);
    if (strncasecmp(command.bytes, word, length) != 0 ||
        (command.length > length && command.bytes[length] != ' ')) {
        return false;
    }
    length += command.length > length;
    *rest = (rgl_string){command.bytes + length, command.length - length};
    return true;
}

static rgl_reply obey(rgl_instance *instance, const rgl_request *request) {
    Editor *editor = request->data;
    rgl_string command = request->arguments[0];
    rgl_string rest;
    if (is_command(command, "NEXT", &rest)) {
        if (!move_down(editor)) {
            return rgl_answer_command(instance, rgl_text("1"), RGL_COMMAND_ERROR);
        }
        rgl_string line = {editor->line, (size_t)editor->length};
        if (rgl_set(instance, rgl_text("LINE"), RGL_DIRECT, line) != RGL_OK) {
            return rgl_raise(instance, 48, "LINE cannot be set");
        }
    } else if (is_command(command, "INSERT", &rest)) {
        write_line(rest.bytes, rest.length);
    } else if (is_command(command, "REPLACE", &rest)) {
        write_line(rest.bytes, rest.length);
        editor->length = -1;
    } else if (is_command(command, "DELETE", &rest)) {
        editor->length = -1;
    } else {
        return rgl_answer_command(instance, rgl_text("-1"), RGL_COMMAND_FAILURE);
    }
    return RGL_ANSWERED;
}

static rgl_reply line_number(rgl_instance *instance, const rgl_request *request) {
    if (request->count != 0) {
        return rgl_raise(instance, 40, "LINENUMBER takes no arguments");
    }
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%zu", ((const Editor *)request->data)->number);
    return rgl_answer(instance, rgl_text(digits));
}

static bool show_message(void *data, rgl_string bytes) {
    (void)data;
    return fwrite(bytes.bytes, 1, bytes.length, stderr) == bytes.length;
}

static bool edit(const rgl_image *macro, const char *argument) {
    Editor editor = {.length = -1};
    rgl_options options = {
        .fuel = FUEL,
        .max_memory = MEMORY,
        .functions = &(rgl_binding){"LINENUMBER", line_number, &editor},
        .function_count = 1,
        .environments = &(rgl_binding){"EDIT", obey, &editor},
        .environment_count = 1,
        .environment = "EDIT",
        .output = show_message,
        .error = show_message,
    };
    rgl_instance *instance = rgl_start(macro, &options, (rgl_string[]){rgl_text(argument)}, 1);
    rgl_state state = instance != NULL ? rgl_run(instance) : RGL_FAILED;
    if (state == RGL_OUT_OF_FUEL) {
        (void)fputs("editor: the macro has run for too long\n", stderr);
    }
    while (state == RGL_FINISHED && move_down(&editor)) {
    }
    rgl_instance_free(instance);
    free(editor.line);
    return state == RGL_FINISHED;
}

int main(int count, char **words) {
    if (count < 2 || count > 3) {
        (void)fputs("usage: editor MACRO [ARGUMENT] < before > after\n", stderr);
        return 2;
    }
    rgl_error *error = NULL;
    rgl_image *macro = rgl_admit_file(words[1], &(rgl_admission){.is_metered = true}, &error);
    if (macro == NULL) {
        (void)fputs(error->report, stderr);
        rgl_error_free(error);
        return 1;
    }
    bool is_edited = edit(macro, words[2]);
    rgl_image_free(macro);
    return is_edited && fflush(stdout) == 0 ? 0 : 1;
}

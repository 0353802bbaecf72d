/* Starting processes with posix_spawn(), whose cost does not grow with the instance's memory. */
#include "host/launch.h"

#include "base/scan.h"
#include "host/file.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <unistd.h>

#define SHELL "/bin/sh"
#define DEFAULT_PATH "/usr/local/bin:/usr/bin:/bin"

static int spawn(const Launch *launch, const char *path, char *const *words, pid_t *process) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int problem = 0;
    for (int target = 0; target < STANDARD_COUNT && problem == 0; target++) {
        if (launch->descriptors[target] != target) {
            problem =
                posix_spawn_file_actions_adddup2(&actions, launch->descriptors[target], target);
        }
    }
    /* The interpreter ignores these two, which a command would inherit. */
    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    if (problem == 0) {
        problem = posix_spawn(process, path, &actions, &attributes, words,
                              environment_entries(launch->variables));
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

/* Writes each word with a null after it, and returns their number. Quotes and backslashes work as
 * in the shell, except that a backslash between double quotes escapes only itself and the quote. */
static size_t split_words(Text text, char *to) {
    const char *end = text_end(text);
    size_t count = 0;
    for (const char *at = text.bytes; (at = scan_past_blanks(at, end)) < end; count++) {
        for (char quote = '\0'; at < end && (quote != '\0' || !text_is_blank(*at)); at++) {
            bool escapes = *at == '\\' && at + 1 < end &&
                           (quote == '\0' || (quote == '"' && (at[1] == '"' || at[1] == '\\')));
            if (escapes) {
                *to++ = *++at;
            } else if (*at == quote) {
                quote = '\0';
            } else if (quote == '\0' && (*at == '"' || *at == '\'')) {
                quote = *at;
            } else {
                *to++ = *at;
            }
        }
        *to++ = '\0';
    }
    return count;
}

/* posix_spawnp() would search the process's PATH, which need not be the instance's. */
int launch_find_program(const EnvironmentVariables *variables, const char *name, Path *path) {
    if (strchr(name, '/') != NULL) {
        size_t length = (size_t)snprintf(path->bytes, sizeof path->bytes, "%s", name);
        return length < sizeof path->bytes ? 0 : ENAMETOOLONG;
    }
    const char *folder = environment_get(variables, text_of("PATH"));
    folder = folder != NULL ? folder : DEFAULT_PATH;
    int problem = ENOENT;
    for (;;) {
        const char *end = strchrnul(folder, ':');
        int length = snprintf(path->bytes, sizeof path->bytes, "%.*s%s/%s", (int)(end - folder),
                              folder, end == folder ? "." : "", name);
        struct stat status;
        if ((size_t)length < sizeof path->bytes && stat(path->bytes, &status) == 0 &&
            !S_ISDIR(status.st_mode)) {
            if (access(path->bytes, X_OK) == 0) {
                return 0;
            }
            problem = EACCES;
        }
        if (*end == '\0') {
            return problem;
        }
        folder = end + 1;
    }
}

static int spawn_words(Heap *heap, const Launch *launch, char *word, size_t count, pid_t *process) {
    Path path;
    int problem = count > 0 ? launch_find_program(launch->variables, word, &path) : ENOENT;
    if (problem != 0) {
        return problem;
    }
    /* The slot before the first word is for the shell, should this be a script with no #! line. */
    size_t size = (count + 2) * sizeof(char *);
    char **words = heap_allocate_zeroed(heap, size);
    for (size_t index = 1; index <= count; index++, word += strlen(word) + 1) {
        words[index] = word;
    }
    problem = spawn(launch, path.bytes, words + 1, process);
    if (problem == ENOEXEC) {
        words[0] = "sh";
        words[1] = path.bytes;
        problem = spawn(launch, SHELL, words, process);
    }
    heap_free(heap, words, size);
    return problem;
}

int launch_start(Runtime *runtime, const Launch *launch, pid_t *process) {
    Text text = launch->text;
    if (memchr(text.bytes, '\0', text.length) != NULL) {
        return EINVAL;
    }
    runtime->scratch.count = 0;
    VECTOR_RESERVE(&runtime->heap, &runtime->scratch, text.length + 1);
    char *copy = runtime->scratch.items;
    if (!launch->uses_shell) {
        return spawn_words(&runtime->heap, launch, copy, split_words(text, copy), process);
    }
    *text_copy(copy, text) = '\0';
    return spawn(launch, SHELL, (char *const[]){"sh", "-c", "--", copy, NULL}, process);
}

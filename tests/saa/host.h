/* What the tests of the SAA interface share.
 *
 * Each is linked with libregina.so.3, and is run with ours and then with Regina's, which checks the
 * expectations themselves. What Regina lacks or gets wrong is tested only if is_regulus(). */
#pragma once

#define INCL_REXXSAA
#include "../unit/check.h"
#include "rexxsaa.h"

#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#define STRING(text) ((RXSTRING){strlen(text), (char *)(text)})

static inline bool is(RXSTRING string, const char *text) {
    return string.strptr != NULL && string.strlength == strlen(text) &&
           memcmp(string.strptr, text, string.strlength) == 0;
}

/* Frees the string too. */
static inline bool was(RXSTRING string, const char *text) {
    bool matches = is(string, text);
    if (!matches) {
        (void)fprintf(stderr, "got \"%.*s\"\n", (int)RXSTRLEN(string), string.strptr);
    }
    free(string.strptr);
    return matches;
}

static inline bool is_regulus(void) {
    char buffer[100];
    RXSTRING version = {sizeof buffer, buffer};
    ReginaVersion(&version);
    return strncmp(buffer, "REXX-Regulus", strlen("REXX-Regulus")) == 0;
}

/* For a handler's result. */
static inline APIRET put(PRXSTRING result, const char *text) {
    if (strlen(text) >= RXSTRLEN(*result)) {
        result->strptr = RexxAllocateMemory(strlen(text) + 1);
    }
    result->strlength = strlen(text);
    memcpy(result->strptr, text, result->strlength + 1);
    return 0;
}

static inline LONG start(const char *source, PRXSYSEXIT exits, PRXSTRING result) {
    RXSTRING instore[2] = {STRING(source)};
    LONG error =
        (LONG)RexxStart(0, NULL, "test", instore, "HOST", RXSUBROUTINE, exits, NULL, result);
    free(instore[1].strptr);
    return error;
}

static inline bool gives_with(PRXSYSEXIT exits, const char *source, const char *expected) {
    RXSTRING result = {0};
    LONG error = start(source, exits, &result);
    return was(result, expected) && error == 0;
}

static inline bool gives(const char *source, const char *expected) {
    return gives_with(NULL, source, expected);
}

static inline void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

static inline void enter_new_folder(char *pattern) {
    CHECK(mkdtemp(pattern) != NULL && chdir(pattern) == 0);
}

static inline void leave_folder(const char *name) {
    CHECK(chdir("..") == 0 && rmdir(name) == 0);
}

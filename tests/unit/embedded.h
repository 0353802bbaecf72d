/* What the tests of regulus.h share. They see only that header, and link with the shared library.
 */
#pragma once

#include "check.h"

#include <regulus.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* An array of strings and its length, as two arguments. A null is an omitted one. */
#define ARGUMENTS(...)                                              \
    strings_of((rgl_string[8]){{0}}, (const char *[]){__VA_ARGS__}, \
               COUNT(((const char *[]){__VA_ARGS__}))),             \
        COUNT(((const char *[]){__VA_ARGS__}))

static inline const rgl_string *strings_of(rgl_string *strings, const char **texts, size_t count) {
    for (size_t index = 0; index < count; index++) {
        strings[index] = rgl_text(texts[index]);
    }
    return strings;
}

static inline bool is(rgl_string string, const char *text) {
    bool is_same = string.bytes != NULL && string.length == strlen(text) &&
                   memcmp(string.bytes, text, string.length + 1) == 0;
    if (!is_same) {
        fprintf(stderr, "expected \"%s\", found \"%s\"\n", text,
                string.bytes != NULL ? string.bytes : "(no value)");
    }
    return is_same;
}

static inline rgl_image *admit_with(const char *source, rgl_admission admission) {
    rgl_error *error = NULL;
    rgl_image *image = rgl_admit("test", rgl_text(source), &admission, &error);
    if (image == NULL) {
        fputs(error->report, stderr);
    }
    CHECK(image != NULL);
    return image;
}

/* An image with its one instance. */
typedef struct {
    rgl_image *image;
    rgl_instance *instance;
} Run;

static inline Run start_with(const char *source, rgl_admission admission, rgl_options options) {
    rgl_image *image = admit_with(source, admission);
    Run run = {image, rgl_start(image, &options, NULL, 0)};
    CHECK(run.instance != NULL);
    return run;
}

static inline Run start(const char *source, rgl_options options) {
    return start_with(source, (rgl_admission){.is_metered = options.fuel != 0}, options);
}

static inline void finish(Run run) {
    CHECK(rgl_instance_free(run.instance));
    rgl_image_free(run.image);
}

/* Whether a run or a call, which gave `state`, has returned this text or ended in this error. */
static inline bool returned(rgl_instance *instance, rgl_state state, const char *text) {
    if (state == RGL_FAILED) {
        fputs(rgl_failure(instance)->report, stderr);
    }
    return state == RGL_FINISHED && is(rgl_result(instance), text);
}

static inline bool failed(rgl_instance *instance, rgl_state state, int number) {
    return state == RGL_FAILED && rgl_failure(instance)->number == number &&
           rgl_result(instance).bytes == NULL;
}

static inline bool gives(const char *source, rgl_options options, const char *text) {
    Run run = start(source, options);
    bool has_returned = returned(run.instance, rgl_run(run.instance), text);
    finish(run);
    return has_returned;
}

static inline bool fails(const char *source, rgl_options options, int number) {
    Run run = start(source, options);
    bool has_failed = failed(run.instance, rgl_run(run.instance), number);
    finish(run);
    return has_failed;
}

/* Collects a stream, as a writer whose data is a Transcript. */
typedef struct {
    char text[2048];
    size_t length;
} Transcript;

static inline bool record(void *data, rgl_string bytes) {
    Transcript *transcript = data;
    CHECK(bytes.length < sizeof transcript->text - transcript->length);
    memcpy(transcript->text + transcript->length, bytes.bytes, bytes.length);
    transcript->length += bytes.length;
    return true;
}

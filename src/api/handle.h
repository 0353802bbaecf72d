/* What the public header's images and instances are made of, and what their functions share.
 * Nothing may unwind out of a public function, so all that can is done under handle_attempt(). */
#pragma once

#include "api/pulse.h"
#include "regulus.h"
#include "vm/embedder.h"
#include "vm/report.h"

#define HANDLE_DEFAULT_MEMORY ((size_t)1 << 30)

struct rgl_image {
    Runtime home;
    Bundle bundle;
    const Image *core;
    const Engine *engine;
    Tier *tier; /* These two are null, or neither is. */
    Pulse *pulse;
};

/* A string for the host, with a zero after it. It is outside the instance's quota, so that a
 * program cannot keep the host from reading its values by filling that. */
typedef struct {
    char *bytes;
    size_t capacity;
} Copy;

typedef struct OpenRequest OpenRequest;

struct rgl_instance {
    Embedder embedder;
    Instance *core;
    rgl_options options;
    OpenRequest *request; /* The innermost, or null. */
    rgl_error *failure;
    Copy result;
    rgl_string returned; /* In `result`. */
    Copy fetched;
    bool has_begun;
    Listener listener;
    rgl_image *thawed; /* The program that came with a frozen instance, or null. */
};

static inline rgl_instance *handle_of(const Instance *core) {
    return (rgl_instance *)core->embedder;
}

/* No value gives the empty text. */
static inline Text handle_text(rgl_string string) {
    return string.bytes != NULL ? (Text){string.bytes, string.length} : text_of("");
}

/* VALUE_NONE for no value. It may unwind. */
Value handle_value(Runtime *runtime, rgl_string string);

/* The text of a borrowed value, valid until `copy` is used again. It may unwind. */
rgl_string handle_copy(Runtime *runtime, Copy *copy, Value value);

/* RGL_OK, or RGL_NO_MEMORY if `body` unwound. An interrupt does not cut it short. */
rgl_status handle_attempt(rgl_instance *instance, void (*body)(void *context), void *context);

/* Writes out what is buffered for descriptors and files, as far as that can be done now. */
void handle_flush(rgl_instance *instance);

/* Errors, for rgl_error_free(). If there is no memory for one, it says that instead. */

rgl_error *handle_error(ErrorCode code, Text message, const Report *report);

/* For a fault outside any running code. `rejected` has the source, if the fault has an offset. */
rgl_error *handle_rejection(const Fault *fault, Text name, const Module *rejected);

/* Gives the host an error with no place, unless `error` is null. */
void handle_refuse(rgl_error **error, ErrorCode code, const char *description);

/* Images and instances, for the files that make them in other ways */

/* An image that has nothing in it yet, and what to admit it for. Null if there is no memory. */
rgl_image *handle_create_image(const rgl_admission *admission, Target *target);

/* Gives an image that now has its core the tier that `engine` asks for. False, with the reason in
 * `problem`, if that insists on native code and there can be none. */
bool handle_add_tier(rgl_image *image, rgl_engine engine, char *problem, size_t size);

/* An instance that has no core yet, and the options to make one with. Null likewise. */
rgl_instance *handle_create(const rgl_options *options, InstanceOptions *core_options);

/* Gives it its core and its fuel. */
void handle_attach(rgl_instance *instance, Instance *core);

/* Lets one that has its core use the image's tier. */
void handle_share_tier(rgl_instance *instance, const rgl_image *image);

/* Frees all but the core. */
void handle_destroy(rgl_instance *instance);

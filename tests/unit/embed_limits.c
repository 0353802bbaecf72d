/* On a host's thread with a small stack, deep nesting gives the right result or is refused. */
#include "embedded.h"

#include <pthread.h>

enum {
    SMALL_STACK = 256 << 10,
    DEEPEST = 9000, /* Within the fixed limit, but far more than such a stack holds. */
};

typedef struct {
    const char *start, *opening, *middle, *closing, *end;
} Nest;

/* Each returns 1. */
static const Nest nests[] = {
    {"return ", "(", "1", ")"},
    {"return ", "abs(", "1", ")"},
    {"", "do 1;", "return 1", ";end"},
    {"", "select; when 1 then ", "return 1", ";end"},
    {"interpret 'return ", "(", "1", ")", "'"},
    {"options levelb; x = 1; exit ", "x * (", "x", ")"},
    {"options levelb; x = 1; exit ", "x * ", "x", ""},
    {"options levelb; x = 1; exit ", "x = 0 | ", "x = 1", ""},
    {"options levelb; trace off; x = 1; exit ", "x * ", "x", ""},
    {"options levelb; a = .int[]; a[1] = 1; exit ", "a[", "1", "]"},
    {"options levelb;", "do 1;", "exit 1", ";end"},
    {"options levelb;", "do;", "exit 1", ";on signal; nop; end"},
};

static char *spell(const Nest *nest, size_t depth) {
    char *source = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&source, &length);
    CHECK(stream != NULL);
    fputs(nest->start, stream);
    for (size_t level = 0; level < depth; level++) {
        fputs(nest->opening, stream);
    }
    fputs(nest->middle, stream);
    for (size_t level = 0; level < depth; level++) {
        fputs(nest->closing, stream);
    }
    fputs(nest->end != NULL ? nest->end : "", stream);
    CHECK(fclose(stream) == 0);
    return source;
}

static void check_refusal(const rgl_error *error) {
    CHECK(strstr(error->message, "nested too deeply for this thread's C stack") != NULL);
}

static bool runs(const Nest *nest, size_t depth) {
    char *source = spell(nest, depth);
    rgl_error *error = NULL;
    Run run = {rgl_admit("test", rgl_text(source), NULL, &error)};
    free(source);
    if (run.image == NULL) {
        check_refusal(error);
        rgl_error_free(error);
        return false;
    }
    run.instance = rgl_start(run.image, NULL, NULL, 0);
    bool has_run = rgl_run(run.instance) == RGL_FINISHED;
    if (has_run) {
        CHECK(is(rgl_result(run.instance), "1"));
    } else {
        check_refusal(rgl_failure(run.instance));
    }
    finish(run);
    return has_run;
}

/* A host's own frames can be large. */
static rgl_reply back(rgl_instance *instance, const rgl_request *request) {
    volatile char ballast[4096];
    ballast[0] = 1;
    if (rgl_call(instance, "f", NULL, 0) == RGL_FINISHED) {
        return rgl_answer(instance, rgl_result(instance));
    }
    check_refusal(rgl_failure(instance));
    return rgl_answer(instance, rgl_text(ballast[0] == 1 ? "refused" : "overwritten"));
}

static void *on_small_stack(void *unused) {
    for (const Nest *nest = nests; nest < nests + COUNT(nests); nest++) {
        CHECK(runs(nest, 20));
        for (size_t depth = 30; depth < DEEPEST && runs(nest, depth); depth += depth / 8) {
        }
        CHECK(!runs(nest, DEEPEST));
    }
    rgl_options options = {.functions = &(rgl_binding){"back", back}, .function_count = 1};
    CHECK(gives("f: return back()", options, "refused"));
    CHECK(gives("return f(99999); f: if arg(1) = 0 then return 1; return f(arg(1) - 1)", options,
                "1"));
    return NULL;
}

int main(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, SMALL_STACK) == 0);
    CHECK(pthread_create(&thread, &attributes, on_small_stack, NULL) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
    return 0;
}

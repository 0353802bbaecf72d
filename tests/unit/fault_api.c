/* Every fault through regulus.h: compiling, saving, loading, running, freezing and thawing. A step
 * gives the right result or names the fault. One that failed is then taken again, with the same
 * image or instance, and must give the right result after all.
 *
 * Each program in fault_programs/ returns what its routine `work` does. If that is told of a
 * failure by a return code or a condition, it returns "failed" and the reason. */
#include "embedded.h"
#include "fault_sweep.h"

#include <glob.h>
#include <signal.h>

enum {
    FUEL_BEFORE_FREEZING = 3000,
    AMPLE_FUEL = 1 << 30,
};

typedef struct {
    const char *path;
    rgl_admission admission;
    rgl_image *image;
    rgl_string module;
    char result[SWEEP_TEXT_LIMIT];
} Subject;

static char told[SWEEP_TEXT_LIMIT]; /* On the error stream, and in the result of a failed run. */

static bool tell(void *data, rgl_string bytes) {
    size_t length = strlen(told);
    snprintf(told + length, sizeof told - length, "%.*s", (int)bytes.length, bytes.bytes);
    return true;
}

static rgl_reply echo(rgl_instance *instance, const rgl_request *request) {
    return rgl_answer(instance, request->arguments[0]);
}

static const rgl_options options = {.grants = RGL_GRANT_ALL,
                                    .error = tell,
                                    .functions = &(const rgl_binding){"ECHO", echo},
                                    .function_count = 1};

static void blame(rgl_error *error) {
    sweep_blame(error->report);
    rgl_error_free(error);
}

static bool are_equal(rgl_string a, rgl_string b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

/* Compiling, saving and loading */

static void expect_module(const Subject *subject, rgl_image *image) {
    rgl_string module = rgl_save(image);
    if (module.bytes == NULL) {
        sweep_blame_memory();
        module = rgl_save(image);
    }
    EXPECT(are_equal(module, subject->module), "another module was made");
    rgl_bytes_free(module);
    rgl_image_free(image);
}

static void compile(void *context) {
    const Subject *subject = context;
    rgl_error *error = NULL;
    rgl_image *image = rgl_admit_file(subject->path, &subject->admission, &error);
    image != NULL ? expect_module(subject, image) : blame(error);
}

static void load(void *context) {
    const Subject *subject = context;
    rgl_error *error = NULL;
    rgl_image *image = rgl_admit("saved", subject->module, &subject->admission, &error);
    image != NULL ? expect_module(subject, image) : blame(error);
}

/* Running */

static rgl_instance *start_instance(const Subject *subject, rgl_options chosen) {
    told[0] = '\0';
    rgl_instance *instance = rgl_start(subject->image, &chosen, ARGUMENTS("a long argument"));
    if (instance == NULL) {
        sweep_blame_memory();
        instance = rgl_start(subject->image, &chosen, ARGUMENTS("a long argument"));
    }
    return instance;
}

/* False if the run failed. Level B gives the reason for a late write only when it ends. */
static bool has_succeeded(Subject *subject, rgl_instance *instance, rgl_state state) {
    CHECK(state == RGL_FINISHED || state == RGL_FAILED);
    const char *result = state == RGL_FINISHED ? rgl_result(instance).bytes : "failed";
    result = result != NULL ? result : "(no value)";
    if (strncmp(result, "failed", strlen("failed")) == 0) {
        tell(NULL, rgl_text(state == RGL_FAILED ? rgl_failure(instance)->report : result));
        EXPECT(injection->kind != INJECT_NOTHING && injector_has_fired(), told);
        injector_disarm();
        return false;
    }
    if (sweep_is_rehearsal()) {
        snprintf(subject->result, sizeof subject->result, "%s", result);
    }
    EXPECT(strcmp(result, subject->result) == 0, result);
    return true;
}

static void end_instance(rgl_instance *instance, bool has_failed) {
    if (!rgl_instance_free(instance) || has_failed) {
        injection->kind = sweeps.kind;
        sweep_blame(told);
    }
}

/* A main program in Level B cannot return a string. */
static rgl_state begin(const Subject *subject, rgl_instance *instance) {
    return strstr(subject->path, ".crexx") != NULL ? rgl_call(instance, "work", NULL, 0)
                                                   : rgl_run(instance);
}

static void run(void *context) {
    Subject *subject = context;
    rgl_instance *instance = start_instance(subject, options);
    bool has_failed = !has_succeeded(subject, instance, begin(subject, instance));
    if (has_failed) {
        has_succeeded(subject, instance, rgl_call(instance, "work", NULL, 0));
    }
    end_instance(instance, has_failed);
}

/* Freezing */

static rgl_string freeze(rgl_instance *instance) {
    rgl_error *error = NULL;
    rgl_string frozen = rgl_freeze(instance, &error);
    if (frozen.bytes == NULL) {
        blame(error);
        frozen = rgl_freeze(instance, NULL);
    }
    return frozen;
}

static rgl_instance *thaw(const Subject *subject, rgl_string frozen) {
    rgl_options chosen = options;
    chosen.fuel = AMPLE_FUEL;
    rgl_error *error = NULL;
    rgl_instance *instance = rgl_thaw(frozen, &subject->admission, &chosen, &error);
    if (instance == NULL) {
        blame(error);
        instance = rgl_thaw(frozen, &subject->admission, &chosen, NULL);
    }
    return instance;
}

/* Faults in the running have been seen already. */
static void move(void *context) {
    Subject *subject = context;
    injector_disarm();
    rgl_options chosen = options;
    chosen.fuel = FUEL_BEFORE_FREEZING;
    rgl_instance *instance = start_instance(subject, chosen);
    CHECK(rgl_run(instance) == RGL_OUT_OF_FUEL);
    injection->kind = sweeps.kind;
    rgl_string frozen = freeze(instance);
    CHECK(frozen.bytes != NULL);
    end_instance(instance, false);
    instance = thaw(subject, frozen);
    injector_disarm();
    EXPECT(instance != NULL, "it cannot be thawed");
    if (instance != NULL) {
        has_succeeded(subject, instance, rgl_run(instance));
        end_instance(instance, false);
    }
    rgl_bytes_free(frozen);
}

/* The host's own requests */

static bool count_variable(void *count, rgl_string name, rgl_string value) {
    ++*(size_t *)count;
    return true;
}

/* Makes the request, and again if there was no memory for it. */
#define REQUEST(request)                                                               \
    do {                                                                               \
        rgl_status status = (request);                                                 \
        status = status == RGL_NO_MEMORY ? (sweep_blame_memory(), (request)) : status; \
        EXPECT(status == RGL_OK, #request);                                            \
    } while (false)

static void inquire(void *context) {
    static const char text[] = "a value that is too long to be held in a word";
    rgl_instance *instance = start_instance(context, options);
    rgl_instance *other = start_instance(context, options);
    rgl_string value = {0};
    size_t count = 0;
    REQUEST(rgl_set(instance, rgl_text("unheard_of"), RGL_DIRECT, rgl_text(text)));
    REQUEST(rgl_set(instance, rgl_text("new.unheard_of.2"), RGL_SYMBOLIC, rgl_text(text)));
    REQUEST(rgl_get(instance, rgl_text("new.unheard_of.2"), RGL_SYMBOLIC, &value));
    EXPECT(are_equal(value, rgl_text(text)), value.bytes);
    REQUEST((count = 0, rgl_list(instance, count_variable, &count)));
    EXPECT(count == 2, "variables were lost or made");
    REQUEST(rgl_choose_queue(instance, rgl_text("a second queue"), true));
    REQUEST(rgl_queue(instance, rgl_text("the last of the lines")));
    REQUEST(rgl_push(instance, rgl_text(text)));
    REQUEST(rgl_move_queues(instance, other));
    REQUEST(rgl_pull(other, &value));
    EXPECT(are_equal(value, rgl_text(text)) && rgl_queued(other) == 1, value.bytes);
    end_instance(instance, false);
    end_instance(other, false);
}

static void admit(Subject *subject) {
    rgl_error *error = NULL;
    subject->image = rgl_admit_file(subject->path, &subject->admission, &error);
    fputs(error != NULL ? error->report : "", stderr);
    CHECK(subject->image != NULL);
    subject->module = rgl_save(subject->image);
}

/* Updating a file in place */

static void update(void *context) {
    static const char before[] = "one\ntwo\nthree\nfour\n";
    static const char after[] = "one\nthe second\n3\nfour\n";
    char now[SWEEP_TEXT_LIMIT];
    sweep_put_file("records.txt", before);
    rgl_instance *instance = start_instance(context, options);
    bool has_failed = !has_succeeded(context, instance, rgl_run(instance));
    end_instance(instance, has_failed);
    sweep_get_file("records.txt", now);
    /* Nothing can be put back on a disk that takes no more writes. */
    bool is_beyond_help = injection->persists && sweeps.kind >= INJECT_TORN_WRITE;
    bool is_half_asked = strcmp(now, "one\nthe second\nthree\nfour\n") == 0;
    EXPECT(strcmp(now, after) == 0 ||
               (has_failed && (strcmp(now, before) == 0 || is_half_asked || is_beyond_help)),
           now);
}

static void sweep_program_at(const char *path) {
    const char *name = basename(path);
    bool is_frozen = strstr(name, "frozen") != NULL;
    Subject subject = {path, {is_frozen, RGL_ENGINE_THREADED_ONLY, RGL_GRANT_ALL}};
    admit(&subject);
    if (is_frozen || sweeps.selection != NULL) { /* The rest are slow, and add little. */
        sweep("compile", name, compile, &subject);
        sweep("load", name, load, &subject);
    }
    if (is_frozen) {
        sweep("freeze", name, move, &subject);
    }
    sweep("run", name, strcmp(name, "update.rexx") == 0 ? update : run, &subject);
    if (strcmp(name, "strings.rexx") == 0) {
        sweep("inquire", name, inquire, &subject);
    }
    rgl_bytes_free(subject.module);
    rgl_image_free(subject.image);
}

int main(int count, char **words) {
    signal(SIGPIPE, SIG_IGN);
    sweep_begin(words);
    char pattern[PATH_MAX];
    glob_t programs;
    CHECK(glob(sweep_program("*.{rexx,crexx,rga}", pattern), GLOB_BRACE, NULL, &programs) == 0);
    for (char **path = programs.gl_pathv; *path != NULL; path++) {
        sweep_program_at(*path);
    }
    globfree(&programs);
    return sweep_end();
}

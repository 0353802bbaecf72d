/* A meddling host: it calls every label of every test script, after whatever end the script came to
 * and from inside it, and reads its variables at every stop. The books must still balance. */
#include "embedded.h"

#include <ctype.h>
#include <glob.h>
#include <limits.h>

enum {
    MOST_LABELS = 8,
    SLICE = 150,
    SLICES = 12,
    FEWEST_CALLS = 500,
};

typedef struct {
    char labels[MOST_LABELS][32];
    size_t label_count;
    size_t turn;
    size_t nesting;
    size_t finished_calls;
    int64_t granted;
} Meddler;

static void find_labels(Meddler *meddler, const char *path) {
    FILE *file = fopen(path, "r");
    CHECK(file != NULL);
    meddler->label_count = 0;
    for (char line[256]; meddler->label_count < MOST_LABELS && fgets(line, sizeof line, file);) {
        char colon = 0;
        int found =
            sscanf(line, "%31[A-Za-z0-9_]%c", meddler->labels[meddler->label_count], &colon);
        meddler->label_count += found == 2 && colon == ':';
    }
    fclose(file);
}

static bool check_variable(void *data, rgl_string name, rgl_string value) {
    CHECK(!isdigit((unsigned char)name.bytes[0]) && value.bytes[value.length] == '\0');
    return true;
}

static rgl_state call_next(rgl_instance *instance) {
    Meddler *meddler = rgl_data(instance);
    const char *label = meddler->labels[meddler->turn++ % meddler->label_count];
    rgl_state state = rgl_call(instance, label, ARGUMENTS("2", NULL, "a longer string"));
    CHECK((state == RGL_FAILED) == (rgl_failure(instance) != NULL));
    meddler->finished_calls += state == RGL_FINISHED;
    return state;
}

static rgl_reply meddle(rgl_instance *instance, const rgl_request *request) {
    Meddler *meddler = rgl_data(instance);
    if (meddler->nesting++ < 2) {
        call_next(instance);
    }
    meddler->nesting--;
    return meddler->turn % 3 == 0 ? RGL_DECLINED : rgl_answer(instance, request->name);
}

/* False if it has not ended after a few slices. */
static bool run_out(rgl_instance *instance, rgl_state state) {
    Meddler *meddler = rgl_data(instance);
    for (int slice = 0; state == RGL_OUT_OF_FUEL && slice < SLICES; slice++) {
        CHECK(rgl_list(instance, check_variable, NULL) != RGL_BAD_NAME);
        rgl_refuel(instance, SLICE);
        meddler->granted += SLICE;
        state = rgl_run(instance);
    }
    rgl_counters counters = rgl_count(instance);
    CHECK((int64_t)(counters.fixed_units + counters.sized_units + counters.maintenance_units) ==
          meddler->granted - rgl_fuel(instance));
    CHECK(counters.instructions_retired <= counters.instructions_begun);
    return state == RGL_FINISHED || state == RGL_FAILED;
}

static void meddle_with(Meddler *meddler, const rgl_image *image, size_t memory,
                        const char *trace) {
    const rgl_binding anything = {NULL, meddle};
    rgl_options options = {meddler,
                           .fuel = SLICE,
                           .max_memory = memory,
                           .max_depth = trace ? 6 : 0,
                           .functions = &anything,
                           .function_count = 1,
                           .environments = &anything,
                           .environment_count = 1,
                           .trace = trace};
    meddler->granted = SLICE;
    rgl_instance *instance = rgl_start(image, &options, NULL, 0);
    bool has_ended = instance != NULL && run_out(instance, rgl_run(instance));
    for (size_t count = 0; has_ended && count < meddler->label_count; count++) {
        has_ended = run_out(instance, call_next(instance));
    }
    rgl_instance_free(instance);
}

int main(void) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%.*s../scripts/*/*.[cr]*",
             (int)(basename(__FILE__) - __FILE__), __FILE__);
    glob_t scripts;
    CHECK(glob(pattern, 0, NULL, &scripts) == 0);
    Meddler meddler = {0};
    for (size_t index = 0; index < scripts.gl_pathc; index++) {
        const char *path = scripts.gl_pathv[index];
        find_labels(&meddler, path);
        rgl_image *image = meddler.label_count > 0
                               ? rgl_admit_file(path, &(rgl_admission){.is_metered = true}, NULL)
                               : NULL;
        if (image != NULL) {
            meddle_with(&meddler, image, 8 << 20, NULL);
            meddle_with(&meddler, image, 8 << 20, "R");
            for (size_t memory = 2000; memory < 20000; memory += 1500 + index) {
                meddle_with(&meddler, image, memory, NULL);
            }
        }
        rgl_image_free(image);
    }
    globfree(&scripts);
    CHECK(meddler.finished_calls >= FEWEST_CALLS);
    return 0;
}

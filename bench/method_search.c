/* Finds the targets of interface calls in a program's real method table, in two ways: among the
 * receiver's own rows, as the engines do, and by a search of the whole table for the row with that
 * receiver and declaration. Prints the seconds that one lookup takes in each.
 *
 *     method_search FILE
 */
#include "admit/load.h"
#include "admit/typed/methods.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "vm/instance.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    QUESTION_COUNT = 4096,
    ROUNDS = 200,
};

typedef struct {
    const Class *class;
    const Routine *declaration;
    const Routine *target;
} Row;

static Runtime home;
static VECTOR(Row) rows;
static Row questions[QUESTION_COUNT];

static void gather_rows(void *path) {
    static Bundle bundle;
    Bytes contents = {0};
    if (host_read_file(&home.heap, path, &contents) != 0) {
        return;
    }
    load_bundle(&home.heap, text_of(path), vector_text(&contents), &bundle, &(Module){0});
    Linkage *linkage = linkage_create(&home, NULL);
    linkage_admit(&home, linkage, &bundle, text_of(path),
                  (Target){engine_threaded.run(NULL), builtins_bodies, primitive_body});
    const MethodTable *table = &linkage->tables.items[0];
    for (size_t index = 0; index < table->class_count; index++) {
        for (size_t row = table->offsets[index] + 1; row < table->offsets[index + 1]; row++) {
            Method method = table->methods[row];
            VECTOR_PUSH(&home.heap, &rows,
                        (Row){table->classes[index], method.declaration, method.target});
        }
    }
}

NOINLINE static const Routine *search_own(const Row *question) {
    return methods_find(question->class->heading, question->declaration,
                        question->declaration->ordinal)
        ->target;
}

NOINLINE static const Routine *search_whole(const Row *question) {
    for (const Row *row = rows.items; row < rows.items + rows.count; row++) {
        if (row->class == question->class && row->declaration == question->declaration) {
            return row->target;
        }
    }
    return NULL;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The best of the rounds. */
static double measure(const Routine *search(const Row *)) {
    double best = 1;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        for (size_t index = 0; index < QUESTION_COUNT; index++) {
            if (search(&questions[index]) != questions[index].target) {
                abort();
            }
        }
        double seconds = (now() - start) / QUESTION_COUNT;
        best = seconds < best ? seconds : best;
    }
    return best;
}

int main(int count, char **words) {
    runtime_init(&home, SIZE_MAX / 2, 1);
    if (count != 2 || fault_protect(&home.fault, gather_rows, words[1]) != UNWIND_NONE ||
        rows.count == 0) {
        (void)fputs("method_search needs a Level B program whose classes have interfaces\n",
                    stderr);
        return EXIT_FAILURE;
    }
    for (size_t index = 0; index < QUESTION_COUNT; index++) {
        questions[index] = rows.items[index * 7919 % rows.count];
    }
    printf("%g %g\n", measure(search_own), measure(search_whole));
    runtime_destroy(&home);
    return EXIT_SUCCESS;
}

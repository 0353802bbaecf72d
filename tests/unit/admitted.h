/* Making an image of a test's source. */
#pragma once

#include "check.h"

#include "admit/load.h"
#include "admit/typed/linkage.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "vm/instance.h"

enum {
    MEMORY_LIMIT = 64 << 20,
};

typedef struct {
    const Engine *engine;
    const char *source;
    Runtime home;
    const Image *image;
} Program;

static void compile_and_admit(void *context) {
    Program *program = context;
    Bundle *bundle = heap_allocate_zeroed(&program->home.heap, sizeof(Bundle));
    load_bundle(&program->home.heap, text_of("test"), text_of(program->source), bundle,
                &(Module){0});
    program->image = linkage_admit_program(
        &program->home, bundle, text_of("test"),
        (Target){program->engine->run(NULL), builtins_bodies, primitive_body});
}

/* The caller destroys `home`. */
static void admit(Program *program) {
    runtime_init(&program->home, MEMORY_LIMIT, 1);
    CHECK(fault_protect(&program->home.fault, compile_and_admit, program) == UNWIND_NONE);
}

/* Making an image of a test's source. */
#pragma once

#include "check.h"

#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "compile/classic/classic.h"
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
    Module module = {0};
    classic_compile(&program->home.heap, text_of(program->source), SOURCE_FILE, &module);
    program->image =
        image_admit(&program->home, &module, text_of("test"),
                    (Target){program->engine->run(NULL), builtins_bodies, primitive_body});
}

/* The caller destroys `home`. */
static void admit(Program *program) {
    runtime_init(&program->home, MEMORY_LIMIT, 1);
    CHECK(fault_protect(&program->home.fault, compile_and_admit, program) == UNWIND_NONE);
}

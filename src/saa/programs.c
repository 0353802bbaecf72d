/* Keeping the programs that were run most recently. */
#include "saa/programs.h"

#include "saa/rxstring.h"

enum {
    MOST_PROGRAMS = 64,
    MOST_CONTENTS = 4 << 20,
};

void programs_release(Program *program) {
    if (--program->users == 0) {
        rgl_image_free(program->image);
        rgl_bytes_free(program->module);
        free(program->name);
        free((void *)program->contents.bytes);
        free(program);
    }
}

static void forget_from(Program **link) {
    while (*link != NULL) {
        Program *program = *link;
        *link = program->next;
        programs_release(program);
    }
}

void programs_clear(Thread *thread) {
    forget_from(&thread->programs);
}

/* The first stays whatever its size. */
static void trim(Program *first) {
    Program **link = &first->next;
    size_t size = first->contents.length;
    for (size_t count = 1; *link != NULL && count < MOST_PROGRAMS; count++) {
        size += (*link)->contents.length;
        if (size > MOST_CONTENTS) {
            break;
        }
        link = &(*link)->next;
    }
    forget_from(link);
}

static Program *take(Thread *thread, const char *name, rgl_string contents, unsigned grants) {
    for (Program **link = &thread->programs; *link != NULL; link = &(*link)->next) {
        Program *program = *link;
        if (program->grants == grants && strcmp(program->name, name) == 0 &&
            (rxstring_equal(program->contents, contents) ||
             (program->module.bytes != NULL && rxstring_equal(program->module, contents)))) {
            *link = program->next;
            return program;
        }
    }
    return NULL;
}

static Program *make(const Thread *thread, const char *name, rgl_string contents, unsigned grants,
                     rgl_error **error) {
    Program *program = malloc(sizeof *program);
    if (program == NULL) {
        return NULL;
    }
    rgl_admission admission = {.grants = grants, .max_memory = thread->max_memory};
    *program = (Program){
        .users = 1,
        .image = rgl_admit(name, contents, &admission, error),
        .name = rxstring_copy(rgl_text(name)),
        .grants = grants,
    };
    if (program->image != NULL) {
        program->contents = (rgl_string){rxstring_copy(contents), contents.length};
    }
    if (program->name == NULL || program->contents.bytes == NULL) {
        programs_release(program);
        return NULL;
    }
    return program;
}

Program *programs_admit(Thread *thread, const char *name, rgl_string contents, unsigned grants,
                        rgl_error **error) {
    Program *known = take(thread, name, contents, grants);
    Program *program = known != NULL ? known : make(thread, name, contents, grants, error);
    if (program == NULL) {
        return NULL;
    }
    program->users++;
    program->next = thread->programs;
    thread->programs = program;
    if (known == NULL) {
        trim(program);
    }
    return program;
}

rgl_string programs_module(Program *program) {
    if (program->module.bytes == NULL) {
        program->module = rgl_save(program->image);
    }
    return program->module;
}

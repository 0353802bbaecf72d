/* Finding files by the namespace and the exposed names in their headers. */
#include "compile/typed/shelf.h"

#include "compile/typed/embedded.h"
#include "compile/typed/scanner.h"
#include "compile/typed/typed.h"
#include "host/search.h"
#include "host/wait.h"
#include "module/format.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    Compiler *compiler;
    Text contents;
    Bundle *bundle;
} Saved;

/* The standard library */

bool shelf_is_built_in(const Name *space) {
    static const char others[][8] = {"rxfnsb", "rxmath", "rxjson", "vm"};
    for (size_t index = 0; index < COUNT_OF(others); index++) {
        if (text_is(space->text, others[index])) {
            return true;
        }
    }
    for (size_t index = 0; index < embedded_file_count; index++) {
        if (text_is(space->text, embedded_text + embedded_files[index].space)) {
            return true;
        }
    }
    return false;
}

Volume *shelf_library(Compiler *compiler, const Name *space, const Name *name) {
    for (const EmbeddedFile *file = embedded_files; file < embedded_files + embedded_file_count;
         file++) {
        const char *own_space = embedded_text + file->space;
        if ((space != NULL && !text_is(space->text, own_space)) ||
            !scanner_is_listed(embedded_text + file->exposed, name->text)) {
            continue;
        }
        const Name *member =
            compiler_format(compiler, "%s..%s", own_space, embedded_text + file->name);
        Volume *volume = compiler_find(compiler, embedded_files, member);
        if (volume == NULL) {
            volume = COMPILER_NEW(compiler, Volume);
            *volume = (Volume){text_of(""),
                               {embedded_sources + file->source, file->length},
                               compiler_name(compiler, text_of(own_space)),
                               member->text};
            compiler_define(compiler, embedded_files, member, volume);
        }
        return volume;
    }
    return NULL;
}

/* Files */

static Name *next_name(Compiler *compiler, Scanner *scanner) {
    Token token = scanner_next(scanner);
    while (token.kind == TOKEN_COMMA) {
        token = scanner_next(scanner);
    }
    return token.kind == TOKEN_NAME ? compiler_name(compiler, scanner_text(scanner->source, &token))
                                    : NULL;
}

/* Null if the header has no NAMESPACE. Its faults matter only if the file is used. */
static Volume *read_header(Compiler *compiler, Text path, Text source) {
    Scanner scanner;
    scanner_start(&scanner, source);
    const Name *keyword = NULL;
    while ((keyword = next_name(compiler, &scanner)) == NULL || text_is(keyword->text, "import")) {
        while (keyword != NULL && next_name(compiler, &scanner) != NULL) {
        }
        if (scanner.previous.kind != TOKEN_END_OF_CLAUSE) {
            return NULL;
        }
    }
    Name *space = text_is(keyword->text, "namespace") ? next_name(compiler, &scanner) : NULL;
    if (space == NULL) {
        return NULL;
    }
    Volume *volume = COMPILER_NEW(compiler, Volume);
    *volume = (Volume){path, source, space};
    if (next_name(compiler, &scanner) != NULL) {
        for (const Name *name; (name = next_name(compiler, &scanner)) != NULL;) {
            compiler_define(compiler, &volume->exposed, name, volume);
        }
    }
    return volume;
}

/* Of two with one namespace and name, the first counts. The program hides any other of its own. */
static bool shelve(Compiler *compiler, Volume *volume, Text name) {
    const Unit *program = compiler->units.items[0];
    if (volume == NULL) {
        return false;
    }
    const Name *key = compiler_format(compiler, "%s/%.*s", volume->space->text.bytes,
                                      (int)name.length, name.bytes);
    if (compiler_find(compiler, &compiler->units, key) != NULL ||
        (volume->space == program->space &&
         compiler_name(compiler, name) == compiler_name(compiler, program->member_name))) {
        return false;
    }
    volume->member_name = name;
    compiler_define(compiler, &compiler->units, key, volume);
    Volumes *volumes = compiler_find(compiler, &compiler->has_shelf, volume->space);
    if (volumes == NULL) {
        volumes = COMPILER_NEW(compiler, Volumes);
        compiler_define(compiler, &compiler->has_shelf, volume->space, volumes);
    }
    VECTOR_PUSH(&compiler->heap, volumes, volume);
    return true;
}

static void read_saved(void *context) {
    const Saved *saved = context;
    format_read(&saved->compiler->heap, saved->contents, saved->bundle);
}

/* To pass over what the system failed to read could lead to another file than the right one. */
static void check_reading(Compiler *compiler, const char *what, int problem) {
    if (problem == ENOMEM) {
        heap_exhausted(&compiler->heap);
    }
    if (wait_is_system_failure(problem)) {
        bundle_refuse(compiler->heap.fault, FAULT_NO_OFFSET, "cannot read %s for imports: %s", what,
                      strerror(problem));
    }
}

/* One that is not a module file is passed over, and so are any members of the standard library. */
static void shelve_saved(Compiler *compiler, Text path, Text contents) {
    Bundle *bundle = COMPILER_NEW(compiler, Bundle);
    if (fault_protect(compiler->heap.fault, read_saved, &(Saved){compiler, contents, bundle}) !=
        UNWIND_NONE) {
        check_reading(compiler, path.bytes, compiler->heap.fault->code == ERROR(5, 1) ? ENOMEM : 0);
        return;
    }
    for (size_t index = 0; index < bundle->count; index++) {
        const Member *member = &bundle->items[index];
        Text name = vector_text(&member->name);
        Volume *volume =
            module_is_typed(&member->module) && memmem(name.bytes, name.length, "..", 2) == NULL
                ? read_header(compiler, path, vector_text(&member->module.source))
                : NULL;
        if (volume != NULL && shelve(compiler, volume, name)) {
            volume->saved = &bundle->items[index].module;
        }
    }
}

static void shelve_file(Compiler *compiler, Text path, bool is_saved) {
    Bytes contents = {0};
    int problem = host_read_file(&compiler->heap, path.bytes, &contents);
    check_reading(compiler, basename(path.bytes), problem);
    if (problem == 0) {
        Text text = vector_text(&contents);
        if (is_saved) {
            shelve_saved(compiler, path, text);
        } else if (text.length <= COMPILER_SOURCE_LIMIT && typed_recognises(path, text) &&
                   shelve(compiler, read_header(compiler, path, text), bundle_name_of_path(path))) {
            return;
        }
    }
    VECTOR_FREE(&compiler->heap, &contents);
}

/* Sources come first, so that a stale module file hides none. */
static void fill(Compiler *compiler) {
    static const char *const sources[] = {".crexx", ".crx", ".rexx", NULL};
    static const char *const modules[] = {".rgb", NULL};
    for (int is_saved = 0; is_saved <= 1; is_saved++) {
        Bytes paths = {0};
        int problem = search_list_files(&compiler->heap, compiler->units.items[0]->path,
                                        is_saved ? modules : sources, &paths);
        check_reading(compiler, "a folder", problem);
        for (size_t at = 0; at < paths.count; at += strlen(paths.items + at) + 1) {
            shelve_file(compiler, text_of(paths.items + at), is_saved);
        }
    }
}

Volumes shelf_volumes(Compiler *compiler, const Name *space) {
    if (!compiler->has_shelf && !compiler->options->reads_no_files) {
        compiler->has_shelf = true;
        fill(compiler);
    }
    const Volumes *volumes = compiler_find(compiler, &compiler->has_shelf, space);
    return volumes != NULL ? *volumes : (Volumes){0};
}

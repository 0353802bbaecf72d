/* Looking up names: in the file itself, in the files of its own and its imported namespaces that
 * have been read, among the primitives, in the standard library, and last in any other files. */
#include "compile/typed/imports.h"

#include "compile/typed/grammar.h"
#include "compile/typed/shelf.h"
#include "compile/typed/signature.h"

typedef enum {
    WANT_ROUTINE,
    WANT_CLASS,
    WANT_VARIABLE,
    WANT_COUNT
} Want;

typedef struct {
    const Name *family; /* The built-in namespace that it stands for, or null. */
    /* These own the names that are offered by the user's files, and by the standard library. */
    char offers[2][WANT_COUNT];
} Space;

typedef void *Search(Unit *unit, const Name *space, const Name *name, Want want);

/* cREXX has a namespace for each of the collections, as well as one for all. */
static Space *space_of(Compiler *compiler, const Name *name) {
    Space *space = compiler_find(compiler, compiler, name);
    if (space == NULL) {
        bool is_collection = strncmp(name->text.bytes, "data_", strlen("data_")) == 0;
        space = COMPILER_NEW(compiler, Space);
        space->family = is_collection             ? compiler_name(compiler, text_of("data"))
                        : shelf_is_built_in(name) ? name
                                                  : NULL;
        compiler_define(compiler, compiler, name, space);
    }
    return space;
}

static void offer(Unit *unit, Want want, const Name *name, void *meaning) {
    const char *owner = &space_of(unit->compiler, unit->space)->offers[unit->is_library][want];
    if (compiler_find(unit->compiler, owner, name) == NULL) {
        compiler_define(unit->compiler, owner, name, meaning);
    }
}

static void add_unit(Compiler *compiler, Unit model) {
    Unit *unit = COMPILER_NEW(compiler, Unit);
    *unit = model;
    unit->compiler = compiler;
    VECTOR_PUSH(&compiler->heap, &compiler->units, unit);
    if (unit->source.length > COMPILER_SOURCE_LIMIT) {
        FAULT_RAISE(compiler->heap.fault, ERROR(5, 1), text_of("the source is larger than 1 GiB"));
    }
    headings_read(unit);
    for (size_t index = 0; index < unit->procedures.count; index++) {
        Routine *routine = unit->procedures.items[index];
        if (routine->is_public) {
            offer(unit, WANT_ROUTINE, routine->name, routine);
        }
    }
    for (size_t index = 0; index < unit->classes.count; index++) {
        Class *class = unit->classes.items[index];
        if (!unit->is_library || compiler_find(compiler, &unit->exposed, class->name) != NULL) {
            offer(unit, WANT_CLASS, class->name, class);
        }
    }
    for (size_t index = 0; index < unit->globals.count; index++) {
        Variable *global = unit->globals.items[index];
        if (global->is_public) {
            offer(unit, WANT_VARIABLE, global->name, global);
        }
    }
}

/* The module that carries a source has it without a byte-order mark. */
static Text without_mark(Text source) {
    bool has_mark = source.length >= 3 && memcmp(source.bytes, "\xEF\xBB\xBF", 3) == 0;
    return text_between(source.bytes + (has_mark ? 3 : 0), text_end(source));
}

void imports_start(Compiler *compiler, Text path, Text source) {
    add_unit(compiler, (Unit){.path = path,
                              .source = without_mark(source),
                              .member_name = bundle_name_of_path(path)});
}

static void read_volume(Compiler *compiler, Volume *volume) {
    if (volume != NULL && !volume->is_read) {
        volume->is_read = true;
        add_unit(compiler, (Unit){.path = volume->path,
                                  .source = without_mark(volume->source),
                                  .member_name = volume->member_name,
                                  .is_library = volume->path.length == 0,
                                  .saved = volume->saved});
    }
}

static const Name *family_of(Compiler *compiler, const Name *space) {
    const Name *family = space_of(compiler, space)->family;
    return family != NULL ? family : space;
}

static bool is_built_in(Compiler *compiler, const Name *space) {
    return space_of(compiler, space)->family != NULL;
}

void imports_read(Unit *unit) {
    Compiler *compiler = unit->compiler;
    for (size_t index = 0; !unit->has_read_imports && index < unit->imports.count; index++) {
        const Name *space = unit->imports.items[index]->name;
        Volumes volumes =
            is_built_in(compiler, space) ? (Volumes){0} : shelf_volumes(compiler, space);
        for (size_t place = 0; place < volumes.count; place++) {
            read_volume(compiler, volumes.items[place]);
        }
    }
    unit->has_read_imports = true;
}

/* The three searches of one namespace */

static void *search_read(Unit *unit, const Name *space, const Name *name, Want want) {
    Compiler *compiler = unit->compiler;
    return compiler_find(compiler, &space_of(compiler, space)->offers[unit->is_library][want],
                         name);
}

static void *search_library(Unit *unit, const Name *space, const Name *name, Want want) {
    Compiler *compiler = unit->compiler;
    space = space_of(compiler, space)->family;
    if (space == NULL) {
        return NULL;
    }
    const char *offers = &space_of(compiler, space)->offers[true][want];
    if (compiler_find(compiler, offers, name) == NULL) {
        Routine *primitive =
            want == WANT_ROUTINE ? signature_primitive(compiler, space, name) : NULL;
        if (primitive != NULL) {
            compiler_define(compiler, offers, name, primitive);
        } else {
            read_volume(compiler, shelf_library(compiler, space, name));
        }
    }
    return compiler_find(compiler, offers, name);
}

static void *search_files(Unit *unit, const Name *space, const Name *name, Want want) {
    Volumes volumes = unit->is_library ? (Volumes){0} : shelf_volumes(unit->compiler, space);
    for (size_t index = 0; index < volumes.count; index++) {
        if (compiler_find(unit->compiler, &volumes.items[index]->exposed, name) != NULL) {
            read_volume(unit->compiler, volumes.items[index]);
        }
    }
    return search_read(unit, space, name, want);
}

void imports_read_siblings(Unit *unit, const Name *name) {
    search_files(unit, unit->space, name, WANT_VARIABLE);
}

/* Lookups */

static bool can_see(const Unit *unit, const Name *space) {
    if (text_is(space->text, "vm")) {
        return unit->is_library;
    }
    bool is_seen = space == unit->space || unit->is_library;
    for (size_t index = 0; !is_seen && index < unit->imports.count; index++) {
        is_seen = family_of(unit->compiler, unit->imports.items[index]->name) ==
                  family_of(unit->compiler, space);
    }
    return is_seen;
}

static void *search_visible(Unit *unit, const Name *name, Want want, Search *search) {
    void *found = NULL;
    for (size_t index = 0; found == NULL && index <= unit->imports.count; index++) {
        const Name *space =
            index < unit->imports.count ? unit->imports.items[index]->name : unit->space;
        found = unit->is_library || !text_is(space->text, "vm") ? search(unit, space, name, want)
                                                                : NULL;
    }
    return found;
}

static void *look_up(Unit *unit, const Node *node, Want want) {
    static Search *const searches[] = {search_read, search_library, search_files};
    imports_read(unit);
    if (node->space != NULL && !node->is_library && !can_see(unit, node->space)) {
        return NULL;
    }
    void *found = NULL;
    for (size_t index = node->is_library || unit->is_library;
         found == NULL && index < COUNT_OF(searches); index++) {
        found = node->space != NULL ? searches[index](unit, node->space, node->name, want)
                                    : search_visible(unit, node->name, want, searches[index]);
    }
    return found;
}

static bool may_be_own(const Unit *unit, const Node *node) {
    return node->space == NULL || (node->space == unit->space && !node->is_library);
}

Routine *imports_routine(Unit *unit, const Node *node) {
    Routine *own = may_be_own(unit, node)
                       ? compiler_find(unit->compiler, &unit->procedures, node->name)
                       : NULL;
    if (own != NULL && (!node->is_quoted || own->is_public)) {
        return own;
    }
    Routine *other = look_up(unit, node, WANT_ROUTINE);
    return other != NULL ? other : own;
}

Class *imports_class(Unit *unit, const Node *node) {
    Class *own =
        may_be_own(unit, node) ? compiler_find(unit->compiler, &unit->classes, node->name) : NULL;
    return own != NULL ? own : look_up(unit, node, WANT_CLASS);
}

Variable *imports_variable(Unit *unit, const Name *space, const Name *name) {
    imports_read(unit);
    Variable *found = space != NULL ? search_read(unit, space, name, WANT_VARIABLE)
                                    : search_visible(unit, name, WANT_VARIABLE, search_read);
    return found != NULL &&
                   (found->storage == STORAGE_CONSTANT || found->unit->space == unit->space)
               ? found
               : NULL;
}

/* The built-in namespace that has a name, or null. */
static const char *home_of(Compiler *compiler, const Name *name) {
    for (Primitive primitive = 0; primitive < PRIMITIVE_COUNT; primitive++) {
        const char *full = primitives[primitive].name;
        const char *period = strchr(full, '.');
        if (text_is(name->text, period + 2) && !text_is(text_between(full, period), "vm")) {
            return compiler_name(compiler, text_between(full, period))->text.bytes;
        }
    }
    const Volume *volume = shelf_library(compiler, NULL, name);
    return volume != NULL ? volume->space->text.bytes : NULL;
}

noreturn void imports_refuse(Unit *unit, const Node *node, const char *what) {
    Compiler *compiler = unit->compiler;
    const char *name = node->name->text.bytes;
    if (node->space != NULL && !can_see(unit, node->space)) {
        compiler_refuse(unit, node->offset, "the namespace \"%s\" is not imported",
                        node->space->text.bytes);
    }
    const char *home = home_of(compiler, node->name);
    if (home != NULL && !can_see(unit, compiler_name(compiler, text_of(home)))) {
        compiler_refuse(unit, node->offset, "there is no %s \"%s\"; is \"import %s\" missing?",
                        what, name, home);
    }
    for (size_t index = 0; index < unit->imports.count; index++) {
        const Name *space = unit->imports.items[index]->name;
        if (!is_built_in(compiler, space) && shelf_volumes(compiler, space).count == 0) {
            compiler_refuse(unit, node->offset,
                            "there is no %s \"%s\", and no Level B file has the imported namespace "
                            "\"%s\"; cREXX's native plugins are not supported",
                            what, name, space->text.bytes);
        }
    }
    compiler_refuse(unit, node->offset, "there is no %s \"%s\"", what, name);
}

/* The macro space, and its files. A file is a signature and then three fields for each macro: its
 * name, its position as one byte, and its module. */
#include "host/replacement.h"
#include "saa/programs.h"
#include "saa/registry.h"
#include "saa/rxstring.h"

#include <errno.h>
#include <limits.h>

static const rgl_string signature = {"\x89RGM\r\n\x1A\n", 8};

static bool is_position(ULONG position) {
    return position == RXMACRO_SEARCH_BEFORE || position == RXMACRO_SEARCH_AFTER;
}

static Entry *find(const char *name) {
    Thread *thread = thread_current();
    return thread != NULL && name != NULL ? registry_find(thread, ENTRY_MACRO, rgl_text(name))
                                          : NULL;
}

/* Replaces any macro of that name. */
static APIRET define(Thread *thread, rgl_string name, rgl_string module, ULONG position) {
    char *copy = module.bytes != NULL ? rxstring_copy(module) : NULL;
    Entry *macro = copy != NULL ? registry_add(thread, ENTRY_MACRO, name) : NULL;
    if (macro == NULL) {
        free(copy);
        return RXMACRO_NO_STORAGE;
    }
    macro->module = (rgl_string){copy, module.length};
    macro->position = (USHORT)position;
    if (macro->namesake != NULL) {
        registry_remove(thread, macro->namesake);
    }
    return RXMACRO_OK;
}

APIRET RexxAddMacro(PSZ name, PSZ file, ULONG position) {
    Thread *thread = thread_current();
    if (!is_position(position) || name == NULL || thread == NULL) {
        return !is_position(position) ? RXMACRO_INVALID_POSITION
                                      : (name == NULL ? RXMACRO_NOT_FOUND : RXMACRO_NO_STORAGE);
    }
    char path[PATH_MAX];
    Spool contents = {0};
    bool is_found = file != NULL && rgl_find_program(file, path, sizeof path);
    int problem = is_found ? spool_add_file(&contents, path) : ENOENT;
    rgl_error *error = NULL;
    Program *program =
        problem == 0 ? programs_admit(thread, path, spool_view(&contents), RGL_GRANT_ALL, &error)
                     : NULL;
    free(contents.bytes);
    if (program == NULL) {
        bool lacks_memory =
            problem != 0 ? problem == ENOMEM : error == NULL || error->number == SAA_NO_MEMORY;
        rgl_error_free(error);
        return lacks_memory ? RXMACRO_NO_STORAGE : RXMACRO_SOURCE_NOT_FOUND;
    }
    APIRET code = define(thread, rgl_text(name), programs_module(program), position);
    programs_release(program);
    return code;
}

APIRET RexxDropMacro(PSZ name) {
    Entry *macro = find(name);
    if (macro == NULL) {
        return RXMACRO_NOT_FOUND;
    }
    registry_remove(thread_current(), macro);
    return RXMACRO_OK;
}

APIRET RexxQueryMacro(PSZ name, PUSHORT position) {
    const Entry *macro = find(name);
    if (position != NULL) {
        *position = macro != NULL ? macro->position : 0;
    }
    return macro != NULL ? RXMACRO_OK : RXMACRO_NOT_FOUND;
}

APIRET RexxReorderMacro(PSZ name, ULONG position) {
    Entry *macro = find(name);
    if (!is_position(position) || macro == NULL) {
        return is_position(position) ? RXMACRO_NOT_FOUND : RXMACRO_INVALID_POSITION;
    }
    macro->position = (USHORT)position;
    return RXMACRO_OK;
}

static void list_name(void *names, Entry *macro) {
    spool_add_field(names, macro->name);
}

APIRET RexxClearMacroSpace(void) {
    Thread *thread = thread_current();
    Spool names = {0};
    if (thread != NULL) {
        registry_visit(thread, ENTRY_MACRO, list_name, &names);
    }
    for (rgl_string rest = spool_view(&names); !names.has_failed && rest.length > 0;) {
        registry_remove(thread, registry_find(thread, ENTRY_MACRO, spool_take_field(&rest)));
    }
    free(names.bytes);
    return names.has_failed ? RXMACRO_NO_STORAGE
                            : (names.length > 0 ? RXMACRO_OK : RXMACRO_NOT_FOUND);
}

/* Saving */

static void write_macro(void *contents, Entry *macro) {
    spool_add_field(contents, macro->name);
    spool_add_field(contents, (rgl_string){&(char){(char)macro->position}, 1});
    spool_add_field(contents, macro->module);
}

static APIRET write_file(const char *path, const Spool *contents) {
    if (contents->has_failed || contents->length == signature.length) {
        return contents->has_failed ? RXMACRO_NO_STORAGE : RXMACRO_NOT_FOUND;
    }
    Replacement replacement = {contents->bytes, contents->length};
    return path != NULL && replacement_save(path, &replacement) == 0 ? RXMACRO_OK
                                                                     : RXMACRO_FILE_ERROR;
}

APIRET RexxSaveMacroSpace(ULONG count, PSZ *names, PSZ file) {
    Thread *thread = thread_current();
    Spool contents = {0};
    APIRET code = thread != NULL ? RXMACRO_OK : RXMACRO_NO_STORAGE;
    spool_add(&contents, signature);
    if (code == RXMACRO_OK && (count == 0 || names == NULL)) {
        registry_visit(thread, ENTRY_MACRO, write_macro, &contents);
    }
    for (size_t index = 0; code == RXMACRO_OK && names != NULL && index < count; index++) {
        Entry *macro = find(names[index]);
        if (macro != NULL) {
            write_macro(&contents, macro);
        } else {
            code = RXMACRO_NOT_FOUND;
        }
    }
    code = code == RXMACRO_OK ? write_file(file, &contents) : code;
    free(contents.bytes);
    return code;
}

/* Loading. A module is verified when it is first run, like any other. */

typedef struct {
    rgl_string name;
    rgl_string module;
    ULONG position;
} Record;

static bool take_record(rgl_string *rest, Record *record) {
    record->name = spool_take_field(rest);
    rgl_string position = spool_take_field(rest);
    record->module = spool_take_field(rest);
    record->position = position.length == 1 ? (ULONG)position.bytes[0] : 0;
    return record->module.bytes != NULL && is_position(record->position);
}

static bool is_name(const char *name, const Record *record) {
    return name != NULL && rxstring_compare_names(rgl_text(name), record->name) == 0;
}

static bool is_wanted(const Record *record, size_t count, PSZ *names) {
    for (size_t index = 0; index < count; index++) {
        if (is_name(names[index], record)) {
            return true;
        }
    }
    return count == 0;
}

static APIRET check_records(Thread *thread, rgl_string records, size_t count, PSZ *names) {
    Record record;
    for (rgl_string rest = records; rest.length > 0;) {
        if (!take_record(&rest, &record)) {
            return RXMACRO_SIGNATURE_ERROR;
        }
        if (is_wanted(&record, count, names) &&
            registry_find(thread, ENTRY_MACRO, record.name) != NULL) {
            return RXMACRO_ALREADY_EXISTS;
        }
    }
    for (size_t index = 0; index < count; index++) {
        bool is_found = false;
        for (rgl_string rest = records; !is_found && take_record(&rest, &record);) {
            is_found = is_name(names[index], &record);
        }
        if (!is_found) {
            return RXMACRO_NOT_FOUND;
        }
    }
    return RXMACRO_OK;
}

/* Nothing is defined until the whole file has been checked. */
static APIRET load(Thread *thread, rgl_string contents, size_t count, PSZ *names) {
    if (contents.length < signature.length ||
        memcmp(contents.bytes, signature.bytes, signature.length) != 0) {
        return RXMACRO_SIGNATURE_ERROR;
    }
    rgl_string rest = {contents.bytes + signature.length, contents.length - signature.length};
    APIRET code = check_records(thread, rest, count, names);
    for (Record record; code == RXMACRO_OK && take_record(&rest, &record);) {
        if (is_wanted(&record, count, names)) {
            code = define(thread, record.name, record.module, record.position);
        }
    }
    return code;
}

APIRET RexxLoadMacroSpace(ULONG count, PSZ *names, PSZ file) {
    Thread *thread = thread_current();
    if (thread == NULL) {
        return RXMACRO_NO_STORAGE;
    }
    Spool contents = {0};
    APIRET code = file != NULL && spool_add_file(&contents, file) == 0
                      ? load(thread, spool_view(&contents), names != NULL ? count : 0, names)
                      : RXMACRO_FILE_ERROR;
    free(contents.bytes);
    return contents.has_failed ? RXMACRO_NO_STORAGE : code;
}

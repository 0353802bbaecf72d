/* Naming, adding and linking the members of a bundle. */
#include "module/bundle.h"

#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

const char *bundle_name_problem(const Bundle *bundle, Text name) {
    if (name.length == 0 || name.length > BUNDLE_NAME_LIMIT) {
        return "a module's name must have 1 to 255 bytes";
    }
    if (memchr(name.bytes, '/', name.length) != NULL ||
        memchr(name.bytes, '\0', name.length) != NULL) {
        return "a module's name cannot have a slash or a null byte";
    }
    if (bundle->count == BUNDLE_MEMBER_LIMIT) {
        return "a file cannot hold more than 4096 modules";
    }
    for (size_t index = 0; index < bundle->count; index++) {
        const Bytes *taken = &bundle->items[index].name;
        if (taken->count == name.length &&
            strncasecmp(taken->items, name.bytes, name.length) == 0) {
            return "two modules have the same name";
        }
    }
    return NULL;
}

Member *bundle_add(Heap *heap, Bundle *bundle, Text name) {
    const char *problem = bundle_name_problem(bundle, name);
    if (problem != NULL) {
        bundle_refuse(heap->fault, FAULT_NO_OFFSET, "%s: \"%.*s\"", problem, BUNDLE_QUOTED(name));
    }
    VECTOR_PUSH(heap, bundle, (Member){0});
    Member *member = &VECTOR_LAST(bundle);
    vector_append_text(heap, &member->name, name);
    return member;
}

bool bundle_are_same(const Member *one, const Member *other) {
    return one == other ||
           (text_equal(vector_text(&one->name), vector_text(&other->name)) &&
            one->module.code.count == other->module.code.count &&
            text_equal(vector_text(&one->module.source), vector_text(&other->module.source)));
}

static bool has_member(const Bundle *bundle, const Member *member) {
    for (size_t index = 0; index < bundle->count; index++) {
        if (bundle_are_same(&bundle->items[index], member)) {
            return true;
        }
    }
    return false;
}

void bundle_link(Heap *heap, Bundle *to, Bundle *from) {
    for (size_t index = 0; index < from->count; index++) {
        Member *member = &from->items[index];
        if (!module_is_typed(&member->module) || !has_member(to, member)) {
            Member *added = bundle_add(heap, to, vector_text(&member->name));
            Member name_only = *added;
            *added = *member;
            *member = name_only;
        }
    }
    bundle_destroy(heap, from);
}

void bundle_destroy(Heap *heap, Bundle *bundle) {
    for (size_t index = 0; index < bundle->count; index++) {
        Member *member = &bundle->items[index];
        VECTOR_FREE(heap, &member->name);
        VECTOR_FREE(heap, &member->places);
        VECTOR_FREE(heap, &member->path);
        module_destroy(heap, &member->module);
    }
    VECTOR_FREE(heap, bundle);
}

Text bundle_name_of_path(Text path) {
    const char *slash = memrchr(path.bytes, '/', path.length);
    Text name = slash != NULL ? text_between(slash + 1, text_end(path)) : path;
    const char *period = memrchr(name.bytes, '.', name.length);
    return period != NULL && period > name.bytes ? text_between(name.bytes, period) : name;
}

Text bundle_full_name(const Bundle *bundle, size_t index, Text path,
                      char buffer[BUNDLE_FULL_NAME_LIMIT]) {
    const Member *member = &bundle->items[index];
    if (index == 0 || member->path.count > 0) {
        return index == 0 ? path : vector_text(&member->path);
    }
    int length =
        snprintf(buffer, BUNDLE_FULL_NAME_LIMIT, "%.*s(%.*s)", (int)size_min(path.length, PATH_MAX),
                 path.bytes, (int)member->name.count, member->name.items);
    return (Text){buffer, (size_t)length};
}

noreturn void bundle_refuse(Fault *fault, size_t offset, const char *format, ...) {
    char description[FAULT_INSERT_LIMIT];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(description, sizeof description, format, arguments);
    va_end(arguments);
    fault_describe(fault, ERROR(3, 1), (const Text[FAULT_MAX_INSERTS]){text_of(description)});
    fault->source_offset = offset;
    fault_unwind(fault, UNWIND_ERROR);
}

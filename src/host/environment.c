/* Environment variables, kept for each instance because setenv() would change them for all. */
#include "host/environment.h"

#include "base/scan.h"

#include <unistd.h>

static bool is_valid_name(Text name) {
    return name.length > 0 && scan_find_byte(name, '=') == NULL &&
           scan_find_byte(name, '\0') == NULL;
}

static bool is_entry_for(const char *entry, Text name) {
    return entry[0] == name.bytes[0] && strncmp(entry, name.bytes, name.length) == 0 &&
           entry[name.length] == '=';
}

/* The index of the variable's entry, or of the null that ends the list. */
static size_t find(char *const *entries, Text name) {
    size_t index = 0;
    while (entries[index] != NULL && !is_entry_for(entries[index], name)) {
        index++;
    }
    return index;
}

char *const *environment_entries(const EnvironmentVariables *variables) {
    static char *const none[] = {NULL};
    if (variables->entries.count > 0) {
        return variables->entries.items;
    }
    return !variables->is_cut_off && environ != NULL ? environ : none;
}

const char *environment_get(const EnvironmentVariables *variables, Text name) {
    char *const *entries = environment_entries(variables);
    const char *entry = is_valid_name(name) ? entries[find(entries, name)] : NULL;
    return entry != NULL ? entry + name.length + 1 : NULL;
}

void environment_borrow(Heap *heap, EnvironmentVariables *variables,
                        const EnvironmentVariables *lender) {
    char *const *entries = environment_entries(lender);
    size_t count = 1;
    while (entries[count - 1] != NULL) {
        count++;
    }
    VECTOR_RESERVE(heap, &variables->entries, count);
    VECTOR_RESERVE(heap, &variables->owned, count);
    for (size_t index = 0; index < count; index++) {
        VECTOR_PUSH(heap, &variables->entries, entries[index]);
        VECTOR_PUSH(heap, &variables->owned, false);
    }
}

void environment_set(Heap *heap, EnvironmentVariables *variables, Text name, Text value) {
    if (!is_valid_name(name)) {
        return;
    }
    if (variables->entries.count == 0) {
        environment_borrow(heap, variables, variables);
    }
    VECTOR_RESERVE(heap, &variables->entries, 1);
    VECTOR_RESERVE(heap, &variables->owned, 1);
    value.length = strnlen(value.bytes, value.length);
    char *entry = heap_allocate(heap, name.length + value.length + 2);
    char *equals = text_copy(entry, name);
    *equals = '=';
    *text_copy(equals + 1, value) = '\0';

    size_t index = find(variables->entries.items, name);
    char *old = variables->entries.items[index];
    if (old == NULL) {
        VECTOR_PUSH(heap, &variables->entries, NULL);
        VECTOR_PUSH(heap, &variables->owned, false);
    } else if (variables->owned.items[index]) {
        heap_free(heap, old, strlen(old) + 1);
    }
    variables->entries.items[index] = entry;
    variables->owned.items[index] = true;
}

void environment_unset(Heap *heap, EnvironmentVariables *variables, Text name) {
    if (environment_get(variables, name) == NULL) {
        return;
    }
    if (variables->entries.count == 0) {
        environment_borrow(heap, variables, variables);
    }
    char **entries = variables->entries.items;
    size_t index = find(entries, name);
    if (variables->owned.items[index]) {
        heap_free(heap, entries[index], strlen(entries[index]) + 1);
    }
    size_t last = variables->entries.count - 2;
    entries[index] = entries[last];
    variables->owned.items[index] = variables->owned.items[last];
    entries[last] = NULL;
    variables->entries.count--;
    variables->owned.count--;
}

void environment_free(Heap *heap, EnvironmentVariables *variables) {
    for (size_t index = 0; index < variables->owned.count; index++) {
        char *entry = variables->entries.items[index];
        if (variables->owned.items[index]) {
            heap_free(heap, entry, strlen(entry) + 1);
        }
    }
    VECTOR_FREE(heap, &variables->entries);
    VECTOR_FREE(heap, &variables->owned);
}

/* A thread's tree of names. */
#include "saa/registry.h"

#include "saa/rxstring.h"

#include <search.h>

static int compare(const void *first, const void *second) {
    const Entry *one = first;
    const Entry *other = second;
    return one->kind != other->kind ? (int)one->kind - (int)other->kind
                                    : rxstring_compare_names(one->name, other->name);
}

static void destroy(void *first) {
    for (Entry *entry = first, *next = NULL; entry != NULL; entry = next) {
        next = entry->namesake;
        free(entry->library);
        free((void *)entry->module.bytes);
        free(entry);
    }
}

Entry *registry_find(Thread *thread, EntryKind kind, rgl_string name) {
    Entry **node = tfind(&(Entry){kind, name}, &thread->registry, compare);
    return node != NULL ? *node : NULL;
}

Entry *registry_add(Thread *thread, EntryKind kind, rgl_string name) {
    Entry *entry = calloc(1, sizeof *entry + name.length + 1);
    if (entry == NULL) {
        return NULL;
    }
    char *upper = (char *)(entry + 1);
    for (size_t index = 0; index < name.length; index++) {
        upper[index] = rxstring_upper(name.bytes[index]);
    }
    *entry = (Entry){kind, {upper, name.length}};
    Entry **node = tsearch(entry, &thread->registry, compare);
    if (node == NULL) {
        free(entry);
        return NULL;
    }
    entry->namesake = *node != entry ? *node : NULL;
    *node = entry;
    return entry;
}

void registry_remove(Thread *thread, Entry *entry) {
    Entry **link = tfind(entry, &thread->registry, compare);
    if (*link == entry && entry->namesake == NULL) {
        tdelete(entry, &thread->registry, compare);
    } else {
        while (*link != entry) {
            link = &(*link)->namesake;
        }
        *link = entry->namesake;
        entry->namesake = NULL;
    }
    destroy(entry);
}

void registry_clear(Thread *thread) {
    tdestroy(thread->registry, destroy);
    thread->registry = NULL;
}

typedef struct {
    EntryKind kind;
    void (*visit)(void *data, Entry *entry);
    void *data;
} Visit;

static void visit_node(const void *node, VISIT order, void *context) {
    const Visit *visit = context;
    Entry *entry = *(Entry *const *)node;
    if ((order == postorder || order == leaf) && entry->kind == visit->kind) {
        visit->visit(visit->data, entry);
    }
}

void registry_visit(Thread *thread, EntryKind kind, void (*visit)(void *data, Entry *entry),
                    void *data) {
    twalk_r(thread->registry, visit_node, &(Visit){kind, visit, data});
}

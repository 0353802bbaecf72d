/* What the names in calls have been found to mean, for each DO_CALL_NAMED that has run.
 *
 * Images are read-only, so an instance keeps this in a table of its own, by site and name. It is
 * only a cache: it is emptied when it grows too large, and when any code or register that it may
 * know of is forgotten. Traced code and INTERPRET strings are left out. */
#pragma once

#include "vm/late.h"

struct Resolution {
    const Op *site;
    Value name;
    enum {
        RESOLVED_PROCEDURE,
        RESOLVED_SHARED, /* A label that shares its caller's scope. */
        RESOLVED_EXTERNAL,
        RESOLVED_BUILTIN,
    } kind;
    uint32_t size; /* Of the window that the caller needs. */
    union {
        const Scope *scope;
        const Op *entry; /* Of a label that shares the scope. */
        Builtin builtin;
    };
    Late *late;   /* That has the entry, or null. */
    int32_t sigl; /* Its register, or LAYOUT_ABSENT if nothing could notice. */
    uint32_t line;
    uint32_t exposed_count;
    int32_t exposed[]; /* The caller's registers for the first of a procedure's. */
};

/* The operand that has the name. */
static inline int32_t sites_name_operand(const Op *site) {
    return code_list(site)[1 + site->b + site->c];
}

/* `key` is a name that is not counted, or else its hash. */
static inline Resolution **sites_home(const Sites *sites, const Op *site, Value key) {
    uint64_t mixed = (key + (uintptr_t)site) * UINT64_C(0x9E3779B97F4A7C15);
    return &sites->slots[mixed >> sites->shift];
}

const Resolution *sites_search(Instance *instance, const Op *site, Value name);

/* Null if it is not known. It is valid until late code is made or left. */
ALWAYS_INLINE const Resolution *sites_find(Instance *instance, const Op *site, Value name) {
    if (UNLIKELY(instance->sites.slots == NULL)) {
        return NULL;
    }
    const Resolution *first = *sites_home(&instance->sites, site, name);
    return LIKELY(first != NULL && first->site == site && first->name == name)
               ? first
               : sites_search(instance, site, name);
}

/* These are for the call at `pc`, before it is made. Each does nothing if it cannot be kept. */
void sites_note_label(Instance *instance, Value name, const Label *label);
void sites_note_external(Instance *instance, Value name, const Scope *routine);
void sites_note_builtin(Instance *instance, Value name, Builtin builtin);

void sites_forget(Instance *instance);

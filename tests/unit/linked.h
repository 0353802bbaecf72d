/* Linking a test's typed modules, from assembly or from source. */
#pragma once

#include "check.h"

#include "admit/load.h"
#include "admit/typed/linkage.h"
#include "builtins/builtins.h"
#include "builtins/typed/primitive.h"
#include "vm/instance.h"

typedef struct {
    Runtime *home;
    const Linkage *base;
    const char *name; /* Its extension tells what the text is. */
    Text text;
    Linkage *linkage;
} Linking;

static void link_or_unwind(void *context) {
    Linking *linking = context;
    Heap *heap = &linking->home->heap;
    Bundle *bundle = heap_allocate_zeroed(heap, sizeof(Bundle));
    load_bundle(heap, text_of(linking->name), linking->text, bundle, &(Module){0});
    linking->linkage = linkage_create(linking->home, linking->base);
    linkage_admit(linking->home, linking->linkage, bundle, text_of(linking->name),
                  (Target){engine_threaded.run(NULL), builtins_bodies, primitive_body});
}

/* Null if it is refused, with the reason in the fault of `home`. */
static const Linkage *link_text(Runtime *home, const Linkage *base, const char *name, Text text) {
    Linking linking = {home, base, name, text};
    bool is_linked = fault_protect(&home->fault, link_or_unwind, &linking) == UNWIND_NONE;
    return is_linked ? linking.linkage : NULL;
}

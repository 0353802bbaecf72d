/* The table of units. */
#include "vm/tier/units.h"

#include <stdlib.h>

Unit *units_ensure(Units *units, HotSpot spot, const Routine *routine) {
    const Op *op = spot.place.entry;
    const Code *code = spot.place.dossier->code;
    Entrance *_Atomic *slot = units_slot(units, op);
    if (*slot == NULL) {
        Entrance *added =
            units->count < COUNT_OF(units->slots) / 2 ? malloc(sizeof(Entrance)) : NULL;
        if (added == NULL) {
            return NULL;
        }
        *added = (Entrance){op, code->actions[op - code->ops]};
        *slot = added;
        units->count++;
    }
    Entrance *entrance = *slot;
    Unit *_Atomic *place = spot.is_loop ? &entrance->loop : &entrance->routine;
    if (*place == NULL) {
        Unit *added = malloc(sizeof(Unit));
        if (added != NULL) {
            *added = (Unit){.spot = spot, .routine = routine};
            *place = added;
        }
    }
    Unit *unit = *place;
    return unit != NULL && unit->spot.place.scope == spot.place.scope ? unit : NULL;
}

void units_cover(const Unit *unit, bool is_covered) {
    const Image *image = unit->spot.place.dossier->image;
    const Code *code = unit->spot.place.dossier->code;
    size_t index = (size_t)(unit->spot.place.entry - code->ops);
    Action action = is_covered ? DO_NATIVE : code_action(code, index, image->target.keeps_clauses);
    __atomic_store_n(&code->ops[index].handler, image->target.handlers[action], __ATOMIC_RELEASE);
}

static void forget(Unit *unit) {
    if (unit != NULL) {
        unit->code = NULL;
    }
}

void units_forget(Units *units) {
    for (size_t index = 0; index < COUNT_OF(units->slots); index++) {
        const Entrance *entrance = units->slots[index];
        if (entrance != NULL) {
            forget(entrance->loop);
            forget(entrance->routine);
        }
    }
}

void units_destroy(Units *units) {
    for (size_t index = 0; index < COUNT_OF(units->slots); index++) {
        Entrance *entrance = units->slots[index];
        if (entrance != NULL) {
            free(entrance->loop);
            free(entrance->routine);
            free(entrance);
        }
    }
}

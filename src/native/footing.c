/* Collecting a function's needs, and checking them. */
#include "native/footing.h"

#include "native/holders.h"

typedef struct Trace {
    struct Trace *next;
    Ir word;
    Origin origin;
} Trace;

/* That of an object comes before those of its fields. */
typedef struct Need {
    struct Need *next;
    Origin origin;
    unsigned bits;
    const Heading *heading;
} Need;

/* Appending and marking leave every aggregate where it is. */
static bool has_footing(const Native *native) {
    return native->is_typed && !(native->task.region->nodes->seen->marks & SEEN_FAILING) &&
           !native->may_do.needs_frames &&
           (native->may_do.areas & ~(1U << AREA_EXTENT | 1U << AREA_MARK)) == 0;
}

Origin footing_origin(const Native *native, Ir word) {
    for (const Trace *trace = native->traces; trace != NULL; trace = trace->next) {
        if (trace->word == word) {
            return trace->origin;
        }
    }
    return (Origin){ORIGIN_UNKNOWN};
}

Origin footing_origin_of_loan(Native *native, int32_t offset) {
    bool is_parameter = false;
    int32_t home = cells_loan_root(native, offset, &is_parameter);
    if (home >= 0 && home < (int32_t)native->task.region->routine->size) {
        return (Origin){is_parameter ? ORIGIN_LOAN : ORIGIN_REGISTER, home};
    }
    return footing_origin(native, cells_read_as(native, offset, native->pointer));
}

void footing_trace(Native *native, Ir word, Origin origin) {
    if (origin.kind != ORIGIN_UNKNOWN && has_footing(native)) {
        Trace *trace = native_allocate(native, sizeof(Trace));
        *trace = (Trace){native->traces, word, origin};
        native->traces = trace;
    }
}

static Need **place_of(Native *native, Origin origin) {
    Need **place = &native->needs;
    while (*place != NULL && memcmp(&(*place)->origin, &origin, sizeof origin) != 0) {
        place = &(*place)->next;
    }
    return place;
}

/* In an object of any class but the one that the entry checks for, the offset means something else.
 */
Origin footing_origin_of_field(Native *native, Ir object) {
    Origin origin = footing_origin(native, object);
    const Need *need = *place_of(native, origin);
    return origin.field == 0 && need != NULL && need->heading == native_op(native)->heading
               ? (Origin){origin.kind, origin.root, native_op(native)->c}
               : (Origin){ORIGIN_UNKNOWN};
}

static bool add_need(Native *native, Origin origin, unsigned bits, const Heading *heading) {
    Need **place = place_of(native, origin);
    if (*place == NULL) {
        *place = native_allocate(native, sizeof(Need));
        (*place)->origin = origin;
    }
    Need *need = *place;
    if (heading != NULL && need->heading != NULL && heading != need->heading) {
        return false;
    }
    native->has_learnt |= (bits & ~need->bits) != 0 || (heading != NULL && need->heading == NULL);
    need->bits |= bits;
    need->heading = heading != NULL ? heading : need->heading;
    return true;
}

/* The root's loan is wanted for anything that lies beyond it. */
bool footing_covers(Native *native, Origin origin, unsigned needs, const Heading *heading) {
    return origin.kind != ORIGIN_UNKNOWN && has_footing(native) && native_may_guess(native) &&
           native_node(native)->seen->slow == 0 &&
           add_need(native, origin, needs | (origin.field == 0 ? NEED_GOOD_LOAN : 0), heading);
}

bool footing_passes_to(Native *native, int32_t base) {
    bool passes = has_footing(native);
    for (const Need *need = native->needs; passes && need != NULL; need = need->next) {
        if (need->origin.kind == ORIGIN_LOAN) {
            Origin origin = footing_origin_of_loan(native, base + need->origin.root);
            passes = origin.kind != ORIGIN_UNKNOWN && origin.field == 0;
            origin.field = need->origin.field;
            passes = passes && add_need(native, origin, need->bits, need->heading);
        }
        passes &= need->origin.kind != ORIGIN_REGISTER;
    }
    return passes;
}

static void check(Native *native, Ir truth) {
    flow_exit_unless(native, truth, native_op(native), EXIT_FAILED);
}

static void check_need(Native *native, const Need *need) {
    Origin origin = need->origin;
    Ir slot = NULL;
    if (origin.kind == ORIGIN_LOAN) {
        slot = cells_read_as(native, origin.root, native->pointer);
    } else {
        slot = origin.kind == ORIGIN_GLOBAL ? holders_global(native, origin.root)
                                            : cells_address(native, origin.root);
    }
    if (origin.kind == ORIGIN_LOAN && origin.field == 0) {
        check(native, holders_is_good(native, origin.root, need->bits & NEED_WRITABLE_LOAN));
    }
    if (!(need->bits & NEED_PRESENT)) {
        return;
    }
    Ir word = ir_load(native, (Spot){slot, AREA_VALUE});
    if (origin.field != 0) {
        word = ir_load(native, holders_field(native, values_object(native, word), origin.field,
                                             AREA_VALUE_FIELD));
    }
    check(native, ir_is_not(native, word, 0));
    if (need->heading != NULL) {
        check(native, ir_is(native, holders_layout_of(native, values_object(native, word)),
                            (uintptr_t)need->heading));
    }
    if (need->bits & NEED_UNSHARED) {
        check(native, holders_is_unshared(native, values_object(native, word)));
    }
}

void footing_check(Native *native) {
    if (!has_footing(native) || native->needs == NULL) {
        return;
    }
    State state = cells_save(native);
    Block done = ir_block(native);
    ir_if(native, ir_is(native, LLVMGetParam(native->function, 2), 0), done, 1, 1);
    for (const Need *need = native->needs; need != NULL; need = need->next) {
        check_need(native, need);
    }
    ir_fall_into(native, done);
    cells_restore(native, state);
}

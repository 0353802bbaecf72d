/* Between executable instructions and canonical points. A point is a kind and a position, and where
 * a clause has several of one kind, which of those it is. */
#include "vm/frozen/context.h"

#include "vm/typed/gates.h"
#include "vm/variables.h"
#include "vm/walk.h"

enum {
    KIND_BITS = 3,
    ORDINAL_LIMIT = 1 << 24,
};

static Action action_of(const Code *code, const Op *op) {
    return code->actions[op - code->ops];
}

static uint32_t start_of(const Code *code, const Op *op) {
    return code->mileposts[op - code->ops].start;
}

/* POINT_INSTRUCTION if its action makes it no other kind. */
static PointKind kind_of_action(Action action) {
    switch (action) {
    case DO_CALL_PROCEDURE:
    case DO_CALL_SHARED:
    case DO_CALL_NAMED:
    case DO_CALL_EXTERNAL:
    case DO_INTERPRET:
    case DO_INVOKE ... DO_INVOKE_METHOD_OF:
        return POINT_CALL;
    case DO_POLL:
        return POINT_POLL;
    case DO_PAUSE:
        return POINT_PAUSE;
    default:
        return POINT_INSTRUCTION;
    }
}

/* Freezing */

static Place place_of(const Freezer *freezer, const Level *level) {
    if (level->is_typed) {
        const Image *image = linkage_outline_at(freezer->instance->typed.linkage, level->pc)->image;
        return (Place){image, NULL, &image->module,
                       &image->module.code.items[code_position(&image->code, level->pc)]};
    }
    return late_place(freezer->instance, level->frame, level->registers, level->pc);
}

/* Whether all that it did was to compute a temporary, so that it can be run again. */
static bool is_repeatable(Instance *instance, Place place, const Op *op) {
    Action action = action_of(late_code(place), op);
    if (action == DO_RESET_CLOCK) {
        return true;
    }
    bool only_computes = action <= DO_RESERVED ||
                         (action >= DO_GET_STEM && action <= DO_GET_MANY) ||
                         (action >= DO_ADD && action <= DO_APPEND_MANY) || action == DO_ARGUMENT ||
                         (action >= DO_LENGTH && action <= DO_MAX);
    if (action >= DO_BUILTIN_ONE && action <= DO_BUILTIN_MANY) {
        const Instruction *call = &place.module->code.items[code_position(late_code(place), op)];
        only_computes =
            signatures[signatures_find(module_string(place.module, call->b))].effect == EFFECT_NONE;
    }
    Value name = only_computes ? variables_register_name(instance, op->a) : VALUE_NONE;
    return value_is_integer(name) && name % 2 == 0;
}

/* Typed instructions that were translated together have no effect before the last that can wait. */
static const Op *rewind_typed(const Instance *instance, Place place) {
    const Code *code = late_code(place);
    const Op *op = instance->pc;
    Action action = action_of(code, op);
    if ((action >= DO_INVOKE && action <= DO_INVOKE_METHOD_OF) || action == DO_CLEAR) {
        return start_of(code, op) != CODE_NO_START ? op : NULL;
    }
    uint32_t first = place.image->outline->recoveries[late_position(place)].first;
    while (start_of(code, op) == CODE_NO_START && code_position(code, op - 1) >= first) {
        op--;
    }
    return op == instance->pc || instance->resumed == instance->pc ? op : NULL;
}

static const Op *rewind_classic(Instance *instance, Place place) {
    const Code *code = late_code(place);
    const Op *op = instance->pc;
    PointKind kind = kind_of_action(action_of(code, op));
    if (op == frames_scope(instance)->entry || kind == POINT_POLL || kind == POINT_PAUSE) {
        return op;
    }
    while (start_of(code, op) == CODE_NO_START) {
        if (op == code->ops || !is_repeatable(instance, place, --op)) {
            return NULL;
        }
    }
    return op;
}

const Op *points_rewind(Freezer *freezer) {
    Instance *instance = freezer->instance;
    Walk walk = walk_start(instance);
    Place place = walk_place(&walk);
    const Op *op =
        walk.typed != NULL ? rewind_typed(instance, place) : rewind_classic(instance, place);
    if (op == NULL) {
        FREEZER_REFUSE(freezer, "it is waiting in the middle of a clause, at line %u",
                       late_current_line(instance));
    }
    return op;
}

PointKind points_kind_at_rest(Freezer *freezer, const Level *level) {
    const Code *code = late_code(place_of(freezer, level));
    if (start_of(code, level->pc) != CODE_NO_START) {
        return POINT_START;
    }
    if (level->is_typed) {
        return POINT_INSTRUCTION;
    }
    PointKind kind = kind_of_action(action_of(code, level->pc));
    if (kind == POINT_POLL || kind == POINT_PAUSE) {
        return kind;
    }
    if (level->pc != frames_window(level->registers)->scope->entry) {
        FREEZER_REFUSE(freezer, "a HALT trap is running in the middle of a clause");
    }
    return POINT_ENTRY;
}

/* All that a clause has of these stand for its CLAUSE, and none is before that or after the next.
 */
static size_t count_earlier(const Code *code, const Op *op) {
    size_t count = 0;
    uint32_t clause = code_position(code, op);
    for (const Op *at = op; at-- > code->ops && code_position(code, at) >= clause;) {
        count += code_position(code, at) == clause && action_of(code, at) == action_of(code, op);
        if (start_of(code, at) <= clause) {
            break;
        }
    }
    return count;
}

void points_put(Freezer *freezer, const Level *level, PointKind kind) {
    WireOutput *output = freezer->output;
    wire_put(output, kind);
    if (kind == POINT_ENTRY) {
        return;
    }
    Place place = place_of(freezer, level);
    wire_put(output,
             kind == POINT_START ? start_of(late_code(place), level->pc) : late_position(place));
    if (kind == POINT_POLL || kind == POINT_PAUSE) {
        wire_put(output, count_earlier(late_code(place), level->pc));
    }
    if (!level->is_typed) {
        wire_put(output, place.late != NULL && place.late->is_traced);
    }
}

/* Thawing */

static Value key_of(PointKind kind, uint64_t position, uint64_t ordinal) {
    return (position * ORDINAL_LIMIT + ordinal) << KIND_BITS | kind;
}

static void add_point(Runtime *work, Table *points, PointKind kind, uint32_t position,
                      const Op *op) {
    size_t ordinal = 0;
    while (table_find(work, points, key_of(kind, position, ordinal)) != NULL) {
        if (kind != POINT_POLL && kind != POINT_PAUSE) {
            return;
        }
        ordinal++;
    }
    table_add(work, points, key_of(kind, position, ordinal), VALUE_FROM_POINTER(op));
}

/* The translation of the positions from `start` to `end`. Other scopes may have their own. */
typedef struct {
    const Code *code;
    const Op *entry;
    uint32_t start, end;
} Stretch;

/* A stretch ends with the instruction that leads to the next, or else with that for END. */
static void fill_index(Runtime *work, Table *points, Stretch stretch, const Module *module) {
    const Code *code = stretch.code;
    for (const Op *op = stretch.entry; op < code->ops + code->count; op++) {
        uint32_t position = code_position(code, op);
        bool is_within = position >= stretch.start && position < stretch.end;
        PointKind kind = kind_of_action(action_of(code, op));
        if (start_of(code, op) != CODE_NO_START && (is_within || !module_is_typed(module))) {
            add_point(work, points, POINT_START, start_of(code, op), op);
        }
        if (is_within && kind != POINT_INSTRUCTION) {
            add_point(work, points, kind, position, op);
        }
        if (is_within && module_is_typed(module)) {
            add_point(work, points, POINT_INSTRUCTION, position, op);
        }
        if (!is_within || module->code.items[position].opcode == OP_END) {
            break;
        }
    }
}

static const Op *find(Thawer *thawer, Stretch stretch, const Module *module, Value key) {
    Runtime *work = &thawer->work;
    const Value *known = context_find(work, &thawer->indexes, stretch.entry);
    Table *points = known != NULL ? VALUE_POINTER(*known) : NULL;
    if (points == NULL) {
        points = heap_allocate_zeroed(&work->heap, sizeof(Table));
        fill_index(work, points, stretch, module);
        context_add(work, &thawer->indexes, stretch.entry, VALUE_FROM_POINTER(points));
    }
    const Value *op = table_find(work, points, key);
    thawer_require(thawer, op != NULL, "a frame stands where none can");
    return VALUE_POINTER(*op);
}

/* Only the frame that opened a scope runs its first segment, which may EXPOSE. */
static Stretch enter_segment(Thawer *thawer, uint32_t position) {
    Instance *instance = thawer->instance;
    const Scope *scope = frames_scope(instance);
    const Image *image = scope->image;
    thawer_require(thawer, image->outline == NULL && position < image->module.code.count,
                   "a position is out of range");
    const Segment *segment = image_segment_at(image, position);
    const Scope *owner = segment == image->segments.items ? &image->main : segment->scope;
    thawer_require(thawer, owner == NULL || (owner == scope && instance->frame->below != 0),
                   "a frame runs the code of another scope");
    late_enter(instance, segment->start);
    const Frame *frame = instance->frame;
    return (Stretch){frame->flags & FRAME_LATE ? &frame->late->code : &image->code, instance->pc,
                     segment->start, segment->end};
}

void points_take_classic(Thawer *thawer, Value text) {
    Instance *instance = thawer->instance;
    WireInput *input = thawer->input;
    PointKind kind = thawer->point = wire_take_below(input, POINT_INSTRUCTION, "a point's kind");
    if (kind == POINT_ENTRY) {
        thawer_require(thawer, instance->frame->below != 0,
                       "a frame enters a scope that it shares");
        instance->pc = frames_scope(instance)->entry;
        return;
    }
    uint32_t position = (uint32_t)wire_take_below(input, UINT32_MAX, "a position");
    size_t ordinal = kind >= POINT_POLL ? wire_take_below(input, ORDINAL_LIMIT, "a point") : 0;
    instance->is_traced = wire_take_flag(input);
    const Module *module = &frames_scope(instance)->image->module;
    Stretch stretch;
    if (text != VALUE_NONE) {
        Late *late = late_for_text(instance, text);
        late_adopt(instance, late);
        module = &late->module;
        stretch = (Stretch){&late->code, instance->pc, 0, (uint32_t)module->code.count};
    } else {
        stretch = enter_segment(thawer, position);
    }
    settings_apply(instance);
    instance->pc = find(thawer, stretch, module, key_of(kind, position, ordinal));
}

const Op *points_find_typed(Thawer *thawer, const Routine *routine, PointKind kind,
                            uint64_t position) {
    const Image *image = routine->outline->image;
    thawer_require(thawer, position >= routine->body && position < routine->end,
                   "a position is out of its routine");
    return find(thawer, (Stretch){&image->code, routine->entry, routine->header, routine->end},
                &image->module, key_of(kind, position, 0));
}

void points_take_typed(Thawer *thawer, const Routine *routine) {
    thawer->point = wire_take_below(thawer->input, POINT_KIND_COUNT, "a point's kind");
    thawer->instance->pc =
        points_find_typed(thawer, routine, thawer->point, wire_take(thawer->input));
}

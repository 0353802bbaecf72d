/* What the parts of freezing and thawing share. Each part has both directions side by side.
 *
 * A thaw trusts nothing. It rebuilds the instance through the operations that made it, and each
 * value is checked against the place that it goes to. After an error the instance is only fit to be
 * destroyed, so nothing is undone. */
#pragma once

#include "admit/typed/linkage.h"
#include "value/stem.h"
#include "vm/frozen/wire.h"
#include "vm/late.h"

/* In microseconds. No clock is this far from 1970, so sums and differences cannot overflow. */
#define CONTEXT_TIME_LIMIT (INT64_C(1) << 61)

/* A type, as far as outline_are_alike() tells types apart: see graph.c. */
typedef uint64_t Likeness;

/* The types of what all typed code shares. */
typedef struct {
    VECTOR(const Class *) classes; /* By number, less one. */
    VECTOR(const Type **) fields;  /* Likewise. */
    const Type **globals;
} Census;

/* One Classic frame or one typed frame, as it is on the stack. */
typedef struct {
    const Frame *frame; /* For a typed frame, its gate's. */
    Value *registers;
    const Op *pc;
    bool is_typed;
    const Loan *loans; /* These are for a Classic frame only. */
    size_t loan_count;
    const Numeric *numeric;
    const Settings *settings;
    const Modes *modes;
} Level;

typedef struct {
    Instance *instance;
    Runtime work; /* Its heap has all that freezing allocates, which is not the program's. */
    WireOutput sections[SECTION_COUNT];
    WireOutput *output; /* The section being written. */
    Table numbers;      /* From the address of a string, object, image or scope to its number. */
    size_t string_count;
    size_t object_count;
    size_t trap_count;      /* Of the typed ones that have been written. */
    VECTOR(Level) levels;   /* From the outermost in. */
    Table views;            /* From a typed instruction to where the registers are when it runs. */
    VECTOR(Value) unfilled; /* Shared variables whose contents are still to be written. */
    Census census;
} Freezer;

typedef struct {
    enum {
        ITEM_LIST,
        ITEM_ROOT,
        ITEM_ARRAY,
        ITEM_BINARY,
        ITEM_RECORD,
        ITEM_BLANK,
        ITEM_REFERENCE,
        ITEM_SHARED,
        ITEM_PROCEDURE,
        ITEM_CONTENTS, /* Of an earlier ITEM_SHARED. It has no number of its own. */
        ITEM_KIND_COUNT
    } kind;
    Likeness likeness;
    Value value;
} Item;

typedef enum {
    POINT_ENTRY,       /* Of a scope, before anything has run. */
    POINT_START,       /* Of a statement. */
    POINT_CALL,        /* Or INTERPRET. */
    POINT_POLL,        /* Where a clause delivers conditions to CALL ON. */
    POINT_PAUSE,       /* Of interactive trace. */
    POINT_INSTRUCTION, /* Any typed one. */
    POINT_KIND_COUNT
} PointKind;

typedef struct {
    Instance *instance;
    Runtime work;
    WireInput sections[SECTION_COUNT];
    WireInput *input;      /* The section being read. */
    VECTOR(Value) strings; /* These two hold a reference to each until the end. */
    VECTOR(Item) items;
    Table indexes; /* From a stretch of code to a table of its points. */
    Table types;   /* From the Likeness of a shared variable to its Type. */
    Census census;
    PointKind point; /* Where the latest frame stands. */
} Thawer;

#define FREEZER_REFUSE(freezer, ...) \
    bundle_refuse(&(freezer)->instance->runtime.fault, FAULT_NO_OFFSET, __VA_ARGS__)
#define THAWER_REFUSE(thawer, ...) \
    bundle_refuse((thawer)->input->fault, FAULT_NO_OFFSET, __VA_ARGS__)

static inline void thawer_require(const Thawer *thawer, bool condition, const char *problem) {
    wire_require(thawer->input, condition, problem);
}

/* What a table has for an address, or null. */
static inline Value *context_find(Runtime *work, const Table *table, const void *address) {
    return table_find(work, table, VALUE_FROM_POINTER(address));
}

static inline Value context_add(Runtime *work, Table *table, const void *address, Value value) {
    return *table_add(work, table, VALUE_FROM_POINTER(address), value);
}

/* pool.c: Classic values. What is taken is handed over. */

void pool_put(Freezer *freezer, Value string); /* Or VALUE_NONE. */
void pool_put_stem(Freezer *freezer, const Stem *stem);
void pool_thaw(Thawer *thawer);
Value pool_take(Thawer *thawer);
Value pool_take_optional(Thawer *thawer);
bool pool_names_stem(Thawer *thawer, Value name);
Value pool_take_stem(Thawer *thawer);
/* A count and that many strings, as DO OVER keeps them. */
Value pool_take_list(Thawer *thawer);

/* graph.c: typed values, and lists of tails, which can be shared too. */

void graph_take_census(Runtime *work, const Linkage *linkage, Census *census);
void graph_put(Freezer *freezer, Value value, const Type *type);
void graph_put_list(Freezer *freezer, Value list);
/* The root of references to a register must be added before any of those is put. */
void graph_add_root(Freezer *freezer, Value cell, const Type *type);
void graph_put_root(Freezer *freezer, Value cell);
void graph_thaw(Thawer *thawer);
Value graph_take(Thawer *thawer, const Type *type);
Value graph_take_list(Thawer *thawer);
Value graph_take_root(Thawer *thawer, const Value *root, const Type *type);

/* units.c: the modules. */

void units_freeze(Freezer *freezer);
void units_freeze_bindings(Freezer *freezer);
void units_put_scope(Freezer *freezer, const Scope *scope);
void units_put_routine(Freezer *freezer, const Routine *routine);
const Image *units_thaw_program(Thawer *thawer, Runtime *home, Target target,
                                const Bundle **bundle);
void units_thaw_rest(Thawer *thawer);
void units_thaw_bindings(Thawer *thawer);
const Scope *units_take_scope(Thawer *thawer);
const Scope *units_take_external(Thawer *thawer);
const Routine *units_take_routine(Thawer *thawer);

/* points.c: where a frame stands. */

/* Where the running frame can be taken up again, which is `pc` or a little before it. */
const Op *points_rewind(Freezer *freezer);
/* The kind of point that a frame which is not making a call is at. */
PointKind points_kind_at_rest(Freezer *freezer, const Level *level);
void points_put(Freezer *freezer, const Level *level, PointKind kind);
/* These set `pc` and the thawer's `point`. The first gives the frame its code, which is that of
 * `text` unless that is VALUE_NONE. */
void points_take_classic(Thawer *thawer, Value text);
void points_take_typed(Thawer *thawer, const Routine *routine);
const Op *points_find_typed(Thawer *thawer, const Routine *routine, PointKind kind,
                            uint64_t position);

/* levels.c: the stack as a whole. */

void levels_list(Freezer *freezer);
void levels_freeze(Freezer *freezer);
void levels_thaw(Thawer *thawer);

/* classic.c and typed.c: one frame, after its kind and what that needs to push it. `callee` is null
 * for the running one. */

void classic_freeze(Freezer *freezer, const Level *level, const Level *callee, PointKind kind);
void classic_thaw(Thawer *thawer, Value text);

void typed_add_roots(Freezer *freezer);
void typed_freeze_lends(Freezer *freezer, const Level *caller);
void typed_freeze_handler(Freezer *freezer, const Level *level);
void typed_freeze(Freezer *freezer, const Level *level, PointKind kind);
void typed_thaw_gate(Thawer *thawer);
void typed_thaw_invoked(Thawer *thawer);
void typed_thaw_handler(Thawer *thawer);

/* inherited.c: a routine's settings. */

void inherited_freeze(Freezer *freezer, const Level *level);
void inherited_thaw(Thawer *thawer);

/* world.c and files.c: the host. */

void world_freeze(Freezer *freezer);
void world_thaw(Thawer *thawer);
void files_freeze(Freezer *freezer);
void files_thaw(Thawer *thawer);

/* float_stack.c */

void float_stack_freeze(Freezer *freezer);
void float_stack_thaw(Thawer *thawer);

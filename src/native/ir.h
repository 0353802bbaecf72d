/* Short ways to write LLVM's IR. Values are words unless a name says otherwise. */
#pragma once

#include "native/native.h"

/* X(area, the one that it is part of). Accesses to two areas cannot overlap unless one is part of
 * the other, which is what lets a check of an array's length be kept while its elements are
 * written. A loan can lead to any word or any value. */
#define AREAS(X)             \
    X(ANY, ANY)              \
    X(SCALAR, ANY)           \
    X(STACK, SCALAR)         \
    X(INSTANCE, SCALAR)      \
    X(EPOCH, ANY)            \
    X(REFERENCES, ANY)       \
    X(MARK, ANY)             \
    X(EXTENT, ANY)           \
    X(HEADING, ANY)          \
    X(WORD, SCALAR)          \
    X(WORD_REGISTER, WORD)   \
    X(WORD_GLOBAL, WORD)     \
    X(WORD_FIELD, WORD)      \
    X(WORD_ELEMENT, WORD)    \
    X(VALUE, ANY)            \
    X(VALUE_REGISTER, VALUE) \
    X(VALUE_GLOBAL, VALUE)   \
    X(VALUE_FIELD, VALUE)    \
    X(VALUE_ELEMENT, VALUE)

typedef enum {
#define X(name, whole) AREA_##name,
    AREAS(X)
#undef X
} Area;

/* Something in memory. Two in one area with different `part`s do not overlap, unless one is zero.
 */
typedef struct {
    Ir address;
    Area area;
    uint32_t part;
} Spot;

enum {
    IR_NEARLY_ALWAYS = 2000, /* To one. */
};

#define IR_BINARY(name, Build)                                      \
    static inline Ir ir_##name(Native *native, Ir left, Ir right) { \
        return LLVMBuild##Build(native->builder, left, right, "");  \
    }
IR_BINARY(add, Add)
IR_BINARY(subtract, Sub)
IR_BINARY(multiply, Mul)
IR_BINARY(and, And)
IR_BINARY(or, Or)
IR_BINARY(xor, Xor)
IR_BINARY(shift_left, Shl)
IR_BINARY(shift_right, LShr)
#undef IR_BINARY

static inline Ir ir_word(const Native *native, uint64_t word) {
    return LLVMConstInt(native->word, word, false);
}

static inline Ir ir_address(const Native *native, const void *address) {
    return LLVMConstIntToPtr(ir_word(native, (uintptr_t)address), native->pointer);
}

static inline Ir ir_plus(Native *native, Ir left, int64_t right) {
    return ir_add(native, left, LLVMConstInt(LLVMTypeOf(left), (uint64_t)right, true));
}

static inline Ir ir_mask(Native *native, Ir left, uint64_t mask) {
    return ir_and(native, left, LLVMConstInt(LLVMTypeOf(left), mask, false));
}

static inline Ir ir_down(Native *native, Ir left, unsigned bits) {
    return ir_shift_right(native, left, ir_word(native, bits));
}

static inline Ir ir_up(Native *native, Ir left, unsigned bits) {
    return ir_shift_left(native, left, ir_word(native, bits));
}

static inline Ir ir_not(Native *native, Ir truth) {
    return LLVMBuildNot(native->builder, truth, "");
}

static inline Ir ir_compare(Native *native, LLVMIntPredicate predicate, Ir left, Ir right) {
    return LLVMBuildICmp(native->builder, predicate, left, right, "");
}

static inline Ir ir_is(Native *native, Ir left, uint64_t right) {
    return ir_compare(native, LLVMIntEQ, left, LLVMConstInt(LLVMTypeOf(left), right, false));
}

static inline Ir ir_is_not(Native *native, Ir left, uint64_t right) {
    return ir_compare(native, LLVMIntNE, left, LLVMConstInt(LLVMTypeOf(left), right, false));
}

/* Unsigned. */
static inline Ir ir_is_below(Native *native, Ir left, Ir right) {
    return ir_compare(native, LLVMIntULT, left, right);
}

static inline Ir ir_choose(Native *native, Ir truth, Ir if_so, Ir if_not) {
    return LLVMBuildSelect(native->builder, truth, if_so, if_not, "");
}

static inline Ir ir_widen(Native *native, Ir narrow) {
    return LLVMBuildZExtOrBitCast(native->builder, narrow, native->word, "");
}

static inline Ir ir_narrow(Native *native, Ir word, LLVMTypeRef type) {
    return LLVMBuildTruncOrBitCast(native->builder, word, type, "");
}

static inline Ir ir_to_pointer(Native *native, Ir word) {
    return LLVMBuildIntToPtr(native->builder, word, native->pointer, "");
}

static inline Ir ir_from_pointer(Native *native, Ir pointer) {
    return LLVMBuildPtrToInt(native->builder, pointer, native->word, "");
}

static inline Ir ir_index(Native *native, Ir pointer, Ir bytes) {
    return LLVMBuildGEP2(native->builder, native->byte, pointer, &bytes, 1, "");
}

static inline Spot ir_spot(Native *native, Ir pointer, ptrdiff_t offset, Area area) {
    return (Spot){ir_index(native, pointer, ir_word(native, (uint64_t)offset)), area};
}

#define IR_FIELD(native, pointer, Type, field, area) \
    ir_spot((native), (pointer), offsetof(Type, field), AREA_##area)
#define IR_INSTANCE(native, field) IR_FIELD(native, (native)->instance, Instance, field, INSTANCE)

Ir ir_load_as(Native *native, Spot spot, LLVMTypeRef type);

static inline Ir ir_load(Native *native, Spot spot) {
    return ir_load_as(native, spot, native->word);
}

/* A word that is known to be below `limit`. */
Ir ir_load_below(Native *native, Spot spot, uint64_t limit);

/* Of the value's own type. Returns the store. */
Ir ir_store(Native *native, Spot spot, Ir value);

/* The address of a new variable of the module. */
Ir ir_variable(Native *native, Ir value);

/* Whether two signed words are in a relation of RELATION_ bits. */
Ir ir_relate(Native *native, unsigned relation, Ir left, Ir right);

/* An intrinsic whose one overloaded type is that of its first argument. */
Ir ir_intrinsic(Native *native, const char *name, Ir *arguments, unsigned count);

/* `name` is that of an intrinsic with overflow. */
Ir ir_overflowing(Native *native, const char *name, Ir left, Ir right, Ir *overflows);

/* Calls a function at an address that is a word, or one in the module. The result is a word, of
 * which only as much is meant as the function's C type has. */
#define IR_CALL(native, address, ...) \
    ir_call((native), (address), (Ir[]){__VA_ARGS__}, COUNT_OF(((Ir[]){__VA_ARGS__})))
Ir ir_call(Native *native, Ir address, Ir *arguments, size_t count);

/* Says that a call writes nothing outside the area. */
void ir_confine(const Native *native, Ir call, Area area);

/* The same for one of the HELPERS, with the instance or its runtime as the first argument. */
#define IR_HELP(native, name, ...)                                                     \
    IR_CALL(native, ir_word(native, (native)->plan->helpers.name), (native)->instance, \
            ##__VA_ARGS__)

static inline Block ir_block(const Native *native) {
    return LLVMAppendBasicBlockInContext(native->context, native->function, "");
}

static inline Block ir_here(const Native *native) {
    return LLVMGetInsertBlock(native->builder);
}

static inline void ir_go_on_in(const Native *native, Block block) {
    LLVMPositionBuilderAtEnd(native->builder, block);
}

void ir_weigh(Native *native, Ir branch, const uint32_t *weights, size_t count);

/* Goes on in a new block if `truth` holds, and goes to `otherwise` if not. */
void ir_if(Native *native, Ir truth, Block otherwise, uint32_t weight, uint32_t other_weight);

/* Goes to `block`, and on in it. */
void ir_fall_into(Native *native, Block block);

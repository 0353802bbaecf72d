/* Loads, stores, calls and branches, with what LLVM should know about them. */
#include "native/ir.h"

#include <stdio.h>

static LLVMMetadataRef text_node(const Native *native, const char *text) {
    return LLVMMDStringInContext2(native->context, text, strlen(text));
}

static void attach(const Native *native, Ir instruction, const char *kind, LLVMMetadataRef *items,
                   size_t count) {
    LLVMSetMetadata(
        instruction, LLVMGetMDKindIDInContext(native->context, kind, (unsigned)strlen(kind)),
        LLVMMetadataAsValue(native->context, LLVMMDNodeInContext2(native->context, items, count)));
}

static const struct {
    char name[16];
    Area whole;
} areas[] = {
#define X(name, whole) {#name, AREA_##whole},
    AREAS(X)
#undef X
};

static bool is_within(Area area, Area whole) {
    return area == whole || (area != AREA_ANY && is_within(areas[area].whole, whole));
}

/* Areas are told to LLVM as a tree of types. It has one node for equal contents. */
static LLVMMetadataRef type_node(const Native *native, Area area, uint32_t part) {
    char number[16];
    LLVMMetadataRef items[] = {text_node(native, areas[area].name), NULL,
                               LLVMValueAsMetadata(ir_word(native, 0))};
    if (part != 0) {
        (void)snprintf(number, sizeof number, "%u", part);
        items[0] = text_node(native, number);
    } else if (area == AREA_ANY) {
        return LLVMMDNodeInContext2(native->context, items, 1);
    }
    items[1] = type_node(native, part != 0 ? area : areas[area].whole, 0);
    return LLVMMDNodeInContext2(native->context, items, COUNT_OF(items));
}

static Ir in_area(const Native *native, Ir access, Spot spot) {
    if (spot.area != AREA_ANY) {
        LLVMMetadataRef type = type_node(native, spot.area, spot.part);
        LLVMMetadataRef items[] = {type, type, LLVMValueAsMetadata(ir_word(native, 0))};
        attach(native, access, "tbaa", items, COUNT_OF(items));
    }
    return access;
}

/* Before LLVM 15, a pointer's type says what it points to. */
static Ir pointer_to(Native *native, Ir address, LLVMTypeRef type) {
    return LLVMBuildPointerCast(native->builder, address, LLVMPointerType(type, 0), "");
}

Ir ir_load_as(Native *native, Spot spot, LLVMTypeRef type) {
    return in_area(
        native, LLVMBuildLoad2(native->builder, type, pointer_to(native, spot.address, type), ""),
        spot);
}

Ir ir_load_below(Native *native, Spot spot, uint64_t limit) {
    Ir word = ir_load(native, spot);
    LLVMMetadataRef range[] = {LLVMValueAsMetadata(ir_word(native, 0)),
                               LLVMValueAsMetadata(ir_word(native, limit))};
    attach(native, word, "range", range, COUNT_OF(range));
    return word;
}

Ir ir_store(Native *native, Spot spot, Ir value) {
    native->has_done.areas |= is_within(spot.area, AREA_SCALAR) ? 0 : 1U << spot.area;
    Ir address = pointer_to(native, spot.address, LLVMTypeOf(value));
    return in_area(native, LLVMBuildStore(native->builder, value, address), spot);
}

Ir ir_variable(Native *native, Ir value) {
    Ir variable = LLVMAddGlobal(native->module, LLVMTypeOf(value), "");
    LLVMSetLinkage(variable, LLVMPrivateLinkage);
    LLVMSetInitializer(variable, value);
    LLVMSetAlignment(variable, sizeof(Value));
    return LLVMConstPointerCast(variable, native->pointer);
}

Ir ir_relate(Native *native, unsigned relation, Ir left, Ir right) {
    static const LLVMIntPredicate predicates[] = {
        [RELATION_LESS] = LLVMIntSLT,
        [RELATION_EQUAL] = LLVMIntEQ,
        [RELATION_LESS | RELATION_EQUAL] = LLVMIntSLE,
        [RELATION_GREATER] = LLVMIntSGT,
        [RELATION_LESS | RELATION_GREATER] = LLVMIntNE,
        [RELATION_GREATER | RELATION_EQUAL] = LLVMIntSGE,
    };
    relation &= ~(unsigned)RELATION_STRICT;
    if (relation == 0 || relation == COUNT_OF(predicates)) {
        return LLVMConstInt(LLVMInt1TypeInContext(native->context), relation != 0, false);
    }
    return ir_compare(native, predicates[relation], left, right);
}

Ir ir_intrinsic(Native *native, const char *name, Ir *arguments, unsigned count) {
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMTypeRef type = count > 0 ? LLVMTypeOf(arguments[0]) : native->pointer;
    size_t overloads = LLVMIntrinsicIsOverloaded(id) ? 1 : 0;
    Ir function = LLVMGetIntrinsicDeclaration(native->module, id, &type, overloads);
    return LLVMBuildCall2(native->builder, LLVMGlobalGetValueType(function), function, arguments,
                          count, "");
}

Ir ir_overflowing(Native *native, const char *name, Ir left, Ir right, Ir *overflows) {
    Ir both = ir_intrinsic(native, name, (Ir[]){left, right}, 2);
    *overflows = LLVMBuildExtractValue(native->builder, both, 1, "");
    return LLVMBuildExtractValue(native->builder, both, 0, "");
}

void ir_confine(const Native *native, Ir call, Area area) {
    in_area(native, call, (Spot){.area = area});
}

Ir ir_call(Native *native, Ir address, Ir *arguments, size_t count) {
    native->has_done.areas |= address != native->function ? 1U << AREA_ANY : 0;
    LLVMTypeRef *types = native_allocate(native, count * sizeof(LLVMTypeRef));
    for (size_t index = 0; index < count; index++) {
        types[index] = LLVMTypeOf(arguments[index]);
    }
    LLVMTypeRef type = LLVMFunctionType(native->word, types, (unsigned)count, false);
    Ir function = LLVMIsAFunction(address)
                      ? address
                      : LLVMBuildIntToPtr(native->builder, address, LLVMPointerType(type, 0), "");
    return LLVMBuildCall2(native->builder, type, function, arguments, (unsigned)count, "");
}

void ir_weigh(Native *native, Ir branch, const uint32_t *weights, size_t count) {
    LLVMMetadataRef *items = native_allocate(native, (count + 1) * sizeof(LLVMMetadataRef));
    items[0] = text_node(native, "branch_weights");
    for (size_t index = 0; index < count; index++) {
        items[index + 1] = LLVMValueAsMetadata(LLVMConstInt(native->half, weights[index], false));
    }
    attach(native, branch, "prof", items, count + 1);
}

void ir_if(Native *native, Ir truth, Block otherwise, uint32_t weight, uint32_t other_weight) {
    Block block = ir_block(native);
    ir_weigh(native, LLVMBuildCondBr(native->builder, truth, block, otherwise),
             (const uint32_t[]){weight, other_weight}, 2);
    ir_go_on_in(native, block);
}

void ir_fall_into(Native *native, Block block) {
    LLVMBuildBr(native->builder, block);
    ir_go_on_in(native, block);
}

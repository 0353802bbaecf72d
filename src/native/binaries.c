/* The fields of binaries, which are little-endian. */
#include "native/holders.h"

static Spot field_bytes(Native *native, size_t width, bool is_written) {
    const Op *op = native_op(native);
    Ir binary = holders_aggregate(native, holders_value(native, op->b), is_written);
    Ir offset = cells_read(native, op->c);
    Ir count = holders_count(native, binary);
    flow_require(native, ir_is_below(native, ir_word(native, width - 1), count));
    holders_check_index(native, op->c, 0, ir_plus(native, count, 1 - (int64_t)width));
    return (Spot){holders_element(native, binary, offset, true), AREA_WORD_ELEMENT};
}

static Ir in_other_order(Native *native, Ir bits, size_t width) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && width > 1
               ? ir_intrinsic(native, "llvm.bswap", &bits, 1)
               : bits;
}

static void peek_field(Native *native) {
    Action action = native_node(native)->action;
    size_t width = action == DO_PEEK_F32 ? sizeof(float) : (size_t)1 << (action - DO_PEEK_U8) / 2;
    Ir bits = ir_load_as(native, field_bytes(native, width, false),
                         LLVMIntTypeInContext(native->context, 8 * (unsigned)width));
    LLVMSetAlignment(bits, 1);
    bits = in_other_order(native, bits, width);
    LLVMBuilderRef builder = native->builder;
    cells_write(
        native, native_op(native)->a,
        action == DO_PEEK_F32
            ? LLVMBuildFPExt(
                  builder,
                  LLVMBuildBitCast(builder, bits, LLVMFloatTypeInContext(native->context), ""),
                  native->real, "")
            : LLVMBuildIntCast2(builder, bits, native->word, (action - DO_PEEK_U8) % 2 != 0, ""),
        0);
}

static void poke_field(Native *native) {
    const Op *op = native_op(native);
    Action action = native_node(native)->action;
    size_t width = action == DO_POKE_F32 ? sizeof(float) : (size_t)1 << (action - DO_POKE_8);
    LLVMTypeRef type = LLVMIntTypeInContext(native->context, 8 * (unsigned)width);
    Spot spot = field_bytes(native, width, true);
    Ir bits = values_operand(native, op->a).word;
    if (action == DO_POKE_F32) {
        Ir number = LLVMBuildBitCast(native->builder, bits, native->real, "");
        bits =
            LLVMBuildFPTrunc(native->builder, number, LLVMFloatTypeInContext(native->context), "");
    } else if (action != DO_POKE_64) {
        flow_require(native,
                     ir_is(native,
                           ir_down(native, ir_plus(native, bits, op->integer), 8 * (unsigned)width),
                           0));
    }
    LLVMSetAlignment(
        ir_store(native, spot, in_other_order(native, ir_narrow(native, bits, type), width)), 1);
}

Recipe binaries_recipe(Action action) {
    if (action >= DO_PEEK_U8 && action <= DO_POKE_F32) {
        return (Recipe){action < DO_POKE_8 ? peek_field : poke_field};
    }
    return (Recipe){0};
}

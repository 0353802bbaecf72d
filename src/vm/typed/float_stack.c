/* The float stack's signals, and those of its instructions that have no handler of their own. */
#include "vm/typed/float_stack.h"

typedef enum {
    ROUND_TO_EVEN,
    ROUND_DOWN,
    ROUND_UP,
    ROUND_TO_ZERO,
} Rounding;

static const FloatStack first_state = {.control = FLOAT_STACK_FIRST_CONTROL};

FloatStack *float_stack_create(Instance *instance) {
    FloatStack *stack = heap_allocate(&instance->runtime.heap, sizeof *stack);
    *stack = first_state;
    return instance->typed.float_stack = stack;
}

FloatStack *float_stack_require(Instance *instance, uint32_t full, uint32_t empty) {
    Fault *fault = &instance->runtime.fault;
    FloatStack *stack = instance->typed.float_stack;
    if (stack == NULL) {
        stack = float_stack_create(instance);
    }
    if (full & ~stack->tags) {
        signals_raise(fault, SIGNAL_OVERFLOW_UNDERFLOW, "float stack underflow: ST(%d) is empty",
                      __builtin_ctz(full & ~stack->tags));
    }
    if (empty & stack->tags) {
        signals_raise(fault, SIGNAL_OVERFLOW_UNDERFLOW, "float stack overflow: ST(7) is full");
    }
    return stack;
}

/* The processor's own rounding mode belongs to the host, and is left alone. */
static int64_t round_to_int(double number, Rounding rounding) {
    if (!(number >= -0x1p63 && number < 0x1p63)) {
        return INT64_MIN;
    }
    int64_t whole = (int64_t)number;
    double rest = number - (double)whole;
    bool is_odd = whole % 2 != 0;
    switch (rounding) {
    case ROUND_TO_EVEN:
        return whole + (rest > 0.5 || (rest == 0.5 && is_odd)) -
               (rest < -0.5 || (rest == -0.5 && is_odd));
    case ROUND_DOWN:
        return whole - (rest < 0);
    case ROUND_UP:
        return whole + (rest > 0);
    default:
        return whole;
    }
}

static Value work_on_top(FloatStack *stack, Opcode opcode, uint32_t depth) {
    double *top = float_stack_at(stack, 0);
    switch (opcode) {
    case OP_FIST:
    case OP_FISTP:
        return (Value)round_to_int(*top, stack->control >> FLOAT_STACK_ROUNDING_SHIFT & 3);
    case OP_FSQRT:
        *top = __builtin_sqrt(*top);
        break;
    case OP_FABS:
        *top = __builtin_fabs(*top);
        break;
    case OP_FCHS:
        *top = -*top;
        break;
    case OP_FTST:
        stack->conditions = float_stack_compare(*top, 0);
        break;
    default:
        *float_stack_at(stack, depth) = *top;
        stack->tags |= 1U << depth;
    }
    return 0;
}

static Value work_on_state(FloatStack *stack, Opcode opcode, Value operand) {
    switch (opcode) {
    case OP_FSTSW:
        return float_stack_status(stack);
    case OP_FSTCW:
        return stack->control;
    case OP_FLDCW:
        stack->control = (uint16_t)operand;
        break;
    case OP_FINIT:
        *stack = first_state;
        break;
    case OP_FFREE:
        stack->tags &= ~(1U << operand);
        break;
    default:
        float_stack_turn(stack, opcode == OP_FINCSTP ? 1 : FLOAT_STACK_SLOTS - 1);
    }
    return 0;
}

Value float_stack_perform(Instance *instance, Opcode opcode, Value operand, uint32_t pops) {
    uint32_t full = opcode < OP_FSTSW;
    FloatStack *stack = instance->typed.float_stack;
    if (UNLIKELY(stack == NULL || (full & ~stack->tags))) {
        stack = float_stack_require(instance, full, 0);
    }
    Value result = full != 0 ? work_on_top(stack, opcode, (uint32_t)operand)
                             : work_on_state(stack, opcode, operand);
    float_stack_pop(stack, pops);
    return result;
}

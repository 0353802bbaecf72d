/* The typed instructions that work on an x87-style stack of eight doubles.
 *
 * A number is the `i` of ST(i), which counts from the top. To read an empty slot or to push onto a
 * full one raises OVERFLOW_UNDERFLOW, and an instruction that raises any signal changes nothing.
 * So what an empty slot holds is never seen. vm/typed/float_stack.h has the state. */
#pragma once

/* X(name, operands a b c, number of modes) */
#define FLOAT_STACK_OPCODES(X)                                                                    \
    /* These push: a float, an int, ST(a), a field at an offset in a binary, or a constant. */    \
    X(FLD, "U--", 1)                                                                              \
    X(FILD, "U--", 1)                                                                             \
    X(FLD_ST, "N--", 1)                                                                           \
    X(FLD_MEMORY, "WU-", FIELD_COUNT - FIELD_F32)                                                 \
    X(FILD_MEMORY, "WU-", FIELD_F32)                                                              \
    X(FLDZ, "---", 1)                                                                             \
    X(FLD1, "---", 1)                                                                             \
    X(FLDPI, "---", 1)                                                                            \
    X(FLDL2E, "---", 1)                                                                           \
    X(FLDL2T, "---", 1)                                                                           \
    X(FLDLG2, "---", 1)                                                                           \
    X(FLDLN2, "---", 1)                                                                           \
    /* These store ST(0), and those with a P then pop it. ST(a) may be empty, and is then filled. \
     * An int is rounded as the control word says, and is the least int if it does not fit. */    \
    X(FST, "R--", 1)                                                                              \
    X(FSTP, "R--", 1)                                                                             \
    X(FST_ST, "N--", 1)                                                                           \
    X(FSTP_ST, "N--", 1)                                                                          \
    X(FST_MEMORY, "WU-", FIELD_COUNT - FIELD_F32)                                                 \
    X(FSTP_MEMORY, "WU-", FIELD_COUNT - FIELD_F32)                                                \
    X(FIST, "R--", 1)                                                                             \
    X(FISTP, "R--", 1)                                                                            \
    X(FXCH, "N--", 1)                                                                             \
    /* ST(a) becomes ST(a) and ST(b) combined, in that order unless there is an R. */             \
    X(FADD, "NN-", 1)                                                                             \
    X(FSUB, "NN-", 1)                                                                             \
    X(FSUBR, "NN-", 1)                                                                            \
    X(FMUL, "NN-", 1)                                                                             \
    X(FDIV, "NN-", 1)                                                                             \
    X(FDIVR, "NN-", 1)                                                                            \
    /* The same with ST(0), which is what an unused `b` means, and then a pop. */                 \
    X(FADDP, "N--", 1)                                                                            \
    X(FSUBP, "N--", 1)                                                                            \
    X(FSUBRP, "N--", 1)                                                                           \
    X(FMULP, "N--", 1)                                                                            \
    X(FDIVP, "N--", 1)                                                                            \
    X(FDIVRP, "N--", 1)                                                                           \
    X(FSQRT, "---", 1)                                                                            \
    X(FABS, "---", 1)                                                                             \
    X(FCHS, "---", 1)                                                                             \
    /* Only these set C0, C2 and C3. They compare ST(0) with ST(a), ST(1) or zero, and pop once   \
     * for each P. */                                                                             \
    X(FCOM, "N--", 1)                                                                             \
    X(FCOMP, "N--", 1)                                                                            \
    X(FCOMPP, "---", 1)                                                                           \
    X(FTST, "---", 1)                                                                             \
    /* The status and control words, as ints. None of the rest can raise a signal. */             \
    X(FSTSW, "R--", 1)                                                                            \
    X(FSTCW, "R--", 1)                                                                            \
    X(FLDCW, "U--", 1)                                                                            \
    X(FINIT, "---", 1)                                                                            \
    /* FFREE empties ST(a). The other two turn the ring and leave each slot as it is. */          \
    X(FFREE, "N--", 1)                                                                            \
    X(FINCSTP, "---", 1)                                                                          \
    X(FDECSTP, "---", 1)

enum {
    FLOAT_STACK_SLOTS = 8,
};

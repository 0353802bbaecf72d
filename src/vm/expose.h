/* Loans: what a frame takes from its caller at run time, and gives back when it is popped.
 *
 * A direct call lists in its own instruction the registers that it exposes or must not spoil. Loans
 * serve the rest: EXPOSE of a list or an element, and every call that is only resolved as it runs.
 */
#pragma once

#include "vm/frames.h"

typedef enum {
    LOAN_FIRST, /* Starts a frame's loans. */
    LOAN_VARIABLE,
    LOAN_ELEMENT, /* `value` is the tail. */
    LOAN_WORK,    /* `value` is what a shared window's work register held. */
    LOAN_CANCELLED,
} LoanKind;

struct Loan {
    LoanKind kind;
    int32_t outer; /* The registers in the caller's window and in the running one. */
    int32_t inner;
    Value value;
};

/* These may move the stack. */

/* Exposes the names that the running scope, just opened, always does. */
void expose_fixed_names(Instance *instance);

/* The same, given the caller's registers for those, which its window has. */
void expose_registers(Instance *instance, const int32_t *offsets, size_t count);

/* Exposes a variable, and then if `is_list` the variables that its value names. */
void expose_symbol(Instance *instance, Value symbol, bool is_list);

/* For a frame that is being rebuilt: makes the loan of a variable, or of the element with a `tail`,
 * which it takes over, and moves no value. False if the caller has that variable, or has lent it.
 */
bool expose_again(Instance *instance, Value name, Value tail);

/* Keeps the caller's work registers safe from a frame that shares its window. */
void expose_save_work(Instance *instance);

void expose_return_loans(Instance *instance);

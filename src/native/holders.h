/* Getting to the aggregates of typed code, with the guards that each step needs. */
#pragma once

#include "native/footing.h"

Spot holders_epoch(Native *native);
Ir holders_global(Native *native, int32_t index);
Spot holders_field(Native *native, Ir record, int32_t offset, Area area);

/* These three only ask. */
Ir holders_is_good(Native *native, int32_t loan, bool is_written);
Ir holders_is_unshared(Native *native, Ir aggregate);
Ir holders_layout_of(Native *native, Ir record);

/* The address that a loan leads to, and the aggregate that is there. */
Ir holders_slot(Native *native, int32_t loan, bool is_written);
Ir holders_lent_value(Native *native, int32_t loan, bool is_written);

/* The aggregate in a register. */
Ir holders_value(Native *native, int32_t offset);

/* What a value points to, which must be there. A record must have the instruction's heading. */
Ir holders_aggregate(Native *native, Ir word, bool is_written);
Ir holders_record(Native *native, Ir word, bool is_written);
Ir holders_layout(Native *native, Ir word);

/* Arrays */

Spot holders_count_spot(Native *native, Ir array);
Ir holders_count(Native *native, Ir array);
Ir holders_count_of_any(Native *native, Ir word); /* It may be zero. */
Ir holders_capacity(Native *native, Ir array);

/* The instruction's index, from zero. */
Ir holders_index(Native *native);

/* Requires a register, less `low`, to be below `count`. */
void holders_check_index(Native *native, int32_t offset, int64_t low, Ir count);

Ir holders_element(Native *native, Ir array, Ir index, bool is_byte);

/* Marks: see vm/typed/loans.h. */

Spot holders_mark(Native *native, Ir aggregate);
Ir holders_present_mark(Native *native, Ir epoch);
void holders_age_loans(Native *native);

/* Guards, jumps, polls and exits. After anything that goes elsewhere, the builder is nowhere. */
#pragma once

#include "native/cells.h"

/* Unless `truth` holds, the instruction is run in the next way that there is. So nothing may have
 * been done yet that has an effect. */
void flow_require(Native *native, Ir truth);

/* The same for a guard that fails only if nothing has been done, so that stress must leave it
 * alone. */
void flow_insist(Native *native, Ir truth);

/* Goes on in that way at once. */
void flow_miss(Native *native);

/* Goes on if `truth` holds, and otherwise goes to `join`. */
void flow_if(Native *native, Ir truth, Join *join, uint32_t weight, uint32_t other_weight);

/* Goes on at `join`, within one instruction. False if nothing has gone there. */
bool flow_land(Native *native, Join *join);

/* The same at the start of a node. */
bool flow_land_on(Native *native, const Node *node);

/* Makes that the head of a loop. */
Join *flow_open_loop(Native *native, const Node *node);

/* Goes to an instruction with no more ado, or exits there if it is not in the region. */
void flow_go(Native *native, const Op *op);

static inline void flow_next(Native *native) {
    flow_go(native, native_op(native) + 1);
}

/* A jump as transfer() makes it, with the charge that `payer` has. */
void flow_jump(Native *native, const Op *target, const Op *payer);

/* The instruction's own jump. */
void flow_jump_if(Native *native, Ir truth);

typedef struct {
    Value key;
    const Op *target;
    const Op *payer; /* Null on coming back from a handler, which has made the jump. */
} Arm;

/* Goes to the arm that has the key, or goes on if none has. */
void flow_switch(Native *native, Ir key, const Arm *arms, size_t count);

void flow_charge(Native *native, int64_t instructions, int64_t blocks);

/* Whether so much can be charged with no need to attend. */
Ir flow_has_fuel(Native *native, int64_t instructions);

/* Whether nothing wants attention. */
Ir flow_poll(Native *native);

/* Leaves the interpreter to go on at `op`, with the EXIT_ bits in `reason`. */
void flow_exit(Native *native, const Op *op, unsigned reason);
void flow_exit_unless(Native *native, Ir truth, const Op *op, unsigned reason);

/* After a call that can exit: if it has, writes back what is still dirty and returns. */
void flow_pass_exit_on(Native *native, Words dead);

/* Comes before calling what may look at the frames or unwind, and after it. */
void flow_call_out(Native *native);
void flow_come_back(Native *native);

/* Tells the instance of a Classic frame and its registers, by where they are from the function's.
 */
void flow_enter_frame(Native *native, int32_t base, uint32_t depth);

/* Exits for that reason unless so many bytes are free between the function's registers and its
 * frame. */
void flow_need_room(Native *native, uint32_t room, unsigned reason);

/* Exits before `op` unless DIGITS and FUZZ are those that the region is made for. */
void flow_check_digits(Native *native, const Op *op);

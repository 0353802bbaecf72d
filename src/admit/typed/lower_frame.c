/* Laying out a frame, and finding which raw registers need no starting value.
 *
 * One needs none if the routine's first block writes it before any read, or if every block does. */
#include "admit/typed/lowerer.h"
#include "admit/typed/reads.h"

typedef struct {
    uint32_t written_in; /* The latest block to write it, from one. */
    bool is_written_at_entry;
    bool must_be_cleared;
    bool is_borrowing; /* It stands for a borrowed value, until that is read. */
    bool is_used;      /* For anything else. */
} Flow;

typedef struct {
    uint32_t index;
    unsigned count;
} Tally;

static void tally_read(void *context, uint32_t index) {
    Tally *tally = context;
    tally->count += tally->index == index;
}

unsigned lower_count_reads(const Lowerer *lowerer, const Instruction *instruction, uint32_t index) {
    Tally tally = {index, 0};
    reads_visit(lowerer->module, instruction, tally_read, &tally);
    return tally.count;
}

typedef struct {
    Flow *flows;
    uint32_t block;
} Survey;

static bool is_written(const Survey *survey, uint32_t index) {
    const Flow *flow = &survey->flows[index];
    return flow->is_written_at_entry || flow->written_in == survey->block;
}

static void note_read(void *context, uint32_t index) {
    Survey *survey = context;
    Flow *flow = &survey->flows[index];
    if (!flow->is_borrowing) {
        flow->must_be_cleared |= !is_written(survey, index);
        flow->is_used = true;
    }
    flow->is_borrowing = false;
}

/* A result can go straight to a call or a jump. Freezing must know which registers have values. */
static bool may_miss_its_word(const Lowerer *lowerer, const Instruction *instruction) {
    return lowerer->emitter.is_metered && (lower_register(lowerer, instruction->a)->is_temporary ||
                                           instruction[1].opcode == OP_JUMP_IF);
}

/* Leaves the first writes as the numbers of their registers. */
static void survey_routine(const Lowerer *lowerer, Flow *flows) {
    const Routine *routine = lowerer->routine;
    Survey survey = {flows, 1};
    for (uint32_t position = routine->body; position < routine->end; position++) {
        const Instruction *instruction = lower_at(lowerer, position);
        survey.block += lowerer->marks[position] & POSITION_IS_TARGET;
        reads_visit(lowerer->module, instruction, note_read, &survey);
        /* A store from the float stack that is skipped leaves the register as it was. */
        if (instruction->opcode >= OP_FST && instruction->opcode <= OP_FISTP &&
            reads_has_result(instruction)) {
            note_read(&survey, instruction->a);
        }
        lowerer->outline->recoveries[position].vacant = -1;
        if (lowerer->marks[position] & POSITION_BORROWS) {
            flows[instruction->a].is_borrowing = true;
        } else if (reads_has_result(instruction) && !is_written(&survey, instruction->a)) {
            flows[instruction->a].is_used = true;
            lowerer->outline->recoveries[position].vacant = (int32_t)instruction->a;
            flows[instruction->a].written_in = survey.block;
            flows[instruction->a].is_written_at_entry =
                survey.block == 1 && !may_miss_its_word(lowerer, instruction);
        }
        survey.block += opcodes[instruction->opcode].operands[2] == OPERAND_JUMP;
    }
}

typedef enum {
    GROUP_COUNTED,
    GROUP_CLEARED,
    GROUP_OTHER,
} Group;

static Group group_of(const Routine *routine, const Flow *flows, uint32_t index) {
    if (outline_is_counted(routine->registers[index].type) && flows[index].is_used) {
        return GROUP_COUNTED;
    }
    return flows[index].must_be_cleared ? GROUP_CLEARED : GROUP_OTHER;
}

static uint32_t place_group(Routine *routine, const Flow *flows, Group group, uint32_t offset) {
    for (uint32_t index = routine->parameter_count; index < routine->register_count; index++) {
        if (group_of(routine, flows, index) == group) {
            routine->registers[index].offset = (int32_t)offset;
            offset += sizeof(Value);
        }
    }
    return offset;
}

void lower_plan_frame(Lowerer *lowerer) {
    Routine *routine = lowerer->routine;
    size_t size = (routine->register_count + 1) * sizeof(Flow);
    Flow *flows = heap_allocate_zeroed(&lowerer->home->heap, size);
    survey_routine(lowerer, flows);
    /* A debugger may look at any register at any time. */
    for (uint32_t index = 0; index < routine->register_count; index++) {
        flows[index].must_be_cleared |= lowerer->outline->image->target.keeps_clauses;
    }

    lowerer->values.start = place_group(routine, flows, GROUP_COUNTED, routine->parameters_end);
    routine->counted_end = lowerer->values.start + lowerer->values.most * sizeof(Value);
    lowerer->clear_end = place_group(routine, flows, GROUP_CLEARED, routine->counted_end);
    routine->cleared_end = lowerer->clear_end;
    routine->named_start = place_group(routine, flows, GROUP_OTHER, lowerer->clear_end);
    routine->named_end =
        routine->named_start + (lowerer->regions.count > 0 ? SNAPSHOTS_NAMED_SIZE : 0);
    lowerer->loans.start = routine->named_end;
    routine->size = lowerer->loans.start + lowerer->loans.most * OUTLINE_LOAN_SIZE;
    routine->reach = (uint32_t)size_max(routine->size + TYPED_HEADER_SIZE,
                                        routine->parameters_end + TYPED_CLEARED_SIZE);

    for (uint32_t position = routine->body; position < routine->end; position++) {
        int32_t *written = &lowerer->outline->recoveries[position].vacant;
        bool is_vacant = *written >= (int32_t)routine->parameter_count &&
                         group_of(routine, flows, (uint32_t)*written) == GROUP_OTHER;
        *written = is_vacant ? routine->registers[*written].offset : -1;
    }
    heap_free(&lowerer->home->heap, flows, size);
}

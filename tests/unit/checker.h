/* The checking back end, and the programs that it watches. Each test that includes it adds a loop.
 */
#pragma once

#include "admitted.h"

#include "vm/hooks.h"
#include "vm/late.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct {
    bool is_running;
    const Op *open;     /* Begun, and neither retired nor abandoned. */
    const Op *expected; /* The next to begin, if that is known. */
    bool halts;         /* At the fifth branch. */
    size_t begun;
    size_t reasons[REASON_EXIT + 1];
    size_t abandoned[UNWIND_SIGNAL + 1];
    size_t changes[CHANGE_ENTRY + 1];
    size_t stages[INTERRUPT_TERMINATED + 1][CAUSE_COUNT];
} Checker;

static Place place_of(const Instance *instance, const Op *op) {
    return late_place(instance, instance->frame, instance->registers, op);
}

static void check_place(const Instance *instance, const Op *op) {
    Place place = place_of(instance, op);
    CHECK(late_position(place) < place.module->code.count);
    CHECK(place.instruction->opcode < OPCODE_COUNT);
}

static void checker_run_begin(Checker *checker, Instance *instance) {
    CHECK(!checker->is_running);
    checker->is_running = true;
    checker->expected = NULL;
}

static void checker_run_end(Checker *checker, Instance *instance) {
    CHECK(checker->is_running && checker->open == NULL);
    checker->is_running = false;
}

NOINLINE static void checker_begin(Checker *checker, Instance *instance, const Op *op,
                                   Action action) {
    CHECK(checker->is_running && checker->open == NULL);
    CHECK(checker->expected == NULL || checker->expected == op);
    check_place(instance, op);
    Place place = place_of(instance, op);
    CHECK(late_code(place)->actions[op - late_code(place)->ops] == action);
    Opcode opcode = place.instruction->opcode;
    CHECK((action == DO_SAY) == (opcode == OP_SAY));
    CHECK(action != DO_RETURN || opcode == OP_RETURN);
    CHECK(action != DO_DIVIDE || opcode == OP_DIVIDE);
    checker->open = op;
    checker->begun++;
}

NOINLINE static void checker_retire(Checker *checker, Instance *instance, const Op *op,
                                    const Op *target, Reason reason) {
    CHECK(checker->open == op);
    CHECK((reason == REASON_EXIT) == (target == NULL));
    CHECK(reason != REASON_NEXT || target == op + 1);
    if (reason == REASON_RESTART) {
        CHECK(target <= op &&
              place_of(instance, target).instruction == place_of(instance, op).instruction);
    }
    if (target != NULL) {
        check_place(instance, target);
    }
    checker->open = NULL;
    checker->expected = target;
    if (++checker->reasons[reason] == 5 && reason == REASON_BRANCH && checker->halts) {
        instance_interrupt(instance, "test");
    }
}

static void checker_abandon(Checker *checker, Instance *instance, Unwind unwind) {
    CHECK(checker->open != NULL && unwind != UNWIND_NONE);
    checker->open = NULL;
    checker->abandoned[unwind]++;
}

static void checker_frame(Checker *checker, Instance *instance, FrameChange change,
                          const Op *target) {
    CHECK(checker->open == NULL);
    checker->expected = target;
    checker->changes[change]++;
}

static void checker_interrupt(Checker *checker, Instance *instance, InterruptStage stage,
                              Cause cause) {
    CHECK(checker->open == NULL && cause < CAUSE_COUNT);
    checker->stages[stage][cause]++;
}

#define HOOKS checker

static Checker watch(const Engine *engine, const char *source, bool halts, RunState outcome) {
    Program program = {engine, source};
    admit(&program);
    int nothing = open("/dev/null", O_RDWR);
    InstanceOptions options = {
        engine, MEMORY_LIMIT, {nothing, nothing, nothing, .grants = GRANT_ALL}};
    Instance *instance = instance_create(program.image, &options, NULL, 0);
    Checker checker = {.halts = halts};
    instance->observer = &checker;
    CHECK(instance_run(instance) == outcome);
    instance_destroy(instance);
    runtime_destroy(&program.home);
    close(nothing);

    size_t ended = 0;
    for (size_t index = 0; index < COUNT_OF(checker.reasons); index++) {
        ended += checker.reasons[index];
    }
    for (size_t index = 0; index < COUNT_OF(checker.abandoned); index++) {
        ended += checker.abandoned[index];
    }
    CHECK(!checker.is_running && checker.begun > 0 && ended == checker.begun);
    CHECK(checker.changes[CHANGE_ENTRY] == 1);
    CHECK(checker.reasons[REASON_EXIT] == (outcome == RUN_FINISHED));
    return checker;
}

static void check_typed_calls(const Engine *engine) {
    Checker seen = watch(engine,
                         "options levelb; say f(2000)\n"
                         "f: procedure = .int; arg n = .int\n"
                         "if n = 0 then return 0; return 1 + f(n - 1)",
                         false, RUN_FINISHED);
    CHECK(seen.changes[CHANGE_CALL] == 2002 && seen.changes[CHANGE_RETURN] == 2002);
    CHECK(seen.reasons[REASON_RESTART] > 0);

    /* Growing an array, unsharing one and refreshing a loan are no branches. */
    seen = watch(engine,
                 "options levelb; a = .int[*, *]; a[1, 1] = 1; a[9, 9] = 2; b = a; call f a[1, 1]\n"
                 "a[9, 9] = 3; say b[9, 9]\n"
                 "f: procedure; arg expose n = .int; n = n + 1",
                 false, RUN_FINISHED);
    CHECK(seen.reasons[REASON_RESTART] >= 3 && seen.reasons[REASON_BRANCH] == 0);
}

/* Its handler is called for a division by zero, and answers with this action. */
#define HANDLED(action)                                                                      \
    "options levelb; import rxfnsb\n"                                                        \
    "main: procedure; signal on division_by_zero call mend; zero = 0; say 1 % zero; say 2\n" \
    "mend: procedure = .signalaction; arg problem = .signal; return .signalaction." action "()"

static void check_typed_signals(const Engine *engine) {
    const Cause division = CAUSE_OF_SIGNAL(SIGNAL_DIVISION_BY_ZERO);
    Checker seen = watch(engine,
                         "options levelb; import rxfnsb\n"
                         "main: procedure; do; say f(0); on signal division_by_zero; say 2; end\n"
                         "f: procedure = .int; arg n = .int; return 1 % n",
                         false, RUN_FINISHED);
    CHECK(seen.abandoned[UNWIND_ERROR] == 1 && seen.stages[INTERRUPT_ENTERED][division] == 1);
    CHECK(seen.changes[CHANGE_INTERRUPT] == 0 && seen.stages[INTERRUPT_RESUMED][division] == 0);

    seen = watch(engine, HANDLED("skip"), false, RUN_FINISHED);
    CHECK(seen.changes[CHANGE_INTERRUPT] == 1 && seen.stages[INTERRUPT_ENTERED][division] == 1);
    CHECK(seen.stages[INTERRUPT_RESUMED][division] == 1);
    CHECK(seen.changes[CHANGE_RETURN] == seen.changes[CHANGE_CALL] + 1);

    seen = watch(engine, HANDLED("fail"), false, RUN_FAILED);
    CHECK(seen.abandoned[UNWIND_ERROR] == 2 && seen.stages[INTERRUPT_RESUMED][division] == 0);
    CHECK(seen.stages[INTERRUPT_TERMINATED][division] == 1);

    seen = watch(engine, "options levelb; import rxfnsb; do forever; n = 1; end", true, RUN_FAILED);
    CHECK(seen.stages[INTERRUPT_TERMINATED][CONDITION_HALT] == 1);

    seen = watch(engine,
                 "options levelb; import rxfnsb\n"
                 "do; do forever; n = 1; end; on signal posix_int; say 2; end",
                 true, RUN_FINISHED);
    CHECK(seen.stages[INTERRUPT_ENTERED][CAUSE_OF_SIGNAL(SIGNAL_POSIX_INT)] == 1);
    CHECK(seen.abandoned[UNWIND_ERROR] == 0);
}

static int check_engine(const Engine *engine) {
    check_typed_calls(engine);
    check_typed_signals(engine);

    Checker seen =
        watch(engine, "do i = 1 to 10; if i // 2 then say i / 2; end", false, RUN_FINISHED);
    CHECK(seen.reasons[REASON_BRANCH] == 9 + 5 && seen.changes[CHANGE_CALL] == 0);

    seen = watch(engine,
                 "say f(2000); call g; interpret 'call g'; exit\n"
                 "f: procedure; if arg(1) = 0 then return 0; return f(arg(1) - 1)\n"
                 "g: numeric digits 20; trace results; return",
                 false, RUN_FINISHED);
    CHECK(seen.changes[CHANGE_CALL] == 2004 && seen.changes[CHANGE_RETURN] == 2004);
    CHECK(seen.reasons[REASON_RESTART] > 0);

    seen = watch(engine,
                 "signal on syntax; say 1 / 0; syntax: signal on novalue; say x; novalue:", false,
                 RUN_FINISHED);
    CHECK(seen.abandoned[UNWIND_ERROR] == 1 && seen.abandoned[UNWIND_SIGNAL] == 1);
    CHECK(seen.stages[INTERRUPT_ENTERED][CONDITION_SYNTAX] == 1);
    CHECK(seen.stages[INTERRUPT_ENTERED][CONDITION_NOVALUE] == 1);

    seen =
        watch(engine, "call on notready; call linein; exit; notready: return", false, RUN_FINISHED);
    CHECK(seen.changes[CHANGE_INTERRUPT] == 1 &&
          seen.stages[INTERRUPT_RESUMED][CONDITION_NOTREADY] == 1);

    seen = watch(engine, "call on halt; go = 1; do while go; end; exit; halt: go = 0; return", true,
                 RUN_FINISHED);
    CHECK(seen.stages[INTERRUPT_SELECTED][CONDITION_HALT] == 1);
    CHECK(seen.changes[CHANGE_INTERRUPT] == 1 &&
          seen.stages[INTERRUPT_RESUMED][CONDITION_HALT] == 1);

    seen = watch(engine, "signal on halt; do forever; end; halt:", true, RUN_FINISHED);
    CHECK(seen.stages[INTERRUPT_ENTERED][CONDITION_HALT] == 1 &&
          seen.abandoned[UNWIND_SIGNAL] == 0);

    seen = watch(engine, "do forever; end", true, RUN_FAILED);
    CHECK(seen.stages[INTERRUPT_TERMINATED][CONDITION_HALT] == 1);

    seen = watch(engine, "call f; f: procedure; say 1 / 0", false, RUN_FAILED);
    CHECK(seen.abandoned[UNWIND_ERROR] == 1 &&
          seen.stages[INTERRUPT_TERMINATED][CONDITION_SYNTAX] == 1);

    seen = watch(engine, "call f; f: call g; g: exit 3", false, RUN_FINISHED);
    CHECK(seen.changes[CHANGE_CALL] == 2);
    return 0;
}

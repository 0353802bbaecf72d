/* Usage: census start|report
 *
 * Starts an empty census, or lists what each engine has missed in it. The report also fails if an
 * engine has met something that it is said here never to meet. */
#include "census_record.h"

#include <stdio.h>

static const char *const engine_names[] = {
#define X(name, file) #name,
    CENSUS_ENGINES(X)
#undef X
};

static const char *const action_names[] = {
#define X(name, has) #name,
    ACTIONS(X)
#undef X
#define X(first, second) #first "_THEN_" #second,
        PAIRS(X)
#undef X
};

static Action first_of(Action action) {
    static const Action firsts[] = {
#define X(first, second) DO_##first,
        PAIRS(X)
#undef X
    };
    return action < SINGLE_ACTION_COUNT ? action : firsts[action - SINGLE_ACTION_COUNT];
}

static bool has_getter(Action action) {
    return strstr(action_names[action], "TRY_FIELD") != NULL;
}

static bool is_of_region(Action action) {
    return action >= DO_ENTER_REGION && action <= DO_FLOAT_STATUS;
}

/* Native code is made from the halves of a pair. It leaves to the interpreter whatever changes
 * frames other than by a plain call or return, or goes where no jump leads: see note_outcome() in
 * vm/tier/survey.c. */
static bool can_compile_action(Action action) {
    switch (action) {
    case DO_EXIT:
    case DO_SIGNAL:
    case DO_ENTER:
    case DO_INTERPRET:
    case DO_END_INTERPRET:
    case DO_RAISE:
    case DO_ENTER_GATE:
    case DO_FINISH:
    case DO_OPEN_FOREIGN:
    case DO_CLOSE_FOREIGN:
    case DO_RESUME:
        return false;
    default:
        return action < SINGLE_ACTION_COUNT;
    }
}

/* The exceptions become only the actions that are excepted above. */
static bool can_compile_opcode(Opcode opcode) {
    return opcode != OP_EXIT && opcode != OP_END && opcode != OP_SIGNAL_VALUE &&
           opcode != OP_INTERPRET && opcode != OP_RAISE && opcode != OP_FINISH &&
           opcode != OP_FOREIGN && opcode != OP_RESUME;
}

static bool can_meet_action(CensusEngine engine, Action action) {
    bool is_hooked = engine == ENGINE_EVENTS || engine == ENGINE_PROFILER;
    /* Metered code is refused hooks. */
    if (is_hooked && (first_of(action) == DO_CHARGE || action == DO_PARSE_SKIP_REST)) {
        return false;
    }
    /* The profiler keeps calls, so it inlines no getter and renames no region. */
    if (engine == ENGINE_PROFILER && (has_getter(action) || is_of_region(action))) {
        return false;
    }
    /* The debugger has neither meter nor hooks, and native code ends at its stops. Only a stop
     * parts a RELEASE from the GIVE that follows it. */
    if (action == DO_BREAK || (action == DO_RELEASE && engine != ENGINE_NATIVE)) {
        return engine == ENGINE_SWITCH || engine == ENGINE_THREADED;
    }
    if (action == DO_NATIVE) {
        return engine == ENGINE_THREADED || engine == ENGINE_METERED;
    }
    return engine != ENGINE_NATIVE || can_compile_action(action);
}

static bool is_declaration(Opcode opcode) {
    return opcode >= OP_NAMESPACE && opcode <= OP_REGISTER;
}

typedef struct {
    size_t met;
    size_t possible;
} Count;

static size_t problems;

static void judge(Count *count, CensusEngine engine, const char *kind, const char *name,
                  bool is_possible, bool is_met) {
    count->possible += is_possible;
    count->met += is_possible && is_met;
    if (is_possible != is_met) {
        printf("%s %s the %s %s\n", engine_names[engine],
               is_met ? "should never have met" : "has missed", kind, name);
        problems++;
    }
}

static void report(CensusEngine engine, const Marks *marks) {
    Count canonical = {0};
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        if (!is_declaration(opcode) && (engine != ENGINE_NATIVE || can_compile_opcode(opcode))) {
            judge(&canonical, engine, "opcode", opcodes[opcode].name, true, marks->opcodes[opcode]);
        }
    }
    Count handlers = {0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        judge(&handlers, engine, "handler", action_names[action], can_meet_action(engine, action),
              marks->actions[action]);
    }
    printf("%-9s %zu of %zu opcodes, %zu of %zu handlers\n", engine_names[engine], canonical.met,
           canonical.possible, handlers.met, handlers.possible);
}

int main(int count, char **words) {
    static Census census;
    bool starts = count == 2 && strcmp(words[1], "start") == 0;
    FILE *file = fopen(REGULUS_CENSUS, starts ? "wb" : "rb");
    if (file == NULL ||
        (starts ? fwrite(&census, sizeof census, 1, file)
                : fread(&census, sizeof census, 1, file)) != 1 ||
        fclose(file) != 0) {
        perror(REGULUS_CENSUS);
        return 2;
    }
    for (CensusEngine engine = 0; !starts && engine < ENGINE_COUNT; engine++) {
        report(engine, &census.engines[engine]);
    }
    return problems != 0;
}

/* Each scope is walked through the segments that it reaches, and each read keeps the most lenient
 * verdict that any scope gives it. A read that no scope is seen to reach is judged against the
 * whole program, and so is every read if the walks would cost too much. Order of execution is
 * ignored. */
#include "lint/lint_variables.h"

#include "lint/lint_spelling.h"
#include "lint/lint_survey.h"

enum {
    EFFORT_PER_EVENT = 16,
    EFFORT_ALLOWED_ANYWAY = 1 << 20,
};

/* From harshest to most lenient. */
typedef enum {
    VERDICT_NONE,
    VERDICT_UNSET,
    VERDICT_DOUBTFUL, /* Worth a warning only if it looks like a misspelling. */
    VERDICT_FINE,
} Verdict;

/* The marks hold the number of the latest walk for which they were true. */
typedef struct {
    uint32_t set;
    uint32_t shared; /* With a caller or a callee. */
} NameMarks;

typedef struct {
    Linter *linter;
    Survey survey;
    uint8_t *verdicts; /* One for each event. */
    NameMarks *names;
    uint32_t *segment_marks;
    size_t effort;
    size_t effort_limit;

    uint32_t walk;
    VECTOR(uint32_t) reached;
    unsigned sets;
    bool shares_list;
    bool goes_anywhere;
} Variables;

static bool is_read(Event event) {
    return event.kind <= EVENT_TAIL;
}

static Verdict verdict_unless_set(NameFacts facts, unsigned sets) {
    if (facts.is_special || (facts.is_quoted && (sets & SETS_QUOTED))) {
        return VERDICT_FINE;
    }
    return sets & SETS_ANY ? VERDICT_DOUBTFUL : VERDICT_UNSET;
}

static Verdict verdict_in_program(const Variables *variables, uint32_t name) {
    NameFacts facts = variables->survey.names[name];
    return facts.is_set ? VERDICT_FINE : verdict_unless_set(facts, variables->survey.sets);
}

static Verdict verdict_in_scope(const Variables *variables, uint32_t name) {
    NameFacts facts = variables->survey.names[name];
    NameMarks marks = variables->names[name];
    if (marks.set == variables->walk) {
        return VERDICT_FINE;
    }
    if (marks.shared == variables->walk || variables->goes_anywhere ||
        (variables->shares_list && facts.is_quoted)) {
        return verdict_in_program(variables, name);
    }
    return verdict_unless_set(facts, variables->sets);
}

/* Walking */

static void share_exposed(Variables *variables, uint32_t index) {
    SegmentFacts segment = variables->survey.segments[index];
    const Event *events = variables->survey.events.items;
    for (size_t at = segment.first; at < segment.end && events[at].kind == EVENT_EXPOSE; at++) {
        variables->names[events[at].subject].shared = variables->walk;
        variables->effort++;
    }
    variables->shares_list |= segment.exposes_list;
}

/* Only the first segment of a walk may be a PROCEDURE. Any other has variables of its own. */
static void reach(Variables *variables, uint32_t segment) {
    if (variables->segment_marks[segment] == variables->walk) {
        return;
    }
    variables->segment_marks[segment] = variables->walk;
    share_exposed(variables, segment);
    if (variables->reached.count == 0 ||
        variables->linter->image->segments.items[segment].scope == NULL) {
        VECTOR_PUSH(&variables->linter->runtime->heap, &variables->reached, segment);
    }
}

static void gather(Variables *variables, SegmentFacts segment) {
    variables->sets |= segment.sets;
    variables->goes_anywhere |= segment.goes_anywhere;
    variables->effort += segment.end - segment.first;
    for (size_t at = segment.first; at < segment.end; at++) {
        Event event = variables->survey.events.items[at];
        if (event.kind == EVENT_SET) {
            variables->names[event.subject].set = variables->walk;
        } else if (event.kind == EVENT_REACH || event.kind == EVENT_TRAP) {
            reach(variables, event.subject);
        }
    }
}

static void judge(Variables *variables, SegmentFacts segment) {
    for (size_t at = segment.first; at < segment.end; at++) {
        Event event = variables->survey.events.items[at];
        Verdict verdict =
            is_read(event) ? verdict_in_scope(variables, event.subject) : VERDICT_NONE;
        if (verdict > variables->verdicts[at]) {
            variables->verdicts[at] = (uint8_t)verdict;
        }
    }
}

/* A trap's handler runs with the variables of whichever routine raised the condition. */
static void walk(Variables *variables, uint32_t start, bool is_handler) {
    if (variables->effort > variables->effort_limit) {
        return;
    }
    variables->walk++;
    variables->reached.count = 0;
    variables->sets = 0;
    variables->shares_list = false;
    variables->goes_anywhere = is_handler;
    reach(variables, start);
    for (size_t index = 0; index < variables->reached.count; index++) {
        gather(variables, variables->survey.segments[variables->reached.items[index]]);
    }
    for (size_t index = 0; index < variables->reached.count; index++) {
        judge(variables, variables->survey.segments[variables->reached.items[index]]);
    }
}

static void walk_scopes(Variables *variables) {
    const Image *image = variables->linter->image;
    for (uint32_t index = 0; index < image->segments.count; index++) {
        if (index == 0 || image->segments.items[index].scope != NULL) {
            walk(variables, index, false);
        }
    }
    for (size_t at = 0; at < variables->survey.events.count; at++) {
        Event event = variables->survey.events.items[at];
        if (event.kind == EVENT_TRAP && image->segments.items[event.subject].scope == NULL) {
            walk(variables, event.subject, true);
        }
    }
}

/* Warning */

static Verdict final_verdict(const Variables *variables, size_t at) {
    Event event = variables->survey.events.items[at];
    NameFacts facts = variables->survey.names[event.subject];
    Verdict verdict = variables->verdicts[at];
    if (verdict == VERDICT_NONE || variables->effort > variables->effort_limit) {
        verdict = verdict_in_program(variables, event.subject);
    }
    if (verdict == VERDICT_UNSET && event.kind != EVENT_READ) {
        verdict = VERDICT_DOUBTFUL;
    }
    /* A name that is set elsewhere, or is written twice, is no slip of the finger. */
    bool is_deliberate = facts.is_set || facts.is_updated || facts.read_count > 1;
    return verdict == VERDICT_DOUBTFUL && is_deliberate ? VERDICT_FINE : verdict;
}

static void warn(Variables *variables, Vocabulary *vocabulary, size_t at) {
    Event event = variables->survey.events.items[at];
    NameFacts facts = variables->survey.names[event.subject];
    bool is_doubtful = final_verdict(variables, at) == VERDICT_DOUBTFUL;
    Warning warning = {WARNING_NOT_EXPOSED, event.offset,
                       .name = lint_written(variables->linter, event.subject, event.offset)};
    if (!facts.is_set) {
        warning.kind = facts.is_updated ? WARNING_ONLY_UPDATED : WARNING_NEVER_SET;
        warning.suggestion = lint_spelling_suggest(vocabulary, warning.name,
                                                   is_doubtful ? LIKENESS_STRONG : LIKENESS_FAIR);
    }
    if (!is_doubtful || warning.suggestion.length > 0) {
        lint_warn(variables->linter, warning);
    }
}

static void warn_once_for_each_name(Variables *variables) {
    Linter *linter = variables->linter;
    const Event *events = variables->survey.events.items;
    size_t name_count = linter->module->strings.count;
    const Event **firsts = LINT_ARRAY(linter, const Event *, name_count);
    for (size_t at = 0; at < variables->survey.events.count; at++) {
        Event event = events[at];
        if (is_read(event) && final_verdict(variables, at) != VERDICT_FINE &&
            (firsts[event.subject] == NULL || event.offset < firsts[event.subject]->offset)) {
            firsts[event.subject] = &events[at];
        }
    }
    Vocabulary vocabulary = {0};
    for (uint32_t name = 0; name < name_count; name++) {
        NameFacts facts = variables->survey.names[name];
        if (facts.is_set) {
            lint_spelling_add(&linter->runtime->heap, &vocabulary,
                              lint_written(linter, name, facts.set_offset));
        }
    }
    for (uint32_t name = 0; name < name_count; name++) {
        if (firsts[name] != NULL) {
            warn(variables, &vocabulary, (size_t)(firsts[name] - events));
        }
    }
}

void lint_variables(Linter *linter) {
    Survey survey = lint_survey(linter);
    Variables variables = {
        .linter = linter,
        .survey = survey,
        .verdicts = LINT_ARRAY(linter, uint8_t, survey.events.count),
        .names = LINT_ARRAY(linter, NameMarks, linter->module->strings.count),
        .segment_marks = LINT_ARRAY(linter, uint32_t, linter->image->segments.count),
        .effort_limit = survey.events.count * EFFORT_PER_EVENT + EFFORT_ALLOWED_ANYWAY,
    };
    walk_scopes(&variables);
    warn_once_for_each_name(&variables);
}

/* Memory comes from malloc, because the run may have ended by using up its own heap. */
#include "cli/profile_findings.h"

#include "admit/typed/outline.h"
#include "value/string.h"

#include <stdlib.h>

const char *const findings_kind_names[FINDING_KIND_COUNT] = {
#define X(name, word) word,
    FINDING_KINDS(X)
#undef X
};

static const char *const transition_names[TRANSITION_COUNT] = {
#define X(name, description) description,
    TRANSITIONS(X)
#undef X
};

/* Null means failure even for no items. */
static void *allocate(size_t count, size_t size) {
    return calloc(size_max(count, 1), size);
}

static bool name_files(Findings *findings) {
    const Profile *profile = findings->profile;
    findings->files = allocate(profile->files.count, sizeof(FindingFile));
    if (findings->files == NULL) {
        return false;
    }
    for (size_t index = 0; index < profile->files.count; index++) {
        FindingFile *file = &findings->files[index];
        /* An immortal value is already spelt, so it needs no runtime. */
        file->path = string_text(NULL, profile->files.items[index].image->name, &file->buffer);
        const char *slash = memrchr(file->path.bytes, '/', file->path.length);
        file->name = slash != NULL ? text_between(slash + 1, text_end(file->path)) : file->path;
        const Outline *outline = profile->files.items[index].image->outline;
        if (outline != NULL && outline->is_library) {
            file->name = vector_text(&outline->member->name);
        }
    }
    return true;
}

/* A ranking without items is only being counted. */
static void add(Ranking *ranking, Finding finding) {
    if (finding.self.count == 0 && finding.self.nanoseconds == 0 &&
        finding.total_nanoseconds == 0) {
        return;
    }
    if (ranking->items != NULL) {
        ranking->items[ranking->count] = finding;
    }
    ranking->count++;
}

static size_t file_of(const Profile *profile, const Image *image) {
    size_t file = profile->files.count - 1;
    while (file > 0 && profile->files.items[file].image != image) {
        file--;
    }
    return file;
}

static void list_procedures(const Profile *profile, Ranking *ranking) {
    for (size_t index = 0; index < profile->procedures.count; index++) {
        const ProfileProcedure *procedure = &profile->procedures.items[index];
        add(ranking, (Finding){.text = procedure->name,
                               .file = file_of(profile, procedure->image),
                               .line = procedure->line,
                               .index = index,
                               .self = procedure->self,
                               .total_nanoseconds = procedure->total_nanoseconds});
    }
}

static void list_lines(const Profile *profile, Ranking *ranking) {
    for (size_t file = 0; file < profile->files.count; file++) {
        const ProfileFile *measured = &profile->files.items[file];
        for (size_t line = 1; line <= measured->image->line_starts.count; line++) {
            add(ranking, (Finding){.text = image_line(measured->image, line),
                                   .file = file,
                                   .line = line,
                                   .index = ranking->count,
                                   .self = measured->lines[line - 1]});
        }
    }
}

static void add_named(Ranking *ranking, const char *name, const char *then, Measure self) {
    add(ranking, (Finding){text_of(name), then, .index = ranking->count, .self = self});
}

static void list_opcodes(const Profile *profile, Ranking *ranking) {
    for (size_t action = 0; action < SINGLE_ACTION_COUNT; action++) {
        add_named(ranking, code_action_names[action], NULL, profile->actions[action]);
    }
}

static void list_pairs(const Profile *profile, Ranking *ranking) {
    for (size_t first = 0; first < SINGLE_ACTION_COUNT; first++) {
        for (size_t second = 0; second < SINGLE_ACTION_COUNT; second++) {
            add_named(ranking, code_action_names[first], code_action_names[second],
                      (Measure){profile->pairs[first][second]});
        }
    }
}

static void list_transitions(const Profile *profile, Ranking *ranking) {
    for (size_t index = 0; index < TRANSITION_COUNT; index++) {
        add_named(ranking, transition_names[index], NULL, (Measure){profile->transitions[index]});
    }
}

static void list_signals(const Profile *profile, Ranking *ranking) {
    for (size_t index = 0; index < CAUSE_COUNT; index++) {
        add_named(ranking, hooks_cause_name((Cause)index), NULL,
                  (Measure){profile->signals[index]});
    }
}

static int compare_heat(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    if (a->self.nanoseconds != b->self.nanoseconds) {
        return a->self.nanoseconds > b->self.nanoseconds ? -1 : 1;
    }
    if (a->self.count != b->self.count) {
        return a->self.count > b->self.count ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static bool rank(Findings *findings, FindingKind kind,
                 void (*list)(const Profile *profile, Ranking *ranking)) {
    Ranking *ranking = &findings->rankings[kind];
    list(findings->profile, ranking);
    *ranking = (Ranking){allocate(ranking->count, sizeof(Finding)), 0};
    if (ranking->items == NULL) {
        return false;
    }
    list(findings->profile, ranking);
    qsort(ranking->items, ranking->count, sizeof(Finding), compare_heat);
    return true;
}

static bool index_procedures(Findings *findings) {
    findings->procedure_ranks = allocate(findings->profile->procedures.count, sizeof(size_t));
    if (findings->procedure_ranks == NULL) {
        return false;
    }
    const Ranking *ranking = &findings->rankings[FINDING_PROCEDURE];
    for (size_t index = 0; index < ranking->count; index++) {
        findings->procedure_ranks[ranking->items[index].index] = index;
    }
    return true;
}

bool findings_gather(Findings *findings, const Profile *profile) {
    *findings = (Findings){profile};
    return name_files(findings) && rank(findings, FINDING_PROCEDURE, list_procedures) &&
           rank(findings, FINDING_LINE, list_lines) &&
           rank(findings, FINDING_OPCODE, list_opcodes) &&
           rank(findings, FINDING_PAIR, list_pairs) &&
           rank(findings, FINDING_TRANSITION, list_transitions) &&
           rank(findings, FINDING_SIGNAL, list_signals) && index_procedures(findings);
}

void findings_destroy(Findings *findings) {
    for (size_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        free(findings->rankings[kind].items);
    }
    free(findings->procedure_ranks);
    free(findings->files);
}

/* Folded stacks, the input of flame graph tools: names joined by semicolons, then a blank and the
 * microseconds spent in the last. */
#include "cli/profile_forms.h"
#include "cli/profile_text.h"

#include <inttypes.h>

/* The format has no way to quote its separators. */
static void put_plain(FILE *file, uint32_t character) {
    bool separates = character == ';' || character == ' ' || character == '\t';
    profile_put_character(file, separates ? '_' : character);
}

/* A label outside the main program follows its file's name, so that namesakes stay apart. */
static void put_name(FILE *file, const Findings *findings, const Finding *procedure) {
    Text home = findings->files[procedure->file].name;
    if (procedure->file > 0 && !text_equal(procedure->text, home)) {
        profile_put_text(file, home, put_plain);
        (void)putc(':', file);
    }
    profile_put_text(file, procedure->text.length > 0 ? procedure->text : text_of("''"), put_plain);
}

/* The profiler keeps the tree shallow enough to recurse on. */
static void put_stack(FILE *file, const Findings *findings, const ProfileCall *call) {
    if (call->parent != PROFILE_ROOT) {
        put_stack(file, findings, &findings->profile->calls.items[call->parent]);
        (void)putc(';', file);
    }
    size_t rank = findings->procedure_ranks[call->procedure];
    put_name(file, findings, &findings->rankings[FINDING_PROCEDURE].items[rank]);
}

void profile_write_folded(const Findings *findings, FILE *file) {
    for (size_t index = 0; index < findings->profile->calls.count; index++) {
        const ProfileCall *call = &findings->profile->calls.items[index];
        if (call->self_nanoseconds > 0) {
            put_stack(file, findings, call);
            (void)fprintf(file, " %" PRIu64 "\n", (call->self_nanoseconds + 999) / 1000);
        }
    }
}

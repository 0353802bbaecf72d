/* The report for a terminal: the top of each ranking. Text comes last on its line, so that its
 * width cannot disturb the columns. */
#include "base/scan.h"
#include "cli/profile_forms.h"
#include "cli/profile_text.h"

#include <inttypes.h>

enum {
    TEXT_LIMIT = 60, /* In characters. */
};

static const struct {
    const char *heading;
    size_t limit;
} sections[FINDING_KIND_COUNT] = {
    [FINDING_PROCEDURE] = {"Procedure", 10},
    [FINDING_LINE] = {"Line", 15},
    [FINDING_OPCODE] = {"Opcode", 8},
    [FINDING_PAIR] = {"Opcode pair", 8},
    [FINDING_TRANSITION] = {"Transition", TRANSITION_COUNT},
    [FINDING_SIGNAL] = {"Signal", CAUSE_COUNT},
};

static void put_brief(FILE *file, Text text) {
    for (size_t count = 0; text.length > 0 && count < TEXT_LIMIT; count++) {
        uint32_t character = profile_take_character(&text);
        profile_put_character(file, character == '\t' ? ' ' : character);
    }
    if (text.length > 0) {
        (void)fputs("...", file);
    }
}

static Text without_indent(Text line) {
    return text_between(scan_past_blanks(line.bytes, text_end(line)), text_end(line));
}

static double milliseconds(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e6;
}

static double percent(uint64_t part, uint64_t whole) {
    return whole > 0 ? 100 * (double)part / (double)whole : 0;
}

static uint64_t sum_of_counts(const Ranking *ranking) {
    uint64_t sum = 0;
    for (size_t index = 0; index < ranking->count; index++) {
        sum += ranking->items[index].self.count;
    }
    return sum;
}

static void put_heading(FILE *file, FindingKind kind) {
    bool is_procedure = kind == FINDING_PROCEDURE;
    (void)fprintf(file, "\n%6s %9s %9s %12s  %s\n", "Share",
                  findings_have_time(kind) ? "Self ms" : "", is_procedure ? "Total ms" : "",
                  is_procedure ? "Calls" : "Count", sections[kind].heading);
}

/* A share is of the run's time, or of all the counts where there are no times. */
static void put_figures(FILE *file, FindingKind kind, const Finding *finding, uint64_t whole) {
    Measure self = finding->self;
    if (findings_have_time(kind)) {
        (void)fprintf(file, "%5.1f%% %9.1f", percent(self.nanoseconds, whole),
                      milliseconds(self.nanoseconds));
    } else {
        (void)fprintf(file, "%5.1f%% %9s", percent(self.count, whole), "");
    }
    if (kind == FINDING_PROCEDURE) {
        (void)fprintf(file, " %9.1f", milliseconds(finding->total_nanoseconds));
    } else {
        (void)fprintf(file, " %9s", "");
    }
    (void)fprintf(file, " %12" PRIu64 "  ", self.count);
}

/* A line of the main program goes without its file's name. */
static void put_subject(FILE *file, const Findings *findings, FindingKind kind,
                        const Finding *finding) {
    if (findings_have_place(kind)) {
        if (finding->file > 0) {
            put_brief(file, findings->files[finding->file].name);
            (void)putc(':', file);
        }
        size_t line_count = findings->profile->files.items[0].image->line_starts.count;
        int width = finding->file > 0 ? 0 : text_count_digits(line_count);
        (void)fprintf(file, "%*zu  ", width, finding->line);
    }
    put_brief(file, kind == FINDING_LINE ? without_indent(finding->text) : finding->text);
    if (finding->then != NULL) {
        (void)fprintf(file, " %s", finding->then);
    }
    (void)putc('\n', file);
}

static void put_section(FILE *file, const Findings *findings, FindingKind kind) {
    const Ranking *ranking = &findings->rankings[kind];
    uint64_t whole =
        findings_have_time(kind) ? findings->profile->nanoseconds : sum_of_counts(ranking);
    size_t shown = size_min(ranking->count, sections[kind].limit);
    put_heading(file, kind);
    for (size_t index = 0; index < shown; index++) {
        put_figures(file, kind, &ranking->items[index], whole);
        put_subject(file, findings, kind, &ranking->items[index]);
    }
    if (shown < ranking->count) {
        (void)fprintf(file, "%41s(%zu more)\n", "", ranking->count - shown);
    }
}

void profile_write_table(const Findings *findings, FILE *file) {
    (void)fputs("Profile of ", file);
    put_brief(file, findings->files[0].name);
    (void)fprintf(file, ": %.1f ms, %" PRIu64 " instructions\n",
                  milliseconds(findings->profile->nanoseconds),
                  sum_of_counts(&findings->rankings[FINDING_OPCODE]));
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings->rankings[kind].count > 0) {
            put_section(file, findings, kind);
        }
    }
}

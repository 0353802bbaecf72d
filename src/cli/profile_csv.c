/* Every finding as a row of one table, in the CSV of RFC 4180. A cell that does not apply to a
 * row's kind is empty. */
#include "cli/profile_forms.h"
#include "cli/profile_text.h"

#include <inttypes.h>

static void put_quoted(FILE *file, uint32_t character) {
    if (character == '"') {
        (void)putc('"', file);
    }
    profile_put_character(file, character);
}

/* Spreadsheets look past quotes, and some past leading blanks. */
static bool could_be_formula(Text text) {
    for (size_t index = 0; index < text.length; index++) {
        char byte = text.bytes[index];
        if (byte != ' ') {
            return byte == '=' || byte == '+' || byte == '-' || byte == '@' || byte == '\t';
        }
    }
    return false;
}

/* A leading apostrophe is how a spreadsheet is told that a cell is text. */
static void put_cell(FILE *file, Text text, const char *then) {
    (void)fputs(could_be_formula(text) ? "\"'" : "\"", file);
    profile_put_text(file, text, put_quoted);
    if (then != NULL) {
        (void)fprintf(file, " %s", then);
    }
    (void)putc('"', file);
}

static void put_number(FILE *file, bool applies, uint64_t number) {
    if (applies) {
        (void)fprintf(file, "%" PRIu64, number);
    }
    (void)putc(',', file);
}

static void put_row(FILE *file, const Findings *findings, FindingKind kind,
                    const Finding *finding) {
    (void)fprintf(file, "%s,", findings_kind_names[kind]);
    if (findings_have_place(kind)) {
        put_cell(file, findings->files[finding->file].path, NULL);
    }
    (void)putc(',', file);
    put_number(file, findings_have_place(kind), finding->line);
    put_number(file, true, finding->self.count);
    put_number(file, findings_have_time(kind), finding->self.nanoseconds);
    put_number(file, kind == FINDING_PROCEDURE, finding->total_nanoseconds);
    put_cell(file, finding->text, finding->then);
    (void)fputs("\r\n", file);
}

void profile_write_csv(const Findings *findings, FILE *file) {
    (void)fputs("kind,file,line,count,self_ns,total_ns,text\r\n", file);
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        const Ranking *ranking = &findings->rankings[kind];
        for (size_t index = 0; index < ranking->count; index++) {
            put_row(file, findings, kind, &ranking->items[index]);
        }
    }
}

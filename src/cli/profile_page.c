/* One self-contained page: profile_page.html, the findings as JSON, and profile_page.js, which
 * draws them. The program's text is only ever in JSON strings, never in markup. */
#include "cli/profile_forms.h"
#include "cli/profile_text.h"

#include <inttypes.h>

/* Declares a string that holds a file, which the assembler seeks along the include path. */
#define EMBED(name, path)                                                       \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n" \
            ".popsection");                                                     \
    extern const char name[] __attribute__((visibility("hidden")))

EMBED(profile_page_markup, "cli/profile_page.html");
EMBED(profile_page_script, "cli/profile_page.js");

/* Without "<", nothing can end the script element or open a comment in it. */
static void put_escaped(FILE *file, uint32_t character) {
    if (character == '"' || character == '\\' || character == '\t' || character == '<') {
        (void)fprintf(file, "\\u%04" PRIx32, character);
    } else {
        profile_put_character(file, character);
    }
}

static void put_string(FILE *file, Text text) {
    (void)putc('"', file);
    profile_put_text(file, text, put_escaped);
    (void)putc('"', file);
}

static void begin_item(FILE *file, size_t index) {
    (void)fputs(index > 0 ? ",\n" : "\n", file);
}

static void put_files(FILE *file, const Findings *findings) {
    (void)fputs(",\n\"files\":[", file);
    for (size_t index = 0; index < findings->profile->files.count; index++) {
        begin_item(file, index);
        (void)fputs("{\"path\":", file);
        put_string(file, findings->files[index].path);
        (void)fputs(",\"name\":", file);
        put_string(file, findings->files[index].name);
        (void)fputs(",\"source\":[", file);
        const Image *image = findings->profile->files.items[index].image;
        for (size_t line = 0; line < image->line_starts.count; line++) {
            begin_item(file, line);
            put_string(file, image_line(image, line + 1));
        }
        (void)fputs("]}", file);
    }
    (void)putc(']', file);
}

/* Each is [text, second opcode, file, line, count, self, total]. A line's text is in its file. */
static void put_ranking(FILE *file, const Ranking *ranking, FindingKind kind) {
    (void)fprintf(file, ",\n\"%s\":[", findings_kind_names[kind]);
    for (size_t index = 0; index < ranking->count; index++) {
        const Finding *finding = &ranking->items[index];
        begin_item(file, index);
        (void)putc('[', file);
        put_string(file, kind == FINDING_LINE ? text_of("") : finding->text);
        (void)fprintf(file, ",\"%s\",%zu,%zu,%" PRIu64 ",%" PRIu64 ",%" PRIu64 "]",
                      finding->then != NULL ? finding->then : "", finding->file, finding->line,
                      finding->self.count, finding->self.nanoseconds, finding->total_nanoseconds);
    }
    (void)putc(']', file);
}

/* Each is [parent or -1, rank of the procedure, self, total]. */
static void put_calls(FILE *file, const Findings *findings) {
    (void)fputs(",\n\"calls\":[", file);
    for (size_t index = 0; index < findings->profile->calls.count; index++) {
        const ProfileCall *call = &findings->profile->calls.items[index];
        begin_item(file, index);
        (void)fprintf(file, "[%td,%zu,%" PRIu64 ",%" PRIu64 "]",
                      call->parent != PROFILE_ROOT ? (ptrdiff_t)call->parent : -1,
                      findings->procedure_ranks[call->procedure], call->self_nanoseconds,
                      call->total_nanoseconds);
    }
    (void)putc(']', file);
}

void profile_write_page(const Findings *findings, FILE *file) {
    (void)fputs(profile_page_markup, file);
    (void)fprintf(file,
                  "<script type=\"application/json\" id=\"profile\">{\"nanoseconds\":%" PRIu64,
                  findings->profile->nanoseconds);
    put_files(file, findings);
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        put_ranking(file, &findings->rankings[kind], kind);
    }
    put_calls(file, findings);
    (void)fprintf(file, "}</script>\n<script>\n%s</script>\n", profile_page_script);
}

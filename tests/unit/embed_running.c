/* Admitting, running and calling, with errors, streams, variables and quotas. */
#include "embedded.h"

#include <unistd.h>

static const rgl_options plain;

static const char typed_library[] = "options levelb\n"
                                    "namespace sums expose add share\n"
                                    "add: procedure = .int\n"
                                    "  arg a = .int, b = .int\n"
                                    "  return a + b\n"
                                    "share: procedure = .int\n"
                                    "  arg n = .int\n"
                                    "  return divide(100, n)\n"
                                    "divide: procedure = .int\n"
                                    "  arg a = .int, b = .int\n"
                                    "  return a / b\n";

static void passes_arguments(void) {
    rgl_image *image =
        admit_with("return arg() arg(1) arg(2, 'O') c2x(arg(3))", (rgl_admission){0});
    rgl_string arguments[] = {rgl_text("one"), {0}, {"a\0\xFF", 3}, {0}};
    rgl_instance *instance = rgl_start(image, NULL, arguments, COUNT(arguments));
    CHECK(returned(instance, rgl_run(instance), "3 one 1 6100FF"));
    CHECK(returned(instance, rgl_run(instance), "3 one 1 6100FF"));
    finish((Run){image, instance});

    Run run = start("exit", plain);
    CHECK(rgl_run(run.instance) == RGL_FINISHED && rgl_result(run.instance).bytes == NULL);
    finish(run);
    CHECK(gives("parse source s; return s address()",
                (rgl_options){.call_type = "FUNCTION", .environment = "A_LONG_EDITOR"},
                "UNIX FUNCTION test A_LONG_EDITOR"));
}

static void refuses_programs(void) {
    rgl_error *error = NULL;
    CHECK(rgl_admit("bad", rgl_text("say 1\nsay (2"), NULL, &error) == NULL);
    CHECK(error->number == 36 && error->line == 2 && strstr(error->report, "say (2") != NULL);
    rgl_error_free(error);
    CHECK(rgl_admit("bad.rga", rgl_text("\n\nnonsense"), NULL, &error) == NULL);
    CHECK(error->number == 3 && error->line == 3);
    rgl_error_free(error);
    CHECK(rgl_admit_file("/nonexistent/program", NULL, &error) == NULL);
    CHECK(error->number == 3 && strstr(error->message, "No such file") != NULL);
    rgl_error_free(error);
    CHECK(rgl_admit("big", rgl_text(typed_library), &(rgl_admission){.max_memory = 100}, &error) ==
          NULL);
    CHECK(error->number == 5);
    rgl_error_free(error);
    CHECK(rgl_admit("bad.rgb", (rgl_string){0}, NULL, NULL) == NULL);
}

static void refuses_options(void) {
    rgl_image *image = admit_with("nop", (rgl_admission){0});
    CHECK(rgl_start(image, &(rgl_options){.fuel = 10}, NULL, 0) == NULL);
    CHECK(rgl_start(image, &(rgl_options){.trace = "Z"}, NULL, 0) == NULL);
    CHECK(rgl_start(image, &(rgl_options){.max_memory = 1}, NULL, 0) == NULL);
    rgl_image_free(image);
}

static void saves_modules(void) {
    rgl_image *image = admit_with(typed_library, (rgl_admission){0});
    rgl_string saved = rgl_save(image);
    rgl_image_free(image);
    image = rgl_admit("saved", saved, &(rgl_admission){.engine = RGL_ENGINE_SWITCH}, NULL);
    rgl_bytes_free(saved);
    rgl_instance *instance = rgl_start(image, NULL, NULL, 0);
    CHECK(returned(instance, rgl_call(instance, "add", ARGUMENTS("2", "3")), "5"));
    finish((Run){image, instance});
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void reads_files_only_if_granted(void) {
    char folder[] = "/tmp/regulus-embed-XXXXXX";
    CHECK(mkdtemp(folder) != NULL && chdir(folder) == 0);
    write_file("sums.crexx", typed_library);
    write_file("twice.rexx", "return 2 * arg(1)");
    const char *importer = "options levelb\nimport sums\nsay add(1, 2)\n";
    const char *caller = "options levelb\nsay twice(1)\n";
    CHECK(rgl_admit("test", rgl_text(importer), NULL, NULL) == NULL);
    CHECK(rgl_admit("test", rgl_text(caller), NULL, NULL) == NULL);
    rgl_image_free(admit_with(importer, (rgl_admission){.grants = RGL_GRANT_FILES}));
    rgl_image_free(admit_with(caller, (rgl_admission){.grants = RGL_GRANT_FILES}));
    CHECK(fails("return twice(4)", plain, 43));
    CHECK(gives("return twice(4)", (rgl_options){.grants = RGL_GRANT_FILES}, "8"));
    rgl_image *image = rgl_admit_file("twice.rexx", NULL, NULL);
    rgl_instance *instance = rgl_start(image, NULL, ARGUMENTS("21"));
    CHECK(returned(instance, rgl_run(instance), "42"));
    finish((Run){image, instance});
    CHECK(unlink("sums.crexx") == 0 && unlink("twice.rexx") == 0 && rmdir(folder) == 0);
}

static void reports_errors(void) {
    Transcript errors = {0};
    Run run = start("call f\nf: procedure\nx = 'a'\nsay x + 1",
                    (rgl_options){.data = &errors, .error = record});
    CHECK(failed(run.instance, rgl_run(run.instance), 41));
    const rgl_error *error = rgl_failure(run.instance);
    CHECK(error->subnumber == 1 && error->line == 4 && strstr(error->message, "\"a\"") != NULL);
    CHECK(strcmp(error->report, errors.text) == 0 && strstr(errors.text, "from line 1") != NULL);
    rgl_string value;
    CHECK(rgl_get(run.instance, rgl_text("x"), RGL_DIRECT, &value) == RGL_OK && is(value, "a"));
    CHECK(failed(run.instance, rgl_run(run.instance), 41));
    finish(run);
}

static void calls_labels(rgl_options options) {
    Run run = start("total = 10; exit 'ready'\n"
                    "add: total = total + arg(1); return total\n"
                    "show: procedure expose total; return arg() arg(1, 'O') arg(2) total\n"
                    "quiet: return\n"
                    "leave: call deeper; deeper: interpret 'exit 7'\n"
                    "break: procedure expose total; numeric digits 3; total = 0; return 1 / 0\n"
                    "guarded: signal on syntax; return 1 / 0; syntax: return 'trapped' rc",
                    options);
    rgl_instance *instance = run.instance;
    CHECK(failed(instance, rgl_call(instance, "absent", NULL, 0), 43));
    CHECK(returned(instance, rgl_run(instance), "ready"));
    CHECK(returned(instance, rgl_call(instance, "add", ARGUMENTS("5")), "15"));
    rgl_string result = rgl_result(instance);
    CHECK(returned(instance, rgl_call(instance, "Add", &result, 1), "30"));
    CHECK(returned(instance, rgl_call(instance, "show", ARGUMENTS(NULL, "b", NULL)), "2 1 b 30"));
    CHECK(rgl_call(instance, "quiet", NULL, 0) == RGL_FINISHED && !rgl_result(instance).bytes);
    CHECK(returned(instance, rgl_call(instance, "leave", NULL, 0), "7"));
    CHECK(failed(instance, rgl_call(instance, "break", NULL, 0), 42));
    CHECK(rgl_failure(instance)->line == 6 && !strstr(rgl_failure(instance)->report, "from line"));
    CHECK(returned(instance, rgl_call(instance, "add", ARGUMENTS("123456")), "123456"));
    CHECK(returned(instance, rgl_call(instance, "guarded", NULL, 0), "trapped 42"));
    size_t used = rgl_memory(instance);
    for (int round = 0; round < 2000; round++) {
        rgl_call(instance, round % 2 ? "show" : "break", ARGUMENTS("a string on the heap"));
    }
    CHECK(rgl_memory(instance) <= 2 * used);
    finish(run);
}

static void calls_typed_procedures(rgl_options options) {
    Run run = start(typed_library, options);
    rgl_instance *instance = run.instance;
    CHECK(returned(instance, rgl_call(instance, "add", ARGUMENTS("40", "2")), "42"));
    CHECK(failed(instance, rgl_call(instance, "divide", ARGUMENTS("4", "2")), 43));
    CHECK(rgl_call(instance, "share", ARGUMENTS("0")) == RGL_FAILED);
    CHECK(rgl_failure(instance)->line == 11);
    CHECK(rgl_call(instance, "add", ARGUMENTS("x", "\xFF")) == RGL_FAILED);
    CHECK(returned(instance, rgl_call(instance, "share", ARGUMENTS("4")), "25"));
    CHECK(rgl_get(instance, rgl_text("a"), RGL_DIRECT, NULL) == RGL_NO_SCOPE);
    finish(run);
}

static bool list_variable(void *transcript, rgl_string name, rgl_string value) {
    return record(transcript, name) && record(transcript, rgl_text("=")) &&
           record(transcript, value) && record(transcript, rgl_text(";"));
}

static void shares_variables(void) {
    Run run = start("do i = 1 to 2; end; row.i.name = given; all. = 'any'; drop gone\n"
                    "k = 'lower case'; return row.k symbol('gone')",
                    plain);
    rgl_instance *instance = run.instance;
    rgl_string value;
    CHECK(rgl_set(instance, rgl_text("given"), RGL_DIRECT, rgl_text("1.50")) == RGL_OK);
    CHECK(rgl_set(instance, rgl_text("gone"), RGL_DIRECT, rgl_text("x")) == RGL_OK);
    CHECK(rgl_set(instance, rgl_text("row.lower case"), RGL_DIRECT, rgl_text("it")) == RGL_OK);
    CHECK(rgl_set(instance, rgl_text("unspelt"), RGL_SYMBOLIC, rgl_text("")) == RGL_OK);
    CHECK(returned(instance, rgl_run(instance), "it LIT"));
    CHECK(rgl_get(instance, rgl_text("row.i.name"), RGL_SYMBOLIC, &value) == RGL_OK);
    CHECK(is(value, "1.50"));
    CHECK(rgl_get(instance, rgl_text("ROW.3.NAME"), RGL_DIRECT, &value) == RGL_OK);
    CHECK(rgl_get(instance, rgl_text("row.i"), RGL_DIRECT, &value) == RGL_UNSET);
    CHECK(is(value, "ROW.i"));
    CHECK(rgl_get(instance, rgl_text("row.i"), RGL_SYMBOLIC, &value) == RGL_UNSET);
    CHECK(is(value, "ROW.3"));
    CHECK(rgl_drop(instance, rgl_text("all.1"), RGL_DIRECT) == RGL_OK);
    CHECK(rgl_get(instance, rgl_text("all.1"), RGL_DIRECT, NULL) == RGL_UNSET);
    CHECK(rgl_get(instance, rgl_text("all.2"), RGL_DIRECT, &value) == RGL_OK && is(value, "any"));
    CHECK(rgl_drop(instance, rgl_text("given"), RGL_DIRECT) == RGL_OK);
    static const char *const bad[] = {"", "1a", ".a", "a b", "\xC3", NULL};
    for (size_t index = 0; index < COUNT(bad); index++) {
        CHECK(rgl_set(instance, rgl_text(bad[index]), RGL_DIRECT, value) == RGL_BAD_NAME);
    }
    Transcript listed = {0};
    CHECK(rgl_list(instance, list_variable, &listed) == RGL_OK);
    static const char *const expected[] = {"I=3;",      "ROW.3.NAME=1.50;", "ROW.lower case=it;",
                                           "ALL.=any;", "K=lower case;",    "UNSPELT=;"};
    size_t length = 0;
    for (size_t index = 0; index < COUNT(expected); index++) {
        CHECK(strstr(listed.text, expected[index]) != NULL);
        length += strlen(expected[index]);
    }
    CHECK(listed.length == length);
    finish(run);
}

static void shares_the_queue(void) {
    Run run = start("parse pull a; parse pull b; queue b a", plain);
    rgl_string line;
    CHECK(rgl_queue(run.instance, rgl_text("second")) == RGL_OK);
    CHECK(rgl_push(run.instance, rgl_text("first")) == RGL_OK && rgl_queued(run.instance) == 2);
    CHECK(rgl_run(run.instance) == RGL_FINISHED);
    CHECK(rgl_pull(run.instance, &line) == RGL_OK && is(line, "second first"));
    CHECK(rgl_pull(run.instance, &line) == RGL_UNSET);
    finish(run);
}

/* Has no input until something has been written, and then one line. */
static ptrdiff_t read_late(void *data, char *buffer, size_t room) {
    Transcript *transcript = data;
    if (transcript->length == 0) {
        return RGL_NO_INPUT_YET;
    }
    memcpy(buffer, "in\n", 3);
    return 3;
}

static void connects_streams(void) {
    CHECK(gives("say 'lost'; parse pull a; return '[' || a || ']'", plain, "[]"));
    Transcript output = {0};
    Run run = start("parse pull a; say a; call charout , 'end'",
                    (rgl_options){.data = &output, .input = read_late, .output = record});
    CHECK(rgl_run(run.instance) == RGL_WAITING && rgl_run(run.instance) == RGL_WAITING);
    record(&output, rgl_text(">"));
    CHECK(rgl_run(run.instance) == RGL_FINISHED && strcmp(output.text, ">in\nend") == 0);
    finish(run);

    int ends[2];
    char bytes[8] = {0};
    CHECK(pipe(ends) == 0);
    run = start("say 'piped'", (rgl_options){.descriptors = (int[]){-1, ends[1], -1}});
    CHECK(rgl_run(run.instance) == RGL_FINISHED);
    CHECK(read(ends[0], bytes, sizeof bytes) == 6 && strcmp(bytes, "piped\n") == 0);
    finish(run);
}

static void keeps_to_quotas(void) {
    CHECK(fails("x = copies('a', 1000000)", (rgl_options){.max_memory = 100000}, 5));
    const char *deep = "return f(50); f: if arg(1) = 0 then return 0; return f(arg(1) - 1)";
    CHECK(fails(deep, (rgl_options){.max_depth = 20}, 11));
    CHECK(gives(deep, (rgl_options){.max_depth = 60}, "0"));

    Run run = start("nop", (rgl_options){.max_memory = 100000});
    static char large[200000];
    CHECK(rgl_set(run.instance, rgl_text("a"), RGL_DIRECT, (rgl_string){large, sizeof large}) ==
          RGL_NO_MEMORY);
    CHECK(rgl_run(run.instance) == RGL_FINISHED && !rgl_suspend(run.instance));
    finish(run);
}

static uint64_t units_used(const rgl_instance *instance) {
    rgl_counters counters = rgl_count(instance);
    return counters.fixed_units + counters.sized_units + counters.maintenance_units;
}

static void counts_fuel(void) {
    Run run = start("exit; sum: procedure; s = 0; do i = 1 to arg(1); s = s + i; end; return s",
                    (rgl_options){.fuel = 100});
    rgl_instance *instance = run.instance;
    int64_t granted = 100;
    rgl_state state = rgl_call(instance, "sum", ARGUMENTS("1000"));
    CHECK(state == RGL_OUT_OF_FUEL && rgl_fuel(instance) <= 0);
    CHECK(rgl_call(instance, "sum", ARGUMENTS("1")) == RGL_BUSY);
    for (; state == RGL_OUT_OF_FUEL; granted += 100) {
        rgl_refuel(instance, 100);
        state = rgl_run(instance);
    }
    CHECK(returned(instance, state, "500500"));
    uint64_t once = units_used(instance);
    CHECK(granted - rgl_fuel(instance) == (int64_t)once);
    rgl_refuel(instance, INT64_MAX);
    CHECK(returned(instance, rgl_call(instance, "sum", ARGUMENTS("1000")), "500500"));
    CHECK(units_used(instance) == 2 * once);
    rgl_refuel(instance, INT64_MIN);
    rgl_refuel(instance, INT64_MIN);
    CHECK(rgl_fuel(instance) == 0);
    finish(run);
}

int main(void) {
    CHECK(strcmp(rgl_version(), REGULUS_VERSION) == 0);
    passes_arguments();
    refuses_programs();
    refuses_options();
    saves_modules();
    reports_errors();
    calls_labels(plain);
    calls_labels((rgl_options){.fuel = INT64_MAX, .trace = "I"});
    calls_typed_procedures(plain);
    calls_typed_procedures((rgl_options){.fuel = INT64_MAX});
    shares_variables();
    shares_the_queue();
    connects_streams();
    keeps_to_quotas();
    counts_fuel();
    reads_files_only_if_granted();
    return 0;
}

/* What freezing keeps, what it refuses, and that its files stay in proportion. */
#include "thawed.h"

#include "module/format.h"

static Job job;

static void start(const char *source, const char *input) {
    free(job.output);
    job = (Job){input};
    CHECK(job_start(&job, "job", source, NULL));
}

static void finish(const char *expected) {
    CHECK(job_run(&job, METER_UNLIMITED / 2) == RUN_FINISHED);
    job_end(&job);
    CHECK(strcmp(job.output, expected) == 0);
}

/* The program is frozen while it waits for a line. Returns the size of the file. */
static size_t move_while_waiting(const char *source, const char *expected) {
    start(source, "");
    CHECK(instance_run(job.instance) == RUN_PENDING);
    size_t size = job_move(&job);
    CHECK(size != 0);
    job.input = "go\n";
    finish(expected);
    return size;
}

static void test_waiting(void) {
    move_while_waiting("a = 1; parse pull b; say a b", "1 go\n");
    move_while_waiting("a = 1; say (a + 1) left('xy', a) linein()", "2 x go\n");
    move_while_waiting("options levelb\nimport rxfnsb\na = 1\nb = linein()\nsay a b", "1 go\n");
}

static void test_waiting_counts_once(void) {
    const char *source = "do 3; end; say 1 linein()";
    start(source, "go\n");
    CHECK(instance_run(job.instance) == RUN_FINISHED);
    Counters expected = meter_read(job.instance);
    job_end(&job);
    start(source, "g");
    CHECK(instance_run(job.instance) == RUN_PENDING && job_move(&job) != 0);
    job.input = "o\n";
    CHECK(instance_run(job.instance) == RUN_FINISHED);
    Counters found = meter_read(job.instance);
    CHECK(memcmp(&found, &expected, sizeof found) == 0);
    finish("1 go\n");
}

static void test_refusal_loses_nothing(void) {
    start("say noisy() linein(); exit; noisy: say 'once'; return 1", "");
    CHECK(instance_run(job.instance) == RUN_PENDING && job_move(&job) == 0);
    CHECK(strstr(job.problem.text, "middle of a clause, at line 1") != NULL);
    job.input = "go\n";
    CHECK(instance_run(job.instance) == RUN_FINISHED && job_move(&job) == 0);
    CHECK(strcmp(job.problem.text, "it has ended") == 0);
    finish("once\n1 go\n");
}

static void test_refused_charge(void) {
    start("say 'before'; say length(copies('ab', 10000000))", NULL);
    CHECK(job_run(&job, 100) == RUN_EXHAUSTED && !job.instance->is_at_safepoint);
    CHECK(job_move(&job) != 0);
    finish("before\n20000000\n");
}

static void test_strings_are_written_once(void) {
    CHECK(move_while_waiting("s = copies('x', 100000)\n"
                             "do i = 1 to 1000; a.i = s; b.i = substr(s, i); end\n"
                             "pull; say length(a.1000) length(b.1000)",
                             "100000 99001\n") < 150000);
    CHECK(move_while_waiting("s = ''; do i = 1 to 5000; s = s 'some words'; a.i = s; end\n"
                             "pull; s = s'!'; say length(a.5000) right(s, 2) right(a.9, 2)",
                             "55000 s! ds\n") < 400000);
}

static void test_deep_structures(void) {
    move_while_waiting("say down(100000); exit\n"
                       "down: procedure; arg n; if n > 0 then return 1 + down(n - 1)\n"
                       "pull; return 0",
                       "100000\n");
    move_while_waiting("options levelb\nimport rxfnsb\n"
                       "head = .object\n"
                       "do i = 1 to 100000\n  head = .link(head, head)\nend\n"
                       "say linein()\n"
                       "link: class\n  left = .object\n  right = .object\n"
                       "  *: factory\n    arg l = .object, r = .object\n"
                       "    left = l\n    right = r\n    return\n",
                       "go\n");
}

static void test_conditions_wait_in_every_frame(void) {
    move_while_waiting("count = 0; call on notready; x = down(300); say count; exit\n"
                       "down: if arg(1) = 0 then do; pull; return 0; end\n"
                       "x = linein('stdout') down(arg(1) - 1); return 0\n"
                       "notready: count = count + 1; return",
                       "300\n");
}

static void test_procedure_that_falls_into_a_label(void) {
    move_while_waiting("x = 'outer'; call first; exit\n"
                       "first: procedure\n"
                       "second: pull; say x; return",
                       "X\n");
}

static void test_interactive_pause(void) {
    const char *source = "trace ?r\nx = 1\nsay x\nexit\nslow: do 99; end; return 7";
    const char *typed = "x = slow()\n\n\n\n";
    start(source, typed);
    CHECK(instance_run(job.instance) == RUN_FINISHED);
    job_end(&job);
    char *expected = strdup(job.output);
    CHECK(strstr(expected, "\n7\n") != NULL);
    start(source, "");
    CHECK(instance_run(job.instance) == RUN_PENDING && job_move(&job) != 0);
    job.input = typed;
    CHECK(job_run(&job, 100) == RUN_EXHAUSTED && job_move(&job) != 0);
    finish(expected);
    free(expected);
}

static void check_refused(const char *file, size_t length, const char *reason) {
    CHECK(!job_thaw(&job, (Text){file, length}) && strstr(job.problem.text, reason) != NULL);
}

static void test_envelope(void) {
    start("say 1", NULL);
    size_t length;
    char *file = freeze_instance(job.instance, &length, &job.problem);
    job_end(&job);
    CHECK(freeze_recognises((Text){file, length}) && !format_recognises((Text){file, length}));
    check_refused("say 1", 5, "not a frozen file");
    for (size_t shorter = 4; shorter < length; shorter++) {
        check_refused(file, shorter, "truncated");
    }
    file[FORMAT_SIGNATURE_SIZE]++;
    check_refused(file, length, "corrupt");
    size_t end = length - FORMAT_CHECKSUM_SIZE;
    text_put_word(file + end, format_checksum((Text){file, end}));
    check_refused(file, length, "needs a newer Regulus");
    free(file);
}

int main(void) {
    test_waiting();
    test_waiting_counts_once();
    test_refusal_loses_nothing();
    test_refused_charge();
    test_strings_are_written_once();
    test_deep_structures();
    test_conditions_wait_in_every_frame();
    test_procedure_that_falls_into_a_label();
    test_interactive_pause();
    test_envelope();
    free(job.output);
    return 0;
}

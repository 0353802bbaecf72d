/* A host operation that answers "pending" suspends the instance, which later goes on from there. */
#include "admitted.h"

#include "value/string.h"
#include "vm/instance.h"

#include <unistd.h>

/* Gives the program its input a piece at a time. It must be waiting before each. */
static void check_run(const Engine *engine, const char *source, const char *const *pieces,
                      const char *expected) {
    Program program = {engine, source};
    admit(&program);
    int input[2];
    CHECK(pipe(input) == 0);
    InstanceOptions options = {
        engine, MEMORY_LIMIT, {input[0], STDOUT_FILENO, STDERR_FILENO, true}};
    Instance *instance = instance_create(program.image, &options, NULL, 0);
    CHECK(instance != NULL);
    for (; *pieces != NULL; pieces++) {
        CHECK(instance_run(instance) == RUN_PENDING);
        CHECK(instance_run(instance) == RUN_PENDING);
        CHECK(write(input[1], *pieces, strlen(*pieces)) == (ssize_t)strlen(*pieces));
    }
    CHECK(instance_run(instance) == RUN_FINISHED);
    CHECK(text_is(TEXT(&instance->runtime, instance->result), expected));
    instance_destroy(instance);
    runtime_destroy(&program.home);
    close(input[0]);
    close(input[1]);
}

int main(void) {
    const Engine *const engines[] = {&engine_switch, &engine_threaded};
    for (size_t index = 0; index < COUNT_OF(engines); index++) {
        check_run(engines[index], "parse pull a; parse linein b; return b a",
                  (const char *[]){"one\n", "tw", "o\n", NULL}, "two one");
        check_run(engines[index],
                  "calls = 0; s = ''\n"
                  "do i = 1 to 2; s = s || (i * 10) inner(i)';'; end\n"
                  "return s calls\n"
                  "inner: procedure expose calls\n"
                  "  interpret 'line = count() linein() count()'\n"
                  "  return arg(1) line\n"
                  "count: calls = calls + 1; return calls\n",
                  (const char *[]){"a\n", "b\n", NULL}, "10 1 1 a 2;20 2 3 b 4; 4");
        check_run(engines[index],
                  "'EXECIO 3 DISKR /dev/stdin (STEM s. FINIS'; return rc s.0 s.1 s.2 s.3",
                  (const char *[]){"a\n", "b\nc", "d\n", NULL}, "0 3 a b cd");
    }
    return 0;
}

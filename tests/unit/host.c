/* A host that never waits answers "pending" with no visible effect: asking again, once the other
 * end has moved, gives exactly what a waiting host would have given. */
#include "host/state.h"

#include "check.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct {
    Runtime runtime;
    Host *host;
    int input[2];
    int output[2];
    Value value; /* The argument or the result of an operation. */
    int status;
} Fixture;

static bool is_pending(Fixture *fixture, void (*operation)(void *context)) {
    Unwind reason = fault_protect(&fixture->runtime.fault, operation, fixture);
    CHECK(reason == UNWIND_NONE || reason == UNWIND_PENDING);
    return reason == UNWIND_PENDING;
}

static void provide(Fixture *fixture, const char *text) {
    CHECK(write(fixture->input[1], text, strlen(text)) == (ssize_t)strlen(text));
}

static bool gave(Fixture *fixture, const char *text) {
    return text_is(TEXT(&fixture->runtime, fixture->value), text);
}

static void pull(void *context) {
    Fixture *fixture = context;
    fixture->value = host_pull(fixture->host);
}

static void read_five(void *context) {
    Fixture *fixture = context;
    Catalog *catalog = &fixture->host->catalog;
    CHECK(stream_read(catalog, &catalog->standard[STANDARD_INPUT], 5, &fixture->value) == 0);
}

static void check_reading(Fixture *fixture) {
    CHECK(is_pending(fixture, pull));
    provide(fixture, "half a ");
    CHECK(is_pending(fixture, pull));
    provide(fixture, "line\nabc");
    CHECK(!is_pending(fixture, pull) && gave(fixture, "half a line"));
    CHECK(is_pending(fixture, read_five));
    provide(fixture, "de");
    CHECK(!is_pending(fixture, read_five) && gave(fixture, "abcde"));
}

static void say(void *context) {
    Fixture *fixture = context;
    host_say(fixture->host, fixture->value);
}

static void flush(void *context) {
    host_flush(((Fixture *)context)->host);
}

enum {
    FIRST_LINE = 1000000,
    LAST_LINE = 1100000,
    LINE_SIZE = 8,
};

/* Empties the pipe, checking that it carries on the run of numbered lines. */
static void collect(Fixture *fixture, size_t *collected) {
    char bytes[4096];
    for (ssize_t count; (count = read(fixture->output[0], bytes, sizeof bytes)) > 0;) {
        for (ssize_t index = 0; index < count; index++, ++*collected) {
            Text line = TEXT_OF_INTEGER(FIRST_LINE + (int64_t)(*collected / LINE_SIZE));
            size_t column = *collected % LINE_SIZE;
            CHECK(bytes[index] == (column < line.length ? line.bytes[column] : '\n'));
        }
    }
}

static void check_writing(Fixture *fixture) {
    size_t collected = 0;
    size_t refusals = 0;
    for (int64_t line = FIRST_LINE; line < LAST_LINE; line++) {
        fixture->value = value_from_integer(line);
        for (; is_pending(fixture, say); refusals++) {
            collect(fixture, &collected);
        }
    }
    while (is_pending(fixture, flush)) {
        collect(fixture, &collected);
    }
    collect(fixture, &collected);
    CHECK(refusals > 0 && collected == (size_t)(LAST_LINE - FIRST_LINE) * LINE_SIZE);
}

static void await_command(void *context) {
    Fixture *fixture = context;
    fixture->status = process_wait(&fixture->host->catalog, &fixture->host->process);
}

static void check_command(Fixture *fixture) {
    Host *host = fixture->host;
    Link *output = &host->process.links[STANDARD_OUTPUT];
    output->kind = LINK_MEMORY;
    CHECK(process_start(&host->catalog, &host->process, &host->variables,
                        text_of("echo before; read line; echo $line; exit 7"), true) == 0);
    CHECK(is_pending(fixture, await_command));
    provide(fixture, "after\n");
    while (is_pending(fixture, await_command)) {
        poll(NULL, 0, 1);
    }
    CHECK(fixture->status == 7 && text_is(vector_text(&output->bytes), "before\nafter\n"));
    process_reset(&host->catalog, &host->process);
}

int main(void) {
    alarm(120); /* Blocking is the failure that this test looks for. */
    static Fixture fixture;
    CHECK(pipe2(fixture.input, O_CLOEXEC) == 0 && pipe2(fixture.output, O_CLOEXEC) == 0);
    CHECK(fcntl(fixture.output[0], F_SETFL, O_NONBLOCK) == 0);
    runtime_init(&fixture.runtime, SIZE_MAX, 1);
    HostOptions options = {fixture.input[0], fixture.output[1], STDERR_FILENO, true, GRANT_ALL};
    fixture.host = host_create(&fixture.runtime, &options);
    check_reading(&fixture);
    check_writing(&fixture);
    check_command(&fixture);
    CHECK(host_finish(fixture.host));
    runtime_destroy(&fixture.runtime);
    return 0;
}

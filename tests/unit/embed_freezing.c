/* Freezing and thawing through the public header. */
#include "embedded.h"

static rgl_reply later(rgl_instance *instance, const rgl_request *request) {
    CHECK(rgl_freeze(instance, NULL).bytes == NULL);
    return RGL_LATER;
}

static const rgl_binding waiting = {"later", later};

/* Takes over the instance, and returns its successor. */
static rgl_instance *move(rgl_instance *instance, rgl_engine engine, rgl_options options) {
    rgl_error *error = NULL;
    rgl_string frozen = rgl_freeze(instance, &error);
    rgl_instance_free(instance);
    instance = error == NULL
                   ? rgl_thaw(frozen, &(rgl_admission){.engine = engine}, &options, &error)
                   : NULL;
    if (error != NULL) {
        fputs(error->report, stderr);
    }
    CHECK(instance != NULL);
    rgl_bytes_free(frozen);
    return instance;
}

static void moves_at_every_slice(const char *source, const char *procedure) {
    const rgl_options options = {.fuel = 50};
    Run run = start(source, options);
    rgl_instance *instance = run.instance;
    rgl_state state =
        procedure != NULL ? rgl_call(instance, procedure, ARGUMENTS("100")) : rgl_run(instance);
    size_t moves = 0;
    for (; state == RGL_OUT_OF_FUEL; state = rgl_run(instance)) {
        instance = move(instance, moves++ % 2 ? RGL_ENGINE_THREADED : RGL_ENGINE_SWITCH, options);
        CHECK(rgl_fuel(instance) == options.fuel);
    }
    CHECK(returned(instance, state, "5050") && moves > 3);
    rgl_refuel(instance, 1000);
    CHECK(returned(instance, rgl_call(instance, "sum", ARGUMENTS("3")), "6"));
    finish((Run){run.image, instance});
}

static void asks_again(void) {
    const rgl_options options = {.fuel = 1000,
                                 .functions = &waiting,
                                 .function_count = 1,
                                 .environments = &waiting,
                                 .environment_count = 1,
                                 .environment = "LATER"};
    Run run = start("a = 1 + later('question'); 'order'; return a rc", options);
    CHECK(rgl_run(run.instance) == RGL_WAITING);
    run.instance = move(run.instance, RGL_ENGINE_SWITCH, options);
    CHECK(rgl_run(run.instance) == RGL_WAITING);
    CHECK(is(rgl_open_request(run.instance)->arguments[0], "question"));
    rgl_answer(run.instance, rgl_text("41"));
    CHECK(rgl_run(run.instance) == RGL_WAITING);
    run.instance = move(run.instance, RGL_ENGINE_THREADED, options);
    CHECK(rgl_run(run.instance) == RGL_WAITING);
    rgl_answer(run.instance, rgl_text("0"));
    rgl_error *error = NULL;
    CHECK(rgl_freeze(run.instance, &error).bytes == NULL && strstr(error->message, "answer"));
    rgl_error_free(error);
    CHECK(returned(run.instance, rgl_run(run.instance), "42 0"));
    CHECK(rgl_count(run.instance).host_requests == 2);
    finish(run);
}

static void refuses(void) {
    rgl_error *error = NULL;
    Run run = start("nop", (rgl_options){0});
    CHECK(rgl_freeze(run.instance, &error).bytes == NULL && error->number == 48);
    rgl_error_free(error);
    finish(run);

    run = start("nop", (rgl_options){.fuel = 100});
    rgl_string frozen = rgl_freeze(run.instance, NULL);
    CHECK(rgl_thaw((rgl_string){frozen.bytes, frozen.length - 1}, NULL, NULL, &error) == NULL);
    CHECK(error->number == 3);
    rgl_error_free(error);
    CHECK(rgl_thaw(frozen, NULL, &(rgl_options){.max_memory = 100}, NULL) == NULL);
    CHECK(rgl_thaw((rgl_string){0}, NULL, NULL, NULL) == NULL);
    rgl_bytes_free(frozen);
    CHECK(rgl_run(run.instance) == RGL_FINISHED && rgl_freeze(run.instance, NULL).bytes == NULL);
    finish(run);
}

int main(void) {
    const char *classic = "return sum(100)\n"
                          "sum: procedure; s = 0; do i = 1 to arg(1); s = s + i; end; return s";
    moves_at_every_slice(classic, NULL);
    moves_at_every_slice(classic, "sum");
    moves_at_every_slice("exit; sum: s = 0; do i = 1 to arg(1); s = s + i; end; return s", "sum");
    moves_at_every_slice("options levelb\nnamespace test expose sum\nsum: procedure = .int\n"
                         "arg n = .int\ns = 0\ndo i = 1 to n; s = s + i; end\nreturn s\n",
                         "sum");
    asks_again();
    refuses();
    return 0;
}

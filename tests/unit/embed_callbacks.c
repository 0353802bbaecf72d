/* The host's functions and environments: answering at once or later, raising, and calling back. */
#include "embedded.h"

static rgl_reply describe(rgl_instance *instance, const rgl_request *request) {
    Transcript text = {0};
    record(&text, request->name);
    record(&text, rgl_text(request->wants_result ? "(" : "["));
    for (size_t index = 0; index < request->count; index++) {
        rgl_string argument = request->arguments[index];
        record(&text, argument.bytes != NULL ? rgl_text(argument.bytes) : rgl_text("-"));
    }
    return rgl_answer(instance, rgl_text(text.text));
}

static rgl_reply nothing(rgl_instance *instance, const rgl_request *request) {
    return RGL_ANSWERED;
}

/* Takes away the variable that an argument may have come from. */
static rgl_reply decline(rgl_instance *instance, const rgl_request *request) {
    rgl_set(instance, rgl_text("doomed"), RGL_DIRECT, rgl_text("replaced"));
    rgl_raise(instance, 40, "this does not count");
    return RGL_DECLINED;
}

static rgl_reply later(rgl_instance *instance, const rgl_request *request) {
    return RGL_LATER;
}

static rgl_reply object(rgl_instance *instance, const rgl_request *request) {
    return rgl_raise(instance, (int)strtol(request->arguments[0].bytes, NULL, 10),
                     request->count > 1 ? request->arguments[1].bytes : NULL);
}

/* Calls the label that its first argument names, and gives the result or the error's number. */
static rgl_reply back(rgl_instance *instance, const rgl_request *request) {
    CHECK(rgl_run(instance) == RGL_BUSY);
    rgl_state state =
        rgl_call(instance, request->arguments[0].bytes, request->arguments + 1, request->count - 1);
    CHECK(rgl_open_request(instance) == request);
    if (state == RGL_FINISHED) {
        return rgl_answer(instance, rgl_result(instance));
    }
    char text[16];
    snprintf(text, sizeof text, "error %d", rgl_failure(instance)->number);
    return rgl_answer(instance, rgl_text(text));
}

static rgl_reply halt(rgl_instance *instance, const rgl_request *request) {
    rgl_interrupt(instance);
    return RGL_ANSWERED;
}

static rgl_reply suspend(rgl_instance *instance, const rgl_request *request) {
    CHECK(rgl_suspend(instance));
    return RGL_ANSWERED;
}

/* The command is its own RC, and its sign the outcome. */
static rgl_reply echo(rgl_instance *instance, const rgl_request *request) {
    char first = request->arguments[0].bytes[0];
    rgl_outcome failing = first == '-' ? RGL_COMMAND_FAILURE : RGL_COMMAND_ERROR;
    return rgl_answer_command(instance, request->arguments[0],
                              first == '0' ? RGL_COMMAND_SUCCEEDED : failing);
}

static const rgl_binding bindings[] = {
    {"describe", describe}, {"length", describe}, {"trim", describe}, {"nothing", nothing},
    {"later", later},       {"object", object},   {"back", back},     {"halt", halt},
    {"suspend", suspend},   {"echo", echo},       {NULL, decline},
};

static const rgl_options hosted = {.functions = bindings,
                                   .function_count = COUNT(bindings),
                                   .environments = bindings,
                                   .environment_count = COUNT(bindings)};

static rgl_options with_fuel(int64_t fuel) {
    rgl_options options = hosted;
    options.fuel = fuel;
    return options;
}

static void calls_functions(rgl_options options) {
    CHECK(gives("return describe(1 + 1, , 'c')", options, "DESCRIBE(2-c"));
    CHECK(gives("call 'Describe' 1; return result", options, "Describe[1"));
    CHECK(gives("return describe(); describe: return 'label'", options, "label"));
    CHECK(gives("interpret 'a = length(12) trim(3)'; return a", options, "2 TRIM(3"));
    CHECK(gives("result = 1; call nothing; return result", options, "RESULT"));
    CHECK(fails("return nothing()", options, 44));
    CHECK(fails("doomed = copies('ab', 50); return absent(doomed)", options, 43));
    CHECK(gives("doomed = copies('ab', 50); return datatype(c2b(doomed), 'B')", options, "1"));
    rgl_options second = options;
    second.functions = (rgl_binding[]){{"f", decline}, {"f", nothing}};
    second.function_count = 2;
    CHECK(gives("call f; return result", second, "RESULT"));
    options.last_resort = (rgl_binding){NULL, describe};
    CHECK(gives("return absent(c2b('a'))", options, "ABSENT(01100001"));
}

static void offers_packages_only_if_granted(void) {
    rgl_options options = {.packages = {NULL, describe}};
    CHECK(gives("return rxfuncquery('a')", options, "1"));
    options.grants = RGL_GRANT_NATIVE;
    CHECK(gives("return rxfuncadd('a', 'b')", options, "RXFUNCADD(ab"));
}

static void raises_errors(rgl_options options) {
    CHECK(gives("signal on syntax; call object 40, 'no good'; syntax: return rc condition('D')",
                options, "40 no good"));
    CHECK(fails("call object 41", options, 41));
    CHECK(fails("call object -5, 'odd'", options, 48));
    CHECK(fails("address object 99999999", options, 48));
    Run run = start("\ncall object 40, 'no good'", options);
    CHECK(failed(run.instance, rgl_run(run.instance), 40));
    const rgl_error *error = rgl_failure(run.instance);
    CHECK(error->line == 2 && strcmp(error->message, "no good") == 0);
    finish(run);
}

static void runs_commands(rgl_options options) {
    CHECK(gives("address echo; '0 and more'; return rc", options, "0 and more"));
    CHECK(gives("address nothing 'x'; return rc", options, "0"));
    CHECK(gives("signal on error; address echo 4; exit; error: return rc condition('D')", options,
                "4 4"));
    CHECK(gives("call on failure; address echo '-2'; return a; failure: a = rc; return", options,
                "-2"));
    CHECK(gives("doomed = copies('ab', 50); address absent doomed; return rc", options, "-3"));
}

static void answers_later(rgl_options options) {
    Run run = start("signal on error; signal on syntax\n"
                    "a = 1 + later('sum'); address later 'go'; exit\n"
                    "error: b = rc condition('D'); call later\n"
                    "syntax: return a b rc",
                    options);
    rgl_instance *instance = run.instance;
    CHECK(rgl_run(instance) == RGL_WAITING && rgl_run(instance) == RGL_WAITING);
    CHECK(is(rgl_open_request(instance)->arguments[0], "sum"));
    CHECK(rgl_call(instance, "error", NULL, 0) == RGL_BUSY);
    rgl_answer(instance, rgl_text("41"));
    CHECK(rgl_run(instance) == RGL_WAITING && is(rgl_open_request(instance)->arguments[0], "go"));
    rgl_answer_command(instance, rgl_text("8"), RGL_COMMAND_ERROR);
    CHECK(rgl_run(instance) == RGL_WAITING);
    rgl_raise(instance, 48, "gone");
    CHECK(returned(instance, rgl_run(instance), "42 8 go 48"));
    CHECK(rgl_open_request(instance) == NULL);
    rgl_counters counters = rgl_count(instance);
    CHECK(counters.host_requests == (options.fuel != 0 ? 3 : 0));
    CHECK(counters.host_responses == counters.host_requests);
    finish(run);

    run = start("call on halt; a = later(); do 2; end; return a b; halt: b = describe(); return",
                options);
    CHECK(rgl_run(run.instance) == RGL_WAITING);
    rgl_interrupt(run.instance);
    rgl_answer(run.instance, rgl_text("mine"));
    CHECK(returned(run.instance, rgl_run(run.instance), "mine DESCRIBE("));
    finish(run);

    run = start("call later", options);
    CHECK(rgl_run(run.instance) == RGL_WAITING);
    finish(run);
}

static void calls_back(rgl_options options) {
    CHECK(gives("do i = 1 to 3; s = i back('f', i) i; end; return s t\n"
                "f: do j = 1 to 2; t = arg(1) * j; end; parse value 1 2 with . u; return t",
                options, "3 6 3 6"));
    CHECK(gives("return 1 + back('f', 2000); f: procedure; if arg(1) = 0 then return 0\n"
                "return 1 + f(arg(1) - 1)",
                options, "2001"));
    CHECK(gives("address back 'f'; return rc; f: address echo '0 inner'; exit 'left'", options,
                "left"));
    CHECK(gives("signal on syntax; return back('absent') back('f'); syntax: return 'wrong'\n"
                "f: procedure; signal off syntax; call g; g: return 1 / 0",
                options, "error 43 error 42"));
    CHECK(gives("return back('f'); f: return back('f')", options, "error 11"));
    CHECK(gives("return back('f'); f: return later()", options, "error 48"));
    rgl_options shallow = options;
    shallow.max_depth = 5;
    CHECK(gives("signal on syntax; return back('f'); f: return back('f'); syntax: return 'wrong'",
                shallow, "error 11"));
    CHECK(gives("signal on halt; call back 'f'; do forever; end; halt: return result\n"
                "f: signal off halt; call halt2; do forever; end; halt2: call 'HALT'; return",
                options, "error 4"));
}

static void cannot_suspend_in_a_callback(void) {
    Run run = start("a = back('f'); do 2; end; return a; f: signal on syntax; do forever; end\n"
                    "syntax: signal f",
                    with_fuel(1000));
    CHECK(rgl_run(run.instance) == RGL_OUT_OF_FUEL && rgl_fuel(run.instance) > -100);
    rgl_refuel(run.instance, 1000);
    CHECK(returned(run.instance, rgl_run(run.instance), "error 5"));
    finish(run);

    run = start("a = back('f'); do 2; end; return a; f: call suspend; do 9; end; return 'whole'",
                with_fuel(1000));
    CHECK(rgl_run(run.instance) == RGL_SUSPENDED);
    CHECK(returned(run.instance, rgl_run(run.instance), "whole"));
    finish(run);
}

static void serves_typed_code(rgl_options options) {
    static const char source[] = "options levelb\n"
                                 "namespace test expose go half\n"
                                 "go: procedure = .string\n"
                                 "  do\n"
                                 "    a = describe(1) back('half', 8) back('half', 0)\n"
                                 "    return a later()\n"
                                 "  on signal\n"
                                 "    return 'caught'\n"
                                 "  end\n"
                                 "half: procedure = .int\n"
                                 "  arg n = .int\n"
                                 "  return 32 / n\n";
    rgl_admission admission = {.is_metered = options.fuel != 0,
                               .functions = (const char *[]){"DESCRIBE", "back", "later", NULL}};
    Run run = start_with(source, admission, options);
    CHECK(rgl_call(run.instance, "go", NULL, 0) == RGL_WAITING);
    rgl_answer(run.instance, rgl_text("at last"));
    CHECK(returned(run.instance, rgl_run(run.instance), "DESCRIBE(1 4 error 91 at last"));
    CHECK(rgl_call(run.instance, "go", NULL, 0) == RGL_WAITING);
    rgl_raise(run.instance, 48, "no");
    CHECK(returned(run.instance, rgl_run(run.instance), "caught"));
    finish(run);
}

static rgl_reply cannot_call(rgl_instance *instance, const rgl_request *request) {
    CHECK(rgl_call(instance, "go", NULL, 0) == RGL_BUSY);
    return rgl_answer_command(instance, rgl_text("no number"), RGL_COMMAND_FAILURE);
}

static void runs_typed_commands(rgl_options options) {
    static const char source[] = "options levelb\n"
                                 "namespace test expose go\n"
                                 "go: procedure = .string\n"
                                 "  address echo '7'\n"
                                 "  codes = rc || ''\n"
                                 "  address absent 'x'\n"
                                 "  codes = codes rc\n"
                                 "  address later 'wait'\n"
                                 "  return codes rc\n";
    Run run = start(source, options);
    CHECK(rgl_call(run.instance, "go", NULL, 0) == RGL_WAITING);
    CHECK(is(rgl_open_request(run.instance)->name, "LATER"));
    rgl_answer(run.instance, rgl_text("-12"));
    CHECK(returned(run.instance, rgl_run(run.instance), "7 -3 -12"));
    finish(run);

    options.environments = &(rgl_binding){NULL, cannot_call};
    options.environment_count = 1;
    run = start(source, options);
    CHECK(returned(run.instance, rgl_call(run.instance, "go", NULL, 0), "-1 -1 -1"));
    finish(run);
}

/* Has TRIM once CLAIM has been called, and counts how often it is offered. */
typedef struct {
    bool has_trim;
    int offers;
} Resolver;

static rgl_reply resolve(rgl_instance *instance, const rgl_request *request) {
    Resolver *resolver = request->data;
    if (strcmp(request->name.bytes, "CLAIM") == 0) {
        resolver->has_trim = true;
        return RGL_ANSWERED;
    }
    resolver->offers++;
    return resolver->has_trim ? rgl_answer(instance, rgl_text("!")) : RGL_DECLINED;
}

static rgl_reply take_threes(rgl_instance *instance, const rgl_request *request) {
    return request->arguments[0].bytes[0] == '3' ? rgl_answer(instance, rgl_text("!"))
                                                 : RGL_DECLINED;
}

static void may_take_a_name_that_it_declined(void) {
    const char *source =
        "s = ''; do i = 1 to 5; s = s || trim(i' '); if i = 4 then call claim; end;"
        "return s";
    Resolver resolver = {0};
    rgl_binding unnamed[] = {{NULL, resolve, &resolver}};
    Run run = start(source, (rgl_options){.functions = unnamed, .function_count = 1});
    CHECK(returned(run.instance, rgl_run(run.instance), "1234!"));
    CHECK(resolver.offers == 2);
    finish(run);

    rgl_binding named[] = {{"TRIM", take_threes}, {"CLAIM", nothing}};
    run = start(source, (rgl_options){.functions = named, .function_count = COUNT(named)});
    CHECK(returned(run.instance, rgl_run(run.instance), "12!45"));
    finish(run);
}

int main(void) {
    rgl_options traced = with_fuel(INT64_MAX);
    traced.trace = "I";
    const rgl_options ways[] = {hosted, with_fuel(INT64_MAX), traced};
    for (size_t index = 0; index < COUNT(ways); index++) {
        calls_functions(ways[index]);
        raises_errors(ways[index]);
        runs_commands(ways[index]);
        answers_later(ways[index]);
        calls_back(ways[index]);
        serves_typed_code(ways[index]);
        runs_typed_commands(ways[index]);
    }
    offers_packages_only_if_granted();
    cannot_suspend_in_a_callback();
    may_take_a_name_that_it_declined();
    return 0;
}

/* What regulus.h has for the SAA interface's sake: packages, services and named queues. */
#include "check.h"
#include "regulus.h"

static bool is(rgl_string string, const char *text) {
    return string.bytes != NULL && strcmp(string.bytes, text) == 0;
}

/* The result, or the error's number. */
static bool gives(const char *source, const rgl_options *options, const char *expected) {
    rgl_image *image = rgl_admit("test", rgl_text(source), NULL, NULL);
    rgl_instance *instance = rgl_start(image, options, NULL, 0);
    bool matches = rgl_run(instance) == RGL_FINISHED
                       ? is(rgl_result(instance), expected)
                       : rgl_failure(instance)->number == strtol(expected, NULL, 10);
    rgl_instance_free(instance);
    rgl_image_free(image);
    return matches;
}

static void test_packages(void) {
    const char *load = "call RxFuncAdd 'Load', './libsample.so', 'sample_load'; call Load;"
                       "call Assign 'a', 'set'; address sample 'hello'; return a rc";
    rgl_options options = {
        .functions = &(rgl_binding){NULL, rgl_package_function},
        .function_count = 1,
        .environments = &(rgl_binding){NULL, rgl_package_command},
        .environment_count = 1,
        .packages = {NULL, rgl_package_request},
    };
    CHECK(gives(load, &options, "48"));
    options.grants = RGL_GRANT_NATIVE;
    CHECK(gives(load, &options, "set obeyed"));
    CHECK(gives("return Assign('a', 1)", &options, "set"));
    options.grants = RGL_GRANT_FILES;
    CHECK(gives("return Assign('a', 1)", &options, "43"));
    CHECK(gives("return RxFuncAdd('SysCls', 'regutil')", &options, "0"));
    CHECK(gives("return RxFuncAdd('a', 'b') RxFuncErrMsg()",
                &(rgl_options){.grants = RGL_GRANT_NATIVE},
                "40 RexxUtil is built in, and this host loads no other library"));
}

static rgl_reply pull(rgl_instance *instance, const rgl_request *request) {
    CHECK(rgl_call(instance, "label", NULL, 0) == RGL_BUSY);
    return rgl_answer(instance, rgl_text("line"));
}

static rgl_reply put_off(rgl_instance *instance, const rgl_request *request) {
    return RGL_LATER;
}

static void test_services(void) {
    const rgl_binding services[] = {{"PULL", pull}, {"SAY", put_off}};
    const rgl_options options = {.services = services, .service_count = 2};
    CHECK(gives("pull it; return it; label: return", &options, "LINE"));
    CHECK(gives("say 1", &options, "48"));
    CHECK(gives("return getenv('HOME')", &options, "48"));
}

static void test_move_without_memory(void) {
    const char *source = "call rxqueue 'Set', 'big'; do 1000; queue copies('x', 1000); end";
    rgl_image *image = rgl_admit("test", rgl_text(source), NULL, NULL);
    rgl_instance *full = rgl_start(image, NULL, NULL, 0);
    rgl_instance *small = rgl_start(image, &(rgl_options){.max_memory = 100000}, NULL, 0);
    rgl_instance *large = rgl_start(image, NULL, NULL, 0);
    CHECK(rgl_run(full) == RGL_FINISHED);
    CHECK(rgl_move_queues(full, small) == RGL_NO_MEMORY && rgl_queued(full) == 1000);
    CHECK(rgl_move_queues(full, large) == RGL_OK && rgl_queued(large) == 1000);
    CHECK(is(rgl_queue_name(large), "BIG") && is(rgl_queue_name(full), "SESSION"));
    CHECK(rgl_choose_queue(full, rgl_text("big"), false) == RGL_UNSET);
    rgl_instance_free(full);
    rgl_instance_free(small);
    rgl_instance_free(large);
    rgl_image_free(image);
}

int main(void) {
    test_packages();
    test_services();
    test_move_without_memory();
}

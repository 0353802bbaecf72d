/* RXFUNCADD and its kin. What is declined here is answered for the built-in RexxUtil. */
#include "saa/loader.h"
#include "saa/rxstring.h"

#include <stdio.h>

static rgl_reply answer_code(rgl_instance *instance, APIRET code) {
    char digits[sizeof "18446744073709551615"];
    (void)snprintf(digits, sizeof digits, "%lu", code);
    return rgl_answer(instance, rgl_text(digits));
}

static bool is_named(rgl_string string, const char *name) {
    return rxstring_compare_names(string, rgl_text(name)) == 0;
}

static bool is_c_string(rgl_string string) {
    return strlen(string.bytes) == string.length;
}

/* A call without them is left for the built-in function to refuse. */
static bool has_arguments(const rgl_request *request, size_t required, size_t most) {
    size_t given = 0;
    while (given < request->count && request->arguments[given].bytes != NULL) {
        given++;
    }
    return given >= required && request->count <= most;
}

/* "rexxutil" is the built-in one as far as that goes, and "regutil" is Regina's if it is there. */
static rgl_reply add(Thread *thread, rgl_instance *instance, const rgl_request *request) {
    rgl_string name = request->arguments[0];
    rgl_string library = request->arguments[1];
    rgl_string entry =
        request->count > 2 && request->arguments[2].bytes != NULL ? request->arguments[2] : name;
    bool is_rexxutil = is_named(library, "rexxutil");
    thread->has_loaded = false;
    if (is_rexxutil && rxstring_compare_names(name, entry) == 0 && rgl_is_built_in(name)) {
        return RGL_DECLINED;
    }
    APIRET code = is_c_string(library) ? RXFUNC_ENTNOTFND : RXFUNC_MODNOTFND;
    if (is_c_string(name) && is_c_string(library) && is_c_string(entry)) {
        thread->message[0] = '\0';
        code = RexxRegisterFunctionDll(name.bytes, library.bytes, entry.bytes);
    } else {
        (void)snprintf(thread->message, sizeof thread->message, "A name has a zero byte in it");
    }
    if (code == RXFUNC_MODNOTFND && (is_rexxutil || is_named(library, "regutil"))) {
        return RGL_DECLINED;
    }
    thread->has_loaded = true;
    return answer_code(instance, code);
}

rgl_reply rgl_package_request(rgl_instance *instance, const rgl_request *request) {
    Thread *thread = thread_current();
    if (thread == NULL) {
        return rgl_raise(instance, SAA_NO_MEMORY, NULL);
    }
    if (is_named(request->name, "RXFUNCADD")) {
        return has_arguments(request, 2, 3) ? add(thread, instance, request) : RGL_DECLINED;
    }
    if (is_named(request->name, "RXFUNCERRMSG")) {
        return thread->has_loaded && has_arguments(request, 0, 0)
                   ? rgl_answer(instance, rgl_text(thread->message))
                   : RGL_DECLINED;
    }
    Entry *entry = has_arguments(request, 1, 1)
                       ? registry_find(thread, ENTRY_FUNCTION, request->arguments[0])
                       : NULL;
    if (entry == NULL) {
        return RGL_DECLINED;
    }
    if (is_named(request->name, "RXFUNCDROP")) {
        registry_remove(thread, entry);
    }
    return answer_code(instance, RXFUNC_OK);
}

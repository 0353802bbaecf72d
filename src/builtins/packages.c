/* The RXFUNC family, as far as the built-in RexxUtil goes: it tells a program's preamble that its
 * functions are there. An embedder that loads packages is asked first, and declines the rest. */
#include "builtins/extras.h"
#include "host/grants.h"

/* RXFUNCADD and RXFUNCDROP answer in the codes of the SAA interface. */
enum {
    PACKAGE_OK = 0,
    PACKAGE_NOT_REGISTERED = 30,
    PACKAGE_NO_LIBRARY = 40,
    PACKAGE_NO_ENTRY = 50,
};

/* The function of RexxUtil that has this name in any case, or BUILTIN_COUNT. */
static Builtin find_utility(Runtime *runtime, Value name) {
    Value upper = string_upper(runtime, name);
    Builtin builtin = signatures_find_yielding(TEXT(runtime, upper));
    value_release(runtime, upper);
    bool is_utility =
        builtin != BUILTIN_COUNT && (strncmp(signatures[builtin].name, "SYS", 3) == 0 ||
                                     strncmp(signatures[builtin].name, "REG", 3) == 0);
    return is_utility ? builtin : BUILTIN_COUNT;
}

static int add(Runtime *runtime, Value name, Value library, Value entry) {
    Text library_name = TEXT(runtime, library);
    if (!text_is_word(library_name, "REXXUTIL") && !text_is_word(library_name, "REGUTIL")) {
        return PACKAGE_NO_LIBRARY;
    }
    Builtin builtin = find_utility(runtime, name);
    return builtin != BUILTIN_COUNT &&
                   (entry == VALUE_NONE || builtin == find_utility(runtime, entry))
               ? PACKAGE_OK
               : PACKAGE_NO_ENTRY;
}

Value builtin_rxfuncadd(Runtime *runtime, const Value *arguments, size_t count) {
    Instance *instance = instance_of(runtime);
    int result = add(runtime, arguments[0], arguments[1], arguments[2]);
    if (result == PACKAGE_NO_LIBRARY) {
        grants_require(runtime, GRANT_LIBRARIES);
    }
    bool is_settled = result == PACKAGE_OK && text_is_word(TEXT(runtime, arguments[1]), "REXXUTIL");
    Value answer = VALUE_NONE;
    if (!is_settled && instance->embedder == NULL && instance->options.load_package != NULL &&
        instance->options.load_package(instance, arguments, count, &answer)) {
        return answer;
    }
    instance->host->extras.load_result = result;
    return value_from_integer(result);
}

Value builtin_rxfuncerrmsg(Runtime *runtime, const Value *arguments, size_t count) {
    switch (instance_of(runtime)->host->extras.load_result) {
    case PACKAGE_NO_LIBRARY:
        return extras_string(runtime, "RexxUtil is built in, and this host loads no other library");
    case PACKAGE_NO_ENTRY:
        return extras_string(runtime, "The built-in RexxUtil has no function of that name");
    default:
        return VALUE_EMPTY;
    }
}

Value builtin_rxfuncquery(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(find_utility(runtime, arguments[0]) == BUILTIN_COUNT);
}

Value builtin_rxfuncdrop(Runtime *runtime, const Value *arguments, size_t count) {
    bool is_known = find_utility(runtime, arguments[0]) != BUILTIN_COUNT;
    return value_from_integer(is_known ? PACKAGE_OK : PACKAGE_NOT_REGISTERED);
}

Value builtin_sysloadfuncs(Runtime *runtime, const Value *arguments, size_t count) {
    return value_from_integer(PACKAGE_OK);
}

/* That of the RexxUtil whose interface this follows. */
Value builtin_sysutilversion(Runtime *runtime, const Value *arguments, size_t count) {
    return extras_string(runtime, "3.6");
}

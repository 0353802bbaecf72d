/* A package that is linked with no interpreter, and expects the process to have the interface. */
#include "../host.h"

RexxFunctionHandler sample_load;
RexxSubcomHandler sample_command;
RexxExitHandler sample_exit;

static void set(RXSTRING name, RXSTRING value) {
    RexxVariablePool(&(SHVBLOCK){NULL, name, value, .shvcode = RXSHV_SYSET});
}

static APIRET assign(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    if (count != 2) {
        return 1;
    }
    set(arguments[0], arguments[1]);
    return put(result, "set");
}

static APIRET apply(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    return RexxCallBack(arguments[0].strptr, (LONG)count - 1, arguments + 1, NULL, result);
}

APIRET sample_command(PRXSTRING command, PUSHORT flags, PRXSTRING result) {
    printf("%s\n", command->strptr);
    return put(result, "obeyed");
}

LONG sample_exit(LONG function, LONG subfunction, PEXIT parameters) {
    set(STRING("given"), STRING("by the package"));
    return RXEXIT_HANDLED;
}

APIRET sample_load(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    RexxRegisterFunctionExe("Assign", assign);
    RexxRegisterFunctionExe("Apply", apply);
    RexxRegisterSubcomExe("Sample", sample_command, NULL);
    return put(result, "loaded");
}

/* Which functions are requests, and their counting bodies. Every call counts, even if a buffer can
 * serve it. A call that ends in an error is answered by conditions_recover(). */
#include "builtins/requests.h"

#include "builtins/argument.h"
#include "builtins/tariffs.h"
#include "vm/instance.h"

#define REQUESTING_BUILTINS(X) \
    X(BEEP)                    \
    X(CD)                      \
    X(CHARIN)                  \
    X(CHAROUT)                 \
    X(CHARS)                   \
    X(CHDIR)                   \
    X(DATE)                    \
    X(DIRECTORY)               \
    X(EXISTS)                  \
    X(GETENV)                  \
    X(GETPID)                  \
    X(GETTID)                  \
    X(LINEIN)                  \
    X(LINEOUT)                 \
    X(LINES)                   \
    X(LINESIZE)                \
    X(LOADMODULE)              \
    X(POPEN)                   \
    X(PUTENV)                  \
    X(QUALIFY)                 \
    X(REGSTEMREAD)             \
    X(REGSTEMWRITE)            \
    X(RXFUNCADD)               \
    X(SLEEP)                   \
    X(STATE)                   \
    X(STREAM)                  \
    X(SYSCLS)                  \
    X(SYSCOPYOBJECT)           \
    X(SYSCREATESHADOW)         \
    X(SYSCURPOS)               \
    X(SYSCURSTATE)             \
    X(SYSDRIVEINFO)            \
    X(SYSFILEDELETE)           \
    X(SYSFILESEARCH)           \
    X(SYSFILETREE)             \
    X(SYSGETFILEDATETIME)      \
    X(SYSGETKEY)               \
    X(SYSHOMEDIRECTORY)        \
    X(SYSLINVER)               \
    X(SYSMKDIR)                \
    X(SYSMOVEOBJECT)           \
    X(SYSOS2VER)               \
    X(SYSQUERYPROCESS)         \
    X(SYSRMDIR)                \
    X(SYSSEARCHPATH)           \
    X(SYSSETFILEDATETIME)      \
    X(SYSSLEEP)                \
    X(SYSTEMPFILENAME)         \
    X(SYSTEXTSCREENSIZE)       \
    X(SYSVERSION)              \
    X(SYSWINVER)               \
    X(TIME)                    \
    X(UNAME)                   \
    X(USERID)

#define REQUESTING_PRIMITIVES(X) \
    X(rxfnsb, _execio)           \
    X(rxfnsb, charin)            \
    X(rxfnsb, charout)           \
    X(rxfnsb, date)              \
    X(rxfnsb, erasefile)         \
    X(rxfnsb, getenv)            \
    X(rxfnsb, linein)            \
    X(rxfnsb, lineout)           \
    X(rxfnsb, lines)             \
    X(rxfnsb, loadmodule)        \
    X(rxfnsb, loadtext)          \
    X(rxfnsb, readlines)         \
    X(rxfnsb, time)              \
    X(vm, copy_file)             \
    X(vm, current_folder)        \
    X(vm, enter_folder)          \
    X(vm, examine_file)          \
    X(vm, find_program)          \
    X(vm, has_variable)          \
    X(vm, is_link)               \
    X(vm, list_folder)           \
    X(vm, make_folder)           \
    X(vm, move_file)             \
    X(vm, process_exists)        \
    X(vm, process_id)            \
    X(vm, read_file)             \
    X(vm, remove_file)           \
    X(vm, remove_folder)         \
    X(vm, run)                   \
    X(vm, set_variable)          \
    X(vm, signal_process)        \
    X(vm, sleep)                 \
    X(vm, timestamp)             \
    X(vm, touch_file)            \
    X(vm, uname)                 \
    X(vm, unset_variable)        \
    X(vm, variables)             \
    X(vm, write_file)

static Value ask_builtin(Runtime *runtime, const Value *arguments, size_t count,
                         BuiltinBody *body) {
    host_count_request(instance_of(runtime)->host);
    Value result = body(runtime, arguments, count);
    host_count_response(instance_of(runtime)->host);
    return result;
}

static Value ask_primitive(Runtime *runtime, const Value *arguments, PrimitiveBody *body) {
    host_count_request(instance_of(runtime)->host);
    Value result = body(runtime, arguments);
    host_count_response(instance_of(runtime)->host);
    return result;
}

#define X(name)                                                                           \
    static Value counted_##name(Runtime *runtime, const Value *arguments, size_t count) { \
        return ask_builtin(runtime, arguments, count, tariffs_builtin(BUILTIN_##name));   \
    }
REQUESTING_BUILTINS(X)
#undef X

#define X(space, name)                                                                           \
    static Value counted_##space##_##name(Runtime *runtime, const Value *arguments) {            \
        return ask_primitive(runtime, arguments, tariffs_primitive(PRIMITIVE_##space##_##name)); \
    }
REQUESTING_PRIMITIVES(X)
#undef X

/* Without a pool, VALUE is about the program's own variables. */
static Value counted_value(Runtime *runtime, const Value *arguments, size_t count) {
    BuiltinBody *body = tariffs_builtin(BUILTIN_VALUE);
    return argument_given(arguments, 2) ? ask_builtin(runtime, arguments, count, body)
                                        : body(runtime, arguments, count);
}

BuiltinBody *requests_builtin(Builtin builtin) {
    switch (builtin) {
#define X(name)          \
    case BUILTIN_##name: \
        return counted_##name;
        REQUESTING_BUILTINS(X)
#undef X
    case BUILTIN_VALUE:
        return counted_value;
    default:
        return tariffs_builtin(builtin);
    }
}

PrimitiveBody *requests_primitive(Primitive primitive) {
    switch (primitive) {
#define X(space, name)               \
    case PRIMITIVE_##space##_##name: \
        return counted_##space##_##name;
        REQUESTING_PRIMITIVES(X)
#undef X
    default:
        return tariffs_primitive(primitive);
    }
}

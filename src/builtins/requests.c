/* Which functions are requests, and their counting bodies. Every call counts, even if a buffer can
 * serve it. A call that ends in an error is answered by conditions_recover(). */
#include "builtins/requests.h"

#include "builtins/argument.h"
#include "builtins/typed/primitive.h"
#include "vm/instance.h"

#define REQUESTING_BUILTINS(X) \
    X(beep)                    \
    X(chdir)                   \
    X(charin)                  \
    X(charout)                 \
    X(chars)                   \
    X(date)                    \
    X(directory)               \
    X(exists)                  \
    X(getenv)                  \
    X(getpid)                  \
    X(gettid)                  \
    X(linein)                  \
    X(lineout)                 \
    X(lines)                   \
    X(linesize)                \
    X(loadmodule)              \
    X(popen)                   \
    X(putenv)                  \
    X(qualify)                 \
    X(regstemread)             \
    X(regstemwrite)            \
    X(rxfuncadd)               \
    X(sleep)                   \
    X(state)                   \
    X(stream)                  \
    X(syscls)                  \
    X(syscopyobject)           \
    X(syscreateshadow)         \
    X(syscurpos)               \
    X(syscurstate)             \
    X(sysdriveinfo)            \
    X(sysfiledelete)           \
    X(sysfilesearch)           \
    X(sysfiletree)             \
    X(sysgetfiledatetime)      \
    X(sysgetkey)               \
    X(syshomedirectory)        \
    X(sysmkdir)                \
    X(sysmoveobject)           \
    X(sysqueryprocess)         \
    X(sysrmdir)                \
    X(syssearchpath)           \
    X(syssetfiledatetime)      \
    X(syssleep)                \
    X(systempfilename)         \
    X(systextscreensize)       \
    X(sysversion)              \
    X(time)                    \
    X(uname)                   \
    X(userid)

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
        return ask_builtin(runtime, arguments, count, builtin_##name);                    \
    }
REQUESTING_BUILTINS(X)
#undef X

#define X(space, name)                                                                \
    static Value counted_##space##_##name(Runtime *runtime, const Value *arguments) { \
        return ask_primitive(runtime, arguments, primitive_##space##_##name);         \
    }
REQUESTING_PRIMITIVES(X)
#undef X

/* Without a pool, VALUE is about the program's own variables. */
static Value counted_value(Runtime *runtime, const Value *arguments, size_t count) {
    return argument_given(arguments, 2) ? ask_builtin(runtime, arguments, count, builtin_value)
                                        : builtin_value(runtime, arguments, count);
}

BuiltinBody *requests_builtin(BuiltinBody *body) {
    BuiltinBody *counted = body == builtin_value ? counted_value : body;
#define X(name) counted = body == builtin_##name ? counted_##name : counted;
    REQUESTING_BUILTINS(X)
#undef X
    return counted;
}

PrimitiveBody *requests_primitive(PrimitiveBody *body) {
    PrimitiveBody *counted = body;
#define X(space, name) \
    counted = body == primitive_##space##_##name ? counted_##space##_##name : counted;
    REQUESTING_PRIMITIVES(X)
#undef X
    return counted;
}

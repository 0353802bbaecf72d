/* Embedding Regulus. This header is the guide: read it from top to bottom.
 *
 * A host admits a program once, which gives an image, and starts any number of instances from it:
 *
 *     rgl_image *image = rgl_admit("greet", rgl_text("parse arg name; return 'Hello,' name"),
 *                                  NULL, NULL);
 *     rgl_instance *instance = rgl_start(image, NULL, (rgl_string[]){rgl_text("world")}, 1);
 *     if (rgl_run(instance) == RGL_FINISHED) {
 *         puts(rgl_result(instance).bytes);
 *     }
 *     rgl_instance_free(instance);
 *     rgl_image_free(image);
 *
 * Threads. An image is read-only, so any threads may share it. An instance belongs to one thread at
 * a time, and may move between threads; only rgl_interrupt() and rgl_suspend() may be called while
 * another thread is using it. The library needs no initialising, and keeps nothing outside
 * images and instances but its native module and the function packages that you let it load.
 *
 * Ownership. What you pass in is borrowed until the function returns, unless its description says
 * that it must last. What you are given is borrowed too, for as long as its description says; only
 * images, instances, saved or frozen bytes, and errors that come through an `rgl_error **` are
 * yours to free.
 *
 * The library never exits and never prints. An instance can reach nothing outside itself but what
 * its options give it. */
#ifndef REGULUS_H
#define REGULUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define RGL_API __attribute__((visibility("default")))
#else
#define RGL_API
#endif

typedef struct rgl_image rgl_image;
typedef struct rgl_instance rgl_instance;

/* The release, such as "0.1.0". The string is static. */
RGL_API const char *rgl_version(void);

/* ---- Strings and errors ---------------------------------------------------------------------- */

/* Every Rexx value is a string of any bytes. Null `bytes` mean that there is no value, which is not
 * the same as the empty string: an omitted argument, an unset variable, a routine that returned
 * nothing. The strings that the library gives you are followed by a zero byte, unless it says
 * otherwise. Those that you give it need not be. */
typedef struct {
    const char *bytes;
    size_t length;
} rgl_string;

/* The string of a C string, which it borrows; or for a null pointer, no value. */
static inline rgl_string rgl_text(const char *text) {
    rgl_string string = {text, text != NULL ? strlen(text) : 0};
    return string;
}

typedef struct {
    int number;          /* Rexx's: the 41 of error 41.1. */
    int subnumber;       /* The 1, or zero. It is 900 for a message from rgl_raise(). */
    size_t line;         /* From 1, or zero if the error has no place. */
    const char *message; /* One line, with no line end. */
    const char *report;  /* All that the command would print: source line, caret and calls. */
} rgl_error;

/* For the errors that rgl_admit(), rgl_admit_file(), rgl_freeze() and rgl_thaw() hand over. */
RGL_API void rgl_error_free(rgl_error *error);

/* ---- Admitting a program --------------------------------------------------------------------- */

/* Nothing is granted unless it is named. docs/sandbox.md says what each grant covers, and what a
 * program sees without it. */
enum {
    RGL_GRANT_FILES = 1 << 0,       /* Streams and folders, external routines, Level B's imports. */
    RGL_GRANT_COMMANDS = 1 << 1,    /* Starting programs, and so in effect everything. */
    RGL_GRANT_ENVIRONMENT = 1 << 2, /* Environment variables, and the names of user and machine. */
    RGL_GRANT_CLOCK = 1 << 3,       /* The date, the time, sleeping, and unseeded RANDOM. */
    RGL_GRANT_NATIVE = 1 << 4,      /* Loading function packages: see `packages` below. */
    RGL_GRANT_ALL = (1 << 5) - 1,
};

/* Every engine gives the same results and counts the same fuel. */
typedef enum {
    /* The faster interpreter. If the native module is installed, an image that has done some work
     * gets threads of its own, which find what is hot and compile it. They end when it is idle. */
    RGL_ENGINE_THREADED,
    RGL_ENGINE_SWITCH, /* The plainer interpreter, alone. */
    RGL_ENGINE_NATIVE, /* Compiles early, while the run waits. Admission fails with no module. */
    RGL_ENGINE_THREADED_ONLY, /* Never starts a thread or makes machine code. */
} rgl_engine;

/* All zeros, or a null pointer in its place, gives the defaults. */
typedef struct {
    bool is_metered; /* Its instances count fuel, and can be suspended at any time and frozen. */
    rgl_engine engine;
    unsigned grants;   /* With RGL_GRANT_FILES, Level B's imports are looked for beside `name`. */
    size_t max_memory; /* In bytes, for compiling and for the image. Zero means 1 GiB. */

    /* Level B checks calls as it compiles, so it must be told the names of the host's functions:
     * null, or an array that a null ends. They take and return strings. */
    const char *const *functions;
} rgl_admission;

/* Compiles or reads a program, and verifies it. `contents` are Classic Rexx, Level B, a saved
 * module or, if `name` ends in ".rga", assembly. `name` is what errors and PARSE SOURCE call the
 * program.
 *
 * The image is yours to free. On failure it is null, and unless `error` is null you are handed the
 * reason there. */
RGL_API rgl_image *rgl_admit(const char *name, rgl_string contents, const rgl_admission *admission,
                             rgl_error **error);

/* The same for a file. Reading this one file needs no grant. */
RGL_API rgl_image *rgl_admit_file(const char *path, const rgl_admission *admission,
                                  rgl_error **error);

/* The image's program as a saved module, which is admitted without compiling. The bytes have no
 * zero after them, and are yours to give to rgl_bytes_free(). No value if there is not enough
 * memory. */
RGL_API rgl_string rgl_save(const rgl_image *image);
RGL_API void rgl_bytes_free(rgl_string bytes);

/* Free its instances first. Every function that frees accepts null. */
RGL_API void rgl_image_free(rgl_image *image);

/* ---- Functions and commands of the host ------------------------------------------------------ */

/* What a program asks of its host. All of it is borrowed until the request has been answered. The
 * strings are the request's own copies, so a callback that takes it may write over their bytes. */
typedef struct {
    rgl_string name; /* Of the function or environment. A symbol arrives in upper case. */
    const rgl_string *arguments; /* A command has one, which is its text. */
    size_t count;
    bool wants_result; /* It is a function call, and not a CALL instruction or a command. */
    void *data;        /* As it was registered. */
} rgl_request;

typedef enum {
    RGL_ANSWERED, /* By one of the three functions below, or else with no result, or an RC of 0. */
    RGL_LATER,    /* Suspend the instance: rgl_run() returns RGL_WAITING. */
    RGL_DECLINED, /* The name is not the host's after all, so go on looking. */
} rgl_reply;

/* A callback may use its instance's variables and queue, call its procedures with rgl_call(), and
 * run other instances. It must return: it may not free the instance, longjmp or throw.
 *
 *     static rgl_reply greet(rgl_instance *instance, const rgl_request *request) {
 *         if (request->count != 0) {
 *             return rgl_raise(instance, 40, "GREET takes no arguments");
 *         }
 *         return rgl_answer(instance, rgl_text("Hello"));
 *     }
 *
 * To answer later, return RGL_LATER, and when the answer is known give it with the same functions
 * and run the instance again. If it is run again with no answer, as one that has just been thawed
 * is, the callback is asked again. */
typedef rgl_reply (*rgl_callback)(rgl_instance *instance, const rgl_request *request);

/* These three copy what they are given, and return RGL_ANSWERED. With no request open, they do
 * nothing. The first gives a function's result, or the RC of a command that succeeded. */
RGL_API rgl_reply rgl_answer(rgl_instance *instance, rgl_string result);

typedef enum {
    RGL_COMMAND_SUCCEEDED,
    RGL_COMMAND_ERROR,   /* Raises the ERROR condition. */
    RGL_COMMAND_FAILURE, /* Raises FAILURE, or ERROR if only that is trapped. */
} rgl_outcome;

RGL_API rgl_reply rgl_answer_command(rgl_instance *instance, rgl_string rc, rgl_outcome outcome);

/* Raises an error that SIGNAL ON SYNTAX can trap. Rexx has 40 for an incorrect call, and 48 for a
 * failure of the host; a number that it does not have becomes 48. `message` may be null. */
RGL_API rgl_reply rgl_raise(rgl_instance *instance, int number, const char *message);

/* The request that the instance is waiting on or a callback is serving, or null. */
RGL_API const rgl_request *rgl_open_request(const rgl_instance *instance);

/* Names match in any letter case, and the first binding that does not decline is used. A null name
 * matches every name, so a last such binding lets a host resolve names for itself. If that declines
 * a built-in function's, it is not offered again until the host has answered or run the instance.
 */
typedef struct {
    const char *name;
    rgl_callback callback;
    void *data;
} rgl_binding;

/* ---- Starting an instance -------------------------------------------------------------------- */

/* Takes the next bytes of a standard stream, which have no zero byte after them. A line may come in
 * pieces, but nothing is held back when the instance stops or calls the host. Returning false makes
 * the write fail. It may not use the instance. */
typedef bool (*rgl_writer)(void *data, rgl_string bytes);

/* Fills `buffer` with at most `room` bytes and returns how many, zero at the end of the input, or
 * RGL_NO_INPUT_YET to make rgl_run() return RGL_WAITING. It may not use the instance. */
typedef ptrdiff_t (*rgl_reader)(void *data, char *buffer, size_t room);

enum {
    RGL_NO_INPUT_YET = -1,
};

/* All zeros, or a null pointer in its place, gives an instance that can only compute. The structure
 * is copied, but the arrays and strings that it points to must last as long as the instance. */
typedef struct {
    void *data; /* For rgl_data(), and for the three stream callbacks. */
    unsigned grants;

    int64_t fuel;      /* To start with; the image must be metered. Zero means no limit. */
    size_t max_memory; /* In bytes; more is error 5. Zero means 1 GiB. */
    size_t max_depth;  /* Of calls; more is error 11. Zero leaves that to the memory limit. */

    /* A call looks for a label, a built-in function, one of these, and then an external routine.
     * The built-in functions that give way to an external routine give way to these too. */
    const rgl_binding *functions;
    size_t function_count;
    /* This is offered a call that nothing else takes. Its name is not used. */
    rgl_binding last_resort;
    /* A Classic command looks here before SYSTEM and the other environments that are built in.
     * Level B looks here after them, and then rgl_call() is RGL_BUSY. Redirections are ignored. */
    const rgl_binding *environments;
    size_t environment_count;
    /* With RGL_GRANT_NATIVE, calls of RXFUNCADD, RXFUNCDROP, RXFUNCQUERY and RXFUNCERRMSG are
     * offered to this first. Its name is not used. */
    rgl_binding packages;
    /* These stand in for what the instance would do itself, unless they decline:
     *
     *     SAY (line)    PULL, when the queue is empty    PAUSE, of interactive trace
     *     TRACE (text), for traces and error reports     GETENV (name)    SETENV (name, value)
     *     GETCWD    SETCWD (folder)
     *
     * None can answer later or use rgl_call(), and only the first three may use the instance for
     * more than answering. A missing value asks SETENV to remove the variable. */
    const rgl_binding *services;
    size_t service_count;

    /* Callbacks take the place of descriptors, and either writer that of both. A stream that has
     * neither is empty, or goes nowhere. A host that gives pipes should ignore SIGPIPE. */
    rgl_reader input;
    rgl_writer output;
    rgl_writer error;       /* Traces, and the reports of errors. */
    const int *descriptors; /* Null, or three: input, output and error. They are never closed. */
    bool never_waits; /* Return RGL_WAITING instead of blocking on a stream, command or sleep. */

    const char *environment; /* That commands go to at first. Null means SYSTEM. */
    const char *call_type;   /* The second word of PARSE SOURCE. Null means COMMAND. */
    const char *trace;       /* A Classic program's first TRACE setting, or null. */
} rgl_options;

/* The instance is yours to free, and is ready to run its main program with these arguments. Null if
 * there is not enough memory, or if an option cannot be honoured: fuel for a plain image, a `trace`
 * that is not a setting, or an `environment` of over 250 bytes. */
RGL_API rgl_instance *rgl_start(const rgl_image *image, const rgl_options *options,
                                const rgl_string *arguments, size_t count);

/* Closes its files and frees all that it has, in any state but from inside its own callback. False
 * if output was lost that the program had not been told about. */
RGL_API bool rgl_instance_free(rgl_instance *instance);

RGL_API void *rgl_data(const rgl_instance *instance);

/* ---- Running --------------------------------------------------------------------------------- */

typedef enum {
    RGL_FINISHED,    /* See rgl_result(). */
    RGL_FAILED,      /* See rgl_failure(). If code ran, the error stream has had the report. */
    RGL_WAITING,     /* For an answer or for input. Run it again when that may be there. */
    RGL_OUT_OF_FUEL, /* Refuel it and run it again, or give it up. */
    RGL_SUSPENDED,   /* As rgl_suspend() asked. Run it again when you like. */
    RGL_BUSY,        /* What you asked for cannot be done in its present state, and was not. */
} rgl_state;

/* Runs the main program, or goes on with whatever was suspended. Once that has ended, it only says
 * again how. RGL_BUSY from inside a callback. */
RGL_API rgl_state rgl_run(rgl_instance *instance);

/* Calls a label of a Classic program as CALL would, or a procedure that a Level B program exposes.
 * It is error 43 if there is none. An error that is not trapped, or EXIT, ends only this call.
 *
 * Call it before the main program has begun, which then never does, or after that or another call
 * has ended. Variables last from one call to the next, so the main program can set them up. If the
 * call is suspended, go on with rgl_run(); until it has ended, another is RGL_BUSY.
 *
 * From inside a callback, the call is made by the routine that asked, and has ended by the time it
 * returns. Nothing can be suspended meanwhile: to wait is error 48, and to run out of fuel error 5.
 * Callbacks may be nested 1000 deep in this way, if the C stack allows; more is error 11. */
RGL_API rgl_state rgl_call(rgl_instance *instance, const char *name, const rgl_string *arguments,
                           size_t count);

/* How the latest run or call ended: what it returned, or its error, or else no value and null. Both
 * are borrowed until the instance is next run or called, or the callback returns. */
RGL_API rgl_string rgl_result(rgl_instance *instance);
RGL_API const rgl_error *rgl_failure(const rgl_instance *instance);

/* Raises HALT as SIGINT does for the command. The program can trap it, and otherwise it is error 4.
 * Safe from any thread and in a signal handler. */
RGL_API void rgl_interrupt(rgl_instance *instance);

/* Makes a metered instance return RGL_SUSPENDED at its next safepoint, which only a callback can
 * put off. False if it is not metered. Safe from any thread and in a signal handler. */
RGL_API bool rgl_suspend(rgl_instance *instance);

/* ---- Fuel ------------------------------------------------------------------------------------ */

/* Fuel measures work, and the same run always takes the same amount. docs/fuel.md has the units. A
 * plain image has none, and for its instances these give zeros.
 *
 *     while (rgl_run(instance) == RGL_OUT_OF_FUEL) {
 *         do_something_else();
 *         rgl_refuel(instance, 10000);
 *     }
 */

/* Adds to what is left, or with a negative amount takes away as much as there is. */
RGL_API void rgl_refuel(rgl_instance *instance, int64_t amount);

/* This can be a little below zero, because work stops only at safepoints. */
RGL_API int64_t rgl_fuel(const rgl_instance *instance);

typedef struct {
    uint64_t fixed_units; /* The fuel that has been used is the sum of these three. */
    uint64_t sized_units;
    uint64_t maintenance_units;
    uint64_t blocks;
    uint64_t instructions_begun;
    uint64_t instructions_retired;
    uint64_t host_requests;
    uint64_t host_responses;
} rgl_counters;

RGL_API rgl_counters rgl_count(const rgl_instance *instance);

/* The bytes that count against `max_memory` now. */
RGL_API size_t rgl_memory(const rgl_instance *instance);

/* ---- Variables and the queue ----------------------------------------------------------------- */

/* These see the variables of the Classic routine that is running or is suspended, or that failed;
 * at other times the main program's. Level B's variables have no names at run time. The strings
 * that they give are borrowed until the next of these is called, or the instance is run. */

typedef enum {
    RGL_OK,
    RGL_UNSET,     /* The variable has no value, or the queue no line. */
    RGL_BAD_NAME,  /* It is not a variable's symbol. */
    RGL_NO_MEMORY, /* It would pass `max_memory`. */
    RGL_NO_SCOPE,  /* No Classic routine is there to have variables. */
} rgl_status;

typedef enum {
    RGL_DIRECT,   /* The tail is any bytes, and is taken as it is: `line.i` is LINE.i. */
    RGL_SYMBOLIC, /* As in a program: `line.i` is LINE.3 while I is 3. */
} rgl_naming;

/* Up to its first period, a name may be in any letter case. For RGL_UNSET, `value` is the name that
 * a program would get. */
RGL_API rgl_status rgl_get(rgl_instance *instance, rgl_string name, rgl_naming naming,
                           rgl_string *value);

/* To set a stem is to set all its elements. No value drops the variable, as rgl_drop() does. */
RGL_API rgl_status rgl_set(rgl_instance *instance, rgl_string name, rgl_naming naming,
                           rgl_string value);
RGL_API rgl_status rgl_drop(rgl_instance *instance, rgl_string name, rgl_naming naming);

/* Shows `visit` each variable that has a value, by its direct name, until it returns false. A stem
 * is shown if it was set as a whole. `visit` may not use the instance, nor keep the strings. */
typedef bool (*rgl_visitor)(void *data, rgl_string name, rgl_string value);
RGL_API rgl_status rgl_list(rgl_instance *instance, rgl_visitor visit, void *data);

/* The instance's current queue, as PUSH, QUEUE, PULL and QUEUED see it. Pulling never reads input.
 */
RGL_API rgl_status rgl_push(rgl_instance *instance, rgl_string line);
RGL_API rgl_status rgl_queue(rgl_instance *instance, rgl_string line);
RGL_API rgl_status rgl_pull(rgl_instance *instance, rgl_string *line);
RGL_API size_t rgl_queued(const rgl_instance *instance);

/* A program has named queues, as RXQUEUE shows, and starts with the one named SESSION. To choose
 * one that is not there is RGL_UNSET, unless this `creates` it. Deleting the current one goes back
 * to SESSION, for which itself it is RGL_BAD_NAME. */
RGL_API rgl_string rgl_queue_name(rgl_instance *instance);
RGL_API rgl_status rgl_choose_queue(rgl_instance *instance, rgl_string name, bool creates);
RGL_API rgl_status rgl_delete_queue(rgl_instance *instance);

/* Replaces the queues of `to` with those of `from`, which is left with none. It takes time in
 * proportion to what they hold. If it fails, `from` still has them. */
RGL_API rgl_status rgl_move_queues(rgl_instance *from, rgl_instance *to);

/* About the running program or external routine: its arguments from zero, and its PARSE SOURCE.
 * Without memory to copy a string, these and rgl_queue_name() give no value and set errno to
 * ENOMEM. */
RGL_API size_t rgl_argument_count(const rgl_instance *instance);
RGL_API rgl_string rgl_argument(rgl_instance *instance, size_t index);
RGL_API rgl_string rgl_source(rgl_instance *instance);

RGL_API unsigned rgl_grants(const rgl_instance *instance);

/* ---- Function packages ----------------------------------------------------------------------- */

/* With these callbacks and RGL_GRANT_NATIVE, RXFUNCADD loads packages that were written for the SAA
 * interface. Give the first as `packages`, and the others as bindings with null names among
 * `functions` and `environments`. What a package registers belongs to the thread that loaded it.
 * docs/saa.md has the rest. */
RGL_API rgl_reply rgl_package_request(rgl_instance *instance, const rgl_request *request);
RGL_API rgl_reply rgl_package_function(rgl_instance *instance, const rgl_request *request);
RGL_API rgl_reply rgl_package_command(rgl_instance *instance, const rgl_request *request);

/* Whether Classic Rexx has a built-in function of this name, in any letter case. */
RGL_API bool rgl_is_built_in(rgl_string name);

/* Looks for a program's file as the command does. False if there is none whose path fits. */
RGL_API bool rgl_find_program(const char *name, char *path, size_t size);

/* ---- Freezing -------------------------------------------------------------------------------- */

/* Writes a metered instance that is suspended, out of fuel or waiting to bytes, which are yours to
 * give to rgl_bytes_free(). They hold the program too. The instance is unchanged, and can go on.
 * If something cannot be frozen there is no value, and `error` is as for rgl_admit(). */
RGL_API rgl_string rgl_freeze(rgl_instance *instance, rgl_error **error);

/* Verifies frozen bytes, from any process and any engine, and makes an instance that goes on
 * where that one stopped. Grants, quotas, fuel, callbacks and streams are not frozen, and come from
 * `options`. The program is admitted for this instance alone, metered, with the engine and the
 * memory of `admission`. On failure it is null, and `error` is as for rgl_admit(). */
RGL_API rgl_instance *rgl_thaw(rgl_string frozen, const rgl_admission *admission,
                               const rgl_options *options, rgl_error **error);

#ifdef __cplusplus
}
#endif

#endif

/* A package calls back through libregina.so.3, or through whatever the process exports. Either way
 * it must reach this copy of the interface, even in a program that links it statically and exports
 * nothing, and whether or not Regina is installed.
 *
 * So before the first package is loaded, a relay is: a tiny library with that soname and those
 * symbols, each of which jumps through a table. It is carried inside this one, so there is no file
 * to find. The system's loader then takes it for the library that the package needs. */
#pragma once

#include "saa/saa.h"

// clang-format off
#define BRIDGE_FUNCTIONS(X) \
    X(PVOID, RexxAllocateMemory, (ULONG size), (size)) \
    X(APIRET, RexxFreeMemory, (PVOID block), (block)) \
    X(APIRET, RexxStart, (LONG count, PRXSTRING arguments, PCSZ name, PRXSTRING instore, \
       PCSZ environment, LONG call_type, PRXSYSEXIT exits, PSHORT code, PRXSTRING result), \
      (count, arguments, name, instore, environment, call_type, exits, code, result)) \
    X(APIRET, RexxCallBack, (PCSZ label, LONG count, PRXSTRING arguments, PSHORT code, \
       PRXSTRING result), \
      (label, count, arguments, code, result)) \
    X(APIRET, ReginaVersion, (PRXSTRING text), (text)) \
    X(APIRET, ReginaCleanup, (void), ()) \
    X(APIRET, RexxRegisterFunctionExe, (PCSZ name, RexxFunctionHandler *handler), \
      (name, handler)) \
    X(APIRET, RexxRegisterFunctionDll, (PCSZ name, PCSZ library, PCSZ entry), \
      (name, library, entry)) \
    X(APIRET, RexxDeregisterFunction, (PCSZ name), (name)) \
    X(APIRET, RexxQueryFunction, (PCSZ name), (name)) \
    X(APIRET, RexxRegisterSubcomExe, (PCSZ name, RexxSubcomHandler *handler, PUCHAR user_area), \
      (name, handler, user_area)) \
    X(APIRET, RexxRegisterSubcomDll, (PCSZ name, PCSZ library, PCSZ entry, PUCHAR user_area, \
       ULONG drop), \
      (name, library, entry, user_area, drop)) \
    X(APIRET, RexxDeregisterSubcom, (PCSZ name, PCSZ library), (name, library)) \
    X(APIRET, RexxQuerySubcom, (PCSZ name, PCSZ library, PUSHORT flag, PUCHAR user_area), \
      (name, library, flag, user_area)) \
    X(APIRET, RexxRegisterExitExe, (PCSZ name, RexxExitHandler *handler, PUCHAR user_area), \
      (name, handler, user_area)) \
    X(APIRET, RexxRegisterExitDll, (PCSZ name, PCSZ library, PCSZ entry, PUCHAR user_area, \
       ULONG drop), \
      (name, library, entry, user_area, drop)) \
    X(APIRET, RexxDeregisterExit, (PCSZ name, PCSZ library), (name, library)) \
    X(APIRET, RexxQueryExit, (PCSZ name, PCSZ library, PUSHORT flag, PUCHAR user_area), \
      (name, library, flag, user_area)) \
    X(APIRET, RexxVariablePool, (PSHVBLOCK requests), (requests)) \
    X(APIRET, RexxSetHalt, (LONG process, LONG thread), (process, thread)) \
    X(ULONG, RexxCreateQueue, (PSZ name, ULONG size, PSZ wanted, ULONG *was_taken), \
      (name, size, wanted, was_taken)) \
    X(ULONG, RexxDeleteQueue, (PSZ name), (name)) \
    X(ULONG, RexxQueryQueue, (PSZ name, ULONG *count), (name, count)) \
    X(ULONG, RexxAddQueue, (PSZ name, PRXSTRING line, ULONG order), (name, line, order)) \
    X(ULONG, RexxPullQueue, (PSZ name, PRXSTRING line, PDATETIME time, ULONG wait), \
      (name, line, time, wait)) \
    X(APIRET, RexxAddMacro, (PSZ name, PSZ file, ULONG position), (name, file, position)) \
    X(APIRET, RexxDropMacro, (PSZ name), (name)) \
    X(APIRET, RexxQueryMacro, (PSZ name, PUSHORT position), (name, position)) \
    X(APIRET, RexxReorderMacro, (PSZ name, ULONG position), (name, position)) \
    X(APIRET, RexxClearMacroSpace, (void), ()) \
    X(APIRET, RexxSaveMacroSpace, (ULONG count, PSZ *names, PSZ file), (count, names, file)) \
    X(APIRET, RexxLoadMacroSpace, (ULONG count, PSZ *names, PSZ file), (count, names, file))
// clang-format on

typedef struct {
#define X(Result, name, parameters, arguments) Result(*name) parameters;
    BRIDGE_FUNCTIONS(X)
#undef X
} Bridge;

/* Makes packages that are loaded from now on call this interface. Returns null, or why it cannot.
 */
const char *bridge_open(void);

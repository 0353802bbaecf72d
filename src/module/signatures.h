/* The built-in functions' names and argument counts. Modules refer to them by name. */
#pragma once

#include "module/tariff.h"
#include "value/value.h"

/* builtins/builtins.h has the bodies, and the rules for calling them. */
typedef Value BuiltinBody(Runtime *runtime, const Value *arguments, size_t count);

/* What a function does besides computing a result from its arguments. */
typedef enum {
    EFFECT_NONE,
    EFFECT_HOST,      /* May wait, or leave a condition for the end of the clause. */
    EFFECT_CLOCK,     /* Reads the time, which stands still during a clause. */
    EFFECT_VARIABLES, /* Reads or sets variables by name. */
    EFFECT_TRACE,     /* May change which image must run. */
} Effect;

enum {
    BUILTIN_ANY = UINT8_MAX, /* No most. */
    BUILTIN_PADDED = 5,      /* No function has a higher most, short of BUILTIN_ANY. */
};

/* X(name, body, arguments required, most arguments, effect, tariff), in the order of strcmp. */
#define FIRM_BUILTINS(X)                                 \
    X(ABBREV, abbrev, 2, 3, NONE, OWN)                   \
    X(ABS, abs, 1, 1, NONE, OWN)                         \
    X(ADDRESS, address, 0, 1, NONE, FIXED)               \
    X(ARG, arg, 0, 2, NONE, FIXED)                       \
    X(B2X, b2x, 1, 1, NONE, SCAN)                        \
    X(BEEP, beep, 1, 2, HOST, HOST)                      \
    X(BITAND, bitand, 1, 3, NONE, SCAN)                  \
    X(BITOR, bitor, 1, 3, NONE, SCAN)                    \
    X(BITXOR, bitxor, 1, 3, NONE, SCAN)                  \
    X(BUFTYPE, buftype, 0, 0, NONE, FIXED)               \
    X(C2D, c2d, 1, 2, NONE, OWN)                         \
    X(C2X, c2x, 1, 1, NONE, SCAN)                        \
    X(CD, chdir, 1, 1, HOST, HOST)                       \
    X(CENTER, center, 2, 3, NONE, OWN)                   \
    X(CENTRE, center, 2, 3, NONE, OWN)                   \
    X(CHANGESTR, changestr, 3, 3, NONE, SCAN)            \
    X(CHARIN, charin, 0, 3, HOST, HOST)                  \
    X(CHAROUT, charout, 0, 3, HOST, HOST)                \
    X(CHARS, chars, 0, 2, HOST, HOST)                    \
    X(CHDIR, chdir, 1, 1, HOST, HOST)                    \
    X(COMPARE, compare, 2, 3, NONE, SCAN)                \
    X(CONDITION, condition, 0, 1, NONE, HOST)            \
    X(COPIES, copies, 2, 2, NONE, OWN)                   \
    X(COUNTSTR, countstr, 2, 2, NONE, SCAN)              \
    X(D2C, d2c, 1, 2, NONE, OWN)                         \
    X(D2X, d2x, 1, 2, NONE, OWN)                         \
    X(DATATYPE, datatype, 1, 2, NONE, SCAN)              \
    X(DATE, date, 0, 5, CLOCK, HOST)                     \
    X(DELSTR, delstr, 2, 3, NONE, OWN)                   \
    X(DELWORD, delword, 2, 3, NONE, OWN)                 \
    X(DESBUF, desbuf, 0, 0, NONE, FIXED)                 \
    X(DIGITS, digits, 0, 0, NONE, FIXED)                 \
    X(DIRECTORY, directory, 0, 1, HOST, HOST)            \
    X(DROPBUF, dropbuf, 0, 1, NONE, FIXED)               \
    X(ERRORTEXT, errortext, 1, 2, NONE, SCAN)            \
    X(FILESPEC, filespec, 2, 2, NONE, SCAN)              \
    X(FIND, find, 2, 3, NONE, SCAN)                      \
    X(FORM, form, 0, 0, NONE, FIXED)                     \
    X(FORMAT, format, 1, 5, NONE, SCAN)                  \
    X(FUZZ, fuzz, 0, 0, NONE, FIXED)                     \
    X(GETCALLSTACK, getcallstack, 1, 1, VARIABLES, BULK) \
    X(GETPID, getpid, 0, 0, NONE, FIXED)                 \
    X(GETTID, gettid, 0, 0, NONE, FIXED)                 \
    X(INDEX, index, 2, 3, NONE, OWN)                     \
    X(INSERT, insert, 2, 5, NONE, OWN)                   \
    X(JUSTIFY, justify, 2, 3, NONE, SCAN)                \
    X(LASTPOS, lastpos, 2, 3, NONE, OWN)                 \
    X(LEFT, left, 2, 3, NONE, OWN)                       \
    X(LENGTH, length, 1, 1, NONE, FIXED)                 \
    X(LINEIN, linein, 0, 3, HOST, HOST)                  \
    X(LINEOUT, lineout, 0, 3, HOST, HOST)                \
    X(LINES, lines, 0, 2, HOST, HOST)                    \
    X(LOWER, lower, 1, 4, NONE, OWN)                     \
    X(MAKEBUF, makebuf, 0, 0, NONE, FIXED)               \
    X(MAX, max, 1, BUILTIN_ANY, NONE, OWN)               \
    X(MIN, min, 1, BUILTIN_ANY, NONE, OWN)               \
    X(OVERLAY, overlay, 2, 5, NONE, OWN)                 \
    X(POOLID, poolid, 0, 0, NONE, OWN)                   \
    X(POPEN, popen, 1, 2, VARIABLES, BULK)               \
    X(POS, pos, 2, 3, NONE, OWN)                         \
    X(PUTENV, putenv, 1, 1, HOST, HOST)                  \
    X(QUALIFY, qualify, 0, 1, HOST, HOST)                \
    X(QUEUED, queued, 0, 0, NONE, FIXED)                 \
    X(RANDOM, random, 0, 3, NONE, FIXED)                 \
    X(REVERSE, reverse, 1, 1, NONE, OWN)                 \
    X(RIGHT, right, 2, 3, NONE, OWN)                     \
    X(RXQUEUE, rxqueue, 1, 2, NONE, HOST)                \
    X(SIGN, sign, 1, 1, NONE, FIXED)                     \
    X(SLEEP, sleep, 1, 1, HOST, HOST)                    \
    X(SOURCELINE, sourceline, 0, 1, NONE, HOST)          \
    X(SPACE, space, 1, 3, NONE, OWN)                     \
    X(STATE, state, 1, 1, HOST, HOST)                    \
    X(STREAM, stream, 1, 3, HOST, HOST)                  \
    X(STRIP, strip, 1, 3, NONE, OWN)                     \
    X(SUBSTR, substr, 2, 4, NONE, OWN)                   \
    X(SUBWORD, subword, 2, 3, NONE, OWN)                 \
    X(SYMBOL, symbol, 1, 1, VARIABLES, HOST)             \
    X(TIME, time, 0, 3, CLOCK, HOST)                     \
    X(TRACE, trace, 0, 1, TRACE, HOST)                   \
    X(TRANSLATE, translate, 1, 4, NONE, OWN)             \
    X(TRUNC, trunc, 1, 2, NONE, SCAN)                    \
    X(UNAME, uname, 0, 1, NONE, SCAN)                    \
    X(UNIXERROR, unixerror, 1, 1, NONE, SCAN)            \
    X(UPPER, upper, 1, 4, NONE, OWN)                     \
    X(USERID, userid, 0, 0, NONE, FIXED)                 \
    X(VALUE, value, 1, 3, VARIABLES, HOST)               \
    X(VERIFY, verify, 2, 4, NONE, OWN)                   \
    X(WORD, word, 2, 2, NONE, OWN)                       \
    X(WORDINDEX, wordindex, 2, 2, NONE, OWN)             \
    X(WORDLENGTH, wordlength, 2, 2, NONE, OWN)           \
    X(WORDPOS, wordpos, 2, 3, NONE, SCAN)                \
    X(WORDS, words, 1, 1, NONE, OWN)                     \
    X(X2B, x2b, 1, 1, NONE, SCAN)                        \
    X(X2C, x2c, 1, 1, NONE, SCAN)                        \
    X(X2D, x2d, 1, 2, NONE, SCAN)                        \
    X(XRANGE, xrange, 0, 2, NONE, FIXED)

/* These give way to an external routine of the same name, because Regina has them only on request
 * or not at all, and so programs bring their own. They give way to a host's function too, which is
 * how the RXFUNC family comes to load packages. */
#define YIELDING_BUILTINS(X)                                               \
    X(B2C, b2c, 1, 1, NONE, SCAN)                                          \
    X(BITCHG, bitchg, 2, 2, NONE, SCAN)                                    \
    X(BITCLR, bitclr, 2, 2, NONE, SCAN)                                    \
    X(BITCOMP, bitcomp, 2, 3, NONE, SCAN)                                  \
    X(BITSET, bitset, 2, 2, NONE, SCAN)                                    \
    X(BITTST, bittst, 2, 2, NONE, SCAN)                                    \
    X(C2B, c2b, 1, 1, NONE, SCAN)                                          \
    X(COMPRESS, compress, 1, 2, NONE, SCAN)                                \
    X(EXISTS, exists, 1, 1, HOST, HOST)                                    \
    X(GETCALLER, getcaller, 0, 1, NONE, BULK)                              \
    X(GETENV, getenv, 1, 1, HOST, HOST)                                    \
    X(HASH, hash, 1, 1, NONE, SCAN)                                        \
    X(LINESIZE, linesize, 0, 0, HOST, FIXED)                               \
    X(LOADMODULE, loadmodule, 1, 1, HOST, BULK)                            \
    X(MODULECODE, modulecode, 0, 3, NONE, BULK)                            \
    X(MODULELABEL, modulelabel, 0, 3, NONE, BULK)                          \
    X(MODULES, modules, 0, 1, NONE, BULK)                                  \
    X(MODULESOURCE, modulesource, 0, 2, NONE, BULK)                        \
    X(RANDU, randu, 0, 1, NONE, FIXED)                                     \
    X(REGMULTISTEMSORT, regmultistemsort, 0, BUILTIN_ANY, VARIABLES, BULK) \
    X(REGSTEMDOOVER, regstemdoover, 2, 3, VARIABLES, BULK)                 \
    X(REGSTEMREAD, regstemread, 2, 4, VARIABLES, BULK)                     \
    X(REGSTEMSEARCH, regstemsearch, 2, 4, VARIABLES, BULK)                 \
    X(REGSTEMWRITE, regstemwrite, 2, 2, VARIABLES, BULK)                   \
    X(RXFUNCADD, rxfuncadd, 2, 3, HOST, HOST)                              \
    X(RXFUNCDROP, rxfuncdrop, 1, 1, NONE, HOST)                            \
    X(RXFUNCERRMSG, rxfuncerrmsg, 0, 0, HOST, FIXED)                       \
    X(RXFUNCQUERY, rxfuncquery, 1, 1, NONE, HOST)                          \
    X(SYSCLS, syscls, 0, 0, HOST, FIXED)                                   \
    X(SYSCOPYOBJECT, syscopyobject, 2, 2, HOST, HOST)                      \
    X(SYSCREATESHADOW, syscreateshadow, 2, 2, HOST, HOST)                  \
    X(SYSCURPOS, syscurpos, 0, 2, HOST, HOST)                              \
    X(SYSCURSTATE, syscurstate, 1, 1, HOST, HOST)                          \
    X(SYSDRIVEINFO, sysdriveinfo, 1, 1, HOST, HOST)                        \
    X(SYSDROPFUNCS, sysloadfuncs, 0, 0, NONE, FIXED)                       \
    X(SYSFILEDELETE, sysfiledelete, 1, 1, HOST, HOST)                      \
    X(SYSFILESEARCH, sysfilesearch, 3, 4, VARIABLES, BULK)                 \
    X(SYSFILETREE, sysfiletree, 2, 5, VARIABLES, BULK)                     \
    X(SYSGETERRORTEXT, unixerror, 1, 1, NONE, SCAN)                        \
    X(SYSGETFILEDATETIME, sysgetfiledatetime, 1, 2, HOST, HOST)            \
    X(SYSGETKEY, sysgetkey, 0, 2, HOST, HOST)                              \
    X(SYSHOMEDIRECTORY, syshomedirectory, 0, 0, HOST, FIXED)               \
    X(SYSLINVER, sysversion, 0, 0, NONE, FIXED)                            \
    X(SYSLOADFUNCS, sysloadfuncs, 0, 0, NONE, FIXED)                       \
    X(SYSMKDIR, sysmkdir, 1, 1, HOST, HOST)                                \
    X(SYSMOVEOBJECT, sysmoveobject, 2, 2, HOST, HOST)                      \
    X(SYSOS2VER, sysversion, 0, 0, NONE, FIXED)                            \
    X(SYSQUERYPROCESS, sysqueryprocess, 1, 1, HOST, HOST)                  \
    X(SYSRMDIR, sysrmdir, 1, 1, HOST, HOST)                                \
    X(SYSSEARCHPATH, syssearchpath, 2, 2, HOST, HOST)                      \
    X(SYSSETFILEDATETIME, syssetfiledatetime, 1, 3, HOST, HOST)            \
    X(SYSSLEEP, syssleep, 1, 1, HOST, HOST)                                \
    X(SYSSTEMCOPY, sysstemcopy, 2, BUILTIN_ANY, VARIABLES, BULK)           \
    X(SYSSTEMDELETE, sysstemdelete, 2, 3, VARIABLES, BULK)                 \
    X(SYSSTEMINSERT, syssteminsert, 3, 3, VARIABLES, BULK)                 \
    X(SYSSTEMSORT, sysstemsort, 1, BUILTIN_ANY, VARIABLES, BULK)           \
    X(SYSSYSTEMDIRECTORY, syssystemdirectory, 0, 0, NONE, FIXED)           \
    X(SYSTEMPFILENAME, systempfilename, 1, 2, HOST, HOST)                  \
    X(SYSTEXTSCREENSIZE, systextscreensize, 0, 0, HOST, FIXED)             \
    X(SYSUTILVERSION, sysutilversion, 0, 0, NONE, FIXED)                   \
    X(SYSVERSION, sysversion, 0, 0, NONE, FIXED)                           \
    X(SYSWINVER, sysversion, 0, 0, NONE, FIXED)                            \
    X(TRIM, trim, 1, 1, NONE, SCAN)

#define BUILTINS(X) FIRM_BUILTINS(X) YIELDING_BUILTINS(X)

typedef enum {
#define X(name, body, required, most, effect, tariff) BUILTIN_##name,
    BUILTINS(X)
#undef X
    BUILTIN_COUNT
} Builtin;

enum {
#define X(name, body, required, most, effect, tariff) FIRM_##name,
    FIRM_BUILTINS(X)
#undef X
    FIRM_COUNT
};

typedef struct {
    char name[21];
    uint8_t required;
    uint8_t most;
    uint8_t effect;
} Signature;

extern const Signature signatures[BUILTIN_COUNT];

/* BUILTIN_COUNT if there is none. */
Builtin signatures_find(Text name);
Builtin signatures_find_yielding(Text name);

static inline bool signatures_yields(Builtin builtin) {
    return (int)builtin >= FIRM_COUNT && builtin < BUILTIN_COUNT;
}

/* The built-in functions' names and argument counts. Modules refer to them by name. */
#pragma once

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

/* X(name, body, arguments required, most arguments, effect), in the order of strcmp. */
#define FIRM_BUILTINS(X)                           \
    X(ABBREV, abbrev, 2, 3, NONE)                  \
    X(ABS, abs, 1, 1, NONE)                        \
    X(ADDRESS, address, 0, 1, NONE)                \
    X(ARG, arg, 0, 2, NONE)                        \
    X(B2X, b2x, 1, 1, NONE)                        \
    X(BEEP, beep, 1, 2, HOST)                      \
    X(BITAND, bitand, 1, 3, NONE)                  \
    X(BITOR, bitor, 1, 3, NONE)                    \
    X(BITXOR, bitxor, 1, 3, NONE)                  \
    X(BUFTYPE, buftype, 0, 0, NONE)                \
    X(C2D, c2d, 1, 2, NONE)                        \
    X(C2X, c2x, 1, 1, NONE)                        \
    X(CD, chdir, 1, 1, HOST)                       \
    X(CENTER, center, 2, 3, NONE)                  \
    X(CENTRE, center, 2, 3, NONE)                  \
    X(CHANGESTR, changestr, 3, 3, NONE)            \
    X(CHARIN, charin, 0, 3, HOST)                  \
    X(CHAROUT, charout, 0, 3, HOST)                \
    X(CHARS, chars, 0, 2, HOST)                    \
    X(CHDIR, chdir, 1, 1, HOST)                    \
    X(COMPARE, compare, 2, 3, NONE)                \
    X(CONDITION, condition, 0, 1, NONE)            \
    X(COPIES, copies, 2, 2, NONE)                  \
    X(COUNTSTR, countstr, 2, 2, NONE)              \
    X(D2C, d2c, 1, 2, NONE)                        \
    X(D2X, d2x, 1, 2, NONE)                        \
    X(DATATYPE, datatype, 1, 2, NONE)              \
    X(DATE, date, 0, 5, CLOCK)                     \
    X(DELSTR, delstr, 2, 3, NONE)                  \
    X(DELWORD, delword, 2, 3, NONE)                \
    X(DESBUF, desbuf, 0, 0, NONE)                  \
    X(DIGITS, digits, 0, 0, NONE)                  \
    X(DIRECTORY, directory, 0, 1, HOST)            \
    X(DROPBUF, dropbuf, 0, 1, NONE)                \
    X(ERRORTEXT, errortext, 1, 2, NONE)            \
    X(FILESPEC, filespec, 2, 2, NONE)              \
    X(FIND, find, 2, 3, NONE)                      \
    X(FORM, form, 0, 0, NONE)                      \
    X(FORMAT, format, 1, 5, NONE)                  \
    X(FUZZ, fuzz, 0, 0, NONE)                      \
    X(GETCALLSTACK, getcallstack, 1, 1, VARIABLES) \
    X(GETPID, getpid, 0, 0, NONE)                  \
    X(GETTID, gettid, 0, 0, NONE)                  \
    X(INDEX, index, 2, 3, NONE)                    \
    X(INSERT, insert, 2, 5, NONE)                  \
    X(JUSTIFY, justify, 2, 3, NONE)                \
    X(LASTPOS, lastpos, 2, 3, NONE)                \
    X(LEFT, left, 2, 3, NONE)                      \
    X(LENGTH, length, 1, 1, NONE)                  \
    X(LINEIN, linein, 0, 3, HOST)                  \
    X(LINEOUT, lineout, 0, 3, HOST)                \
    X(LINES, lines, 0, 2, HOST)                    \
    X(LOWER, lower, 1, 4, NONE)                    \
    X(MAKEBUF, makebuf, 0, 0, NONE)                \
    X(MAX, max, 1, BUILTIN_ANY, NONE)              \
    X(MIN, min, 1, BUILTIN_ANY, NONE)              \
    X(OVERLAY, overlay, 2, 5, NONE)                \
    X(POOLID, poolid, 0, 0, NONE)                  \
    X(POPEN, popen, 1, 2, VARIABLES)               \
    X(POS, pos, 2, 3, NONE)                        \
    X(PUTENV, putenv, 1, 1, HOST)                  \
    X(QUALIFY, qualify, 0, 1, HOST)                \
    X(QUEUED, queued, 0, 0, NONE)                  \
    X(RANDOM, random, 0, 3, NONE)                  \
    X(REVERSE, reverse, 1, 1, NONE)                \
    X(RIGHT, right, 2, 3, NONE)                    \
    X(RXFUNCADD, rxfuncadd, 2, 3, HOST)            \
    X(RXFUNCDROP, rxfuncdrop, 1, 1, NONE)          \
    X(RXFUNCERRMSG, rxfuncerrmsg, 0, 0, HOST)      \
    X(RXFUNCQUERY, rxfuncquery, 1, 1, NONE)        \
    X(RXQUEUE, rxqueue, 1, 2, NONE)                \
    X(SIGN, sign, 1, 1, NONE)                      \
    X(SLEEP, sleep, 1, 1, HOST)                    \
    X(SOURCELINE, sourceline, 0, 1, NONE)          \
    X(SPACE, space, 1, 3, NONE)                    \
    X(STATE, state, 1, 1, HOST)                    \
    X(STREAM, stream, 1, 3, HOST)                  \
    X(STRIP, strip, 1, 3, NONE)                    \
    X(SUBSTR, substr, 2, 4, NONE)                  \
    X(SUBWORD, subword, 2, 3, NONE)                \
    X(SYMBOL, symbol, 1, 1, VARIABLES)             \
    X(TIME, time, 0, 3, CLOCK)                     \
    X(TRACE, trace, 0, 1, TRACE)                   \
    X(TRANSLATE, translate, 1, 4, NONE)            \
    X(TRUNC, trunc, 1, 2, NONE)                    \
    X(UNAME, uname, 0, 1, NONE)                    \
    X(UNIXERROR, unixerror, 1, 1, NONE)            \
    X(UPPER, upper, 1, 4, NONE)                    \
    X(USERID, userid, 0, 0, NONE)                  \
    X(VALUE, value, 1, 3, VARIABLES)               \
    X(VERIFY, verify, 2, 4, NONE)                  \
    X(WORD, word, 2, 2, NONE)                      \
    X(WORDINDEX, wordindex, 2, 2, NONE)            \
    X(WORDLENGTH, wordlength, 2, 2, NONE)          \
    X(WORDPOS, wordpos, 2, 3, NONE)                \
    X(WORDS, words, 1, 1, NONE)                    \
    X(X2B, x2b, 1, 1, NONE)                        \
    X(X2C, x2c, 1, 1, NONE)                        \
    X(X2D, x2d, 1, 2, NONE)                        \
    X(XRANGE, xrange, 0, 2, NONE)

/* These give way to an external routine of the same name, because Regina has them only on request
 * or not at all, and so programs bring their own. */
#define YIELDING_BUILTINS(X)                                         \
    X(B2C, b2c, 1, 1, NONE)                                          \
    X(BITCHG, bitchg, 2, 2, NONE)                                    \
    X(BITCLR, bitclr, 2, 2, NONE)                                    \
    X(BITCOMP, bitcomp, 2, 3, NONE)                                  \
    X(BITSET, bitset, 2, 2, NONE)                                    \
    X(BITTST, bittst, 2, 2, NONE)                                    \
    X(C2B, c2b, 1, 1, NONE)                                          \
    X(COMPRESS, compress, 1, 2, NONE)                                \
    X(EXISTS, exists, 1, 1, HOST)                                    \
    X(GETCALLER, getcaller, 0, 1, NONE)                              \
    X(GETENV, getenv, 1, 1, HOST)                                    \
    X(HASH, hash, 1, 1, NONE)                                        \
    X(LINESIZE, linesize, 0, 0, HOST)                                \
    X(LOADMODULE, loadmodule, 1, 1, HOST)                            \
    X(MODULECODE, modulecode, 0, 3, NONE)                            \
    X(MODULELABEL, modulelabel, 0, 3, NONE)                          \
    X(MODULES, modules, 0, 1, NONE)                                  \
    X(MODULESOURCE, modulesource, 0, 2, NONE)                        \
    X(RANDU, randu, 0, 1, NONE)                                      \
    X(REGMULTISTEMSORT, regmultistemsort, 0, BUILTIN_ANY, VARIABLES) \
    X(REGSTEMDOOVER, regstemdoover, 2, 3, VARIABLES)                 \
    X(REGSTEMREAD, regstemread, 2, 4, VARIABLES)                     \
    X(REGSTEMSEARCH, regstemsearch, 2, 4, VARIABLES)                 \
    X(REGSTEMWRITE, regstemwrite, 2, 2, VARIABLES)                   \
    X(SYSCLS, syscls, 0, 0, HOST)                                    \
    X(SYSCOPYOBJECT, syscopyobject, 2, 2, HOST)                      \
    X(SYSCREATESHADOW, syscreateshadow, 2, 2, HOST)                  \
    X(SYSCURPOS, syscurpos, 0, 2, HOST)                              \
    X(SYSCURSTATE, syscurstate, 1, 1, HOST)                          \
    X(SYSDRIVEINFO, sysdriveinfo, 1, 1, HOST)                        \
    X(SYSDROPFUNCS, sysloadfuncs, 0, 0, NONE)                        \
    X(SYSFILEDELETE, sysfiledelete, 1, 1, HOST)                      \
    X(SYSFILESEARCH, sysfilesearch, 3, 4, VARIABLES)                 \
    X(SYSFILETREE, sysfiletree, 2, 5, VARIABLES)                     \
    X(SYSGETERRORTEXT, unixerror, 1, 1, NONE)                        \
    X(SYSGETFILEDATETIME, sysgetfiledatetime, 1, 2, HOST)            \
    X(SYSGETKEY, sysgetkey, 0, 2, HOST)                              \
    X(SYSHOMEDIRECTORY, syshomedirectory, 0, 0, HOST)                \
    X(SYSLINVER, sysversion, 0, 0, NONE)                             \
    X(SYSLOADFUNCS, sysloadfuncs, 0, 0, NONE)                        \
    X(SYSMKDIR, sysmkdir, 1, 1, HOST)                                \
    X(SYSMOVEOBJECT, sysmoveobject, 2, 2, HOST)                      \
    X(SYSOS2VER, sysversion, 0, 0, NONE)                             \
    X(SYSQUERYPROCESS, sysqueryprocess, 1, 1, HOST)                  \
    X(SYSRMDIR, sysrmdir, 1, 1, HOST)                                \
    X(SYSSEARCHPATH, syssearchpath, 2, 2, HOST)                      \
    X(SYSSETFILEDATETIME, syssetfiledatetime, 1, 3, HOST)            \
    X(SYSSLEEP, syssleep, 1, 1, HOST)                                \
    X(SYSSTEMCOPY, sysstemcopy, 2, BUILTIN_ANY, VARIABLES)           \
    X(SYSSTEMDELETE, sysstemdelete, 2, 3, VARIABLES)                 \
    X(SYSSTEMINSERT, syssteminsert, 3, 3, VARIABLES)                 \
    X(SYSSTEMSORT, sysstemsort, 1, BUILTIN_ANY, VARIABLES)           \
    X(SYSSYSTEMDIRECTORY, syssystemdirectory, 0, 0, NONE)            \
    X(SYSTEMPFILENAME, systempfilename, 1, 2, HOST)                  \
    X(SYSTEXTSCREENSIZE, systextscreensize, 0, 0, HOST)              \
    X(SYSUTILVERSION, sysutilversion, 0, 0, NONE)                    \
    X(SYSVERSION, sysversion, 0, 0, NONE)                            \
    X(SYSWINVER, sysversion, 0, 0, NONE)                             \
    X(TRIM, trim, 1, 1, NONE)

#define BUILTINS(X) FIRM_BUILTINS(X) YIELDING_BUILTINS(X)

typedef enum {
#define X(name, body, required, most, effect) BUILTIN_##name,
    BUILTINS(X)
#undef X
    BUILTIN_COUNT
} Builtin;

typedef struct {
    char name[21];
    uint8_t required;
    uint8_t most;
    uint8_t effect;
} Signature;

extern const Signature signatures[BUILTIN_COUNT];

/* BUILTIN_COUNT if there is none. */
Builtin signatures_find(Text name);

bool signatures_yields(Builtin builtin);

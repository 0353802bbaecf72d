/* The SAA interface: how programs have embedded and extended Rexx since OS/2.
 *
 * Every constant, layout and prototype is that of Regina 3.6, so what was written or compiled for
 * that works here. New programs are better served by regulus.h.
 *
 * Define INCL_REXXSAA for all of it, or the INCL_ name of each part that is wanted. RX_WEAKTYPING
 * lets any handler be registered as a PFN.
 *
 * Registrations, queues and the macro space belong to the thread that made them.
 *
 * Wherever an RXSTRING receives a string, it may offer a buffer. If it offers none, or too small a
 * one, the sender puts a block from RexxAllocateMemory there, which the receiver frees. */
#ifndef REGULUS_REXXSAA_H
#define REGULUS_REXXSAA_H

#ifdef INCL_REXXSAA
#define INCL_RXARI
#define INCL_RXFUNC
#define INCL_RXMACRO
#define INCL_RXQUEUE
#define INCL_RXSHV
#define INCL_RXSUBCOM
#define INCL_RXSYSEXIT
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Packed structures would not match the library. */
#ifdef OREXX_BINARY_COMPATIBLE
#error "Regulus has only the natural layout of the SAA structures"
#endif

/* OS/2's types. A program that has one of its own says so by defining NAME_TYPEDEFED. */

#ifndef CONST
#define CONST const
#endif
#ifndef APIENTRY
#define APIENTRY
#endif
#ifndef APIRET
#define APIRET ULONG
#endif
#define EXTNAME(name)

#if !defined(VOID_TYPEDEFED) && !defined(VOID)
#define VOID_TYPEDEFED
typedef void VOID;
#endif
#ifndef PVOID_TYPEDEFED
#define PVOID_TYPEDEFED
typedef void *PVOID;
#endif
#ifndef CHAR_TYPEDEFED
#define CHAR_TYPEDEFED
typedef char CHAR;
#endif
#ifndef PCHAR_TYPEDEFED
#define PCHAR_TYPEDEFED
typedef CHAR *PCHAR;
#endif
#ifndef UCHAR_TYPEDEFED
#define UCHAR_TYPEDEFED
typedef unsigned char UCHAR;
#endif
#ifndef PUCHAR_TYPEDEFED
#define PUCHAR_TYPEDEFED
typedef UCHAR *PUCHAR;
#endif
#ifndef SHORT_TYPEDEFED
#define SHORT_TYPEDEFED
typedef short SHORT;
#endif
#ifndef PSHORT_TYPEDEFED
#define PSHORT_TYPEDEFED
typedef SHORT *PSHORT;
#endif
#ifndef USHORT_TYPEDEFED
#define USHORT_TYPEDEFED
typedef unsigned short USHORT;
#endif
#ifndef PUSHORT_TYPEDEFED
#define PUSHORT_TYPEDEFED
typedef USHORT *PUSHORT;
#endif
#ifndef LONG_TYPEDEFED
#define LONG_TYPEDEFED
typedef long LONG;
#endif
#ifndef PLONG_TYPEDEFED
#define PLONG_TYPEDEFED
typedef LONG *PLONG;
#endif
#ifndef ULONG_TYPEDEFED
#define ULONG_TYPEDEFED
typedef unsigned long ULONG;
#endif
typedef CHAR *PCH;
typedef char *PSZ;
typedef CONST char *PCSZ;

#ifndef PFN_TYPEDEFED
#pragma GCC diagnostic push
#ifndef __cplusplus
#pragma GCC diagnostic ignored "-Wstrict-prototypes"
#endif
typedef APIRET (*PFN)();
#pragma GCC diagnostic pop
#endif

#ifdef RX_WEAKTYPING
#define RX_HANDLER(Type) PFN
#else
#define RX_HANDLER(Type) Type *
#endif

/* Strings and memory */

/* With a null `strptr` it is no string at all, as for an argument that was left out. */
typedef struct RXSTRING_type {
    ULONG strlength;
    char *strptr;
} RXSTRING, *PRXSTRING;

#define MAKERXSTRING(string, bytes, length) \
    ((string).strptr = (bytes), (string).strlength = (length))
#define RXSTRPTR(string) ((string).strptr)
#define RXSTRLEN(string) ((string).strptr ? (string).strlength : 0UL)
#define RXNULLSTRING(string) (!(string).strptr)
#define RXZEROLENSTRING(string) ((string).strptr && !(string).strlength)
#define RXVALIDSTRING(string) ((string).strptr && (string).strlength)

#define RXAUTOBUFLEN 256L /* The buffer that a handler is offered for its result. */
#define MAXENVNAMELEN 32767

PVOID RexxAllocateMemory(ULONG size);
APIRET RexxFreeMemory(PVOID block);

typedef struct REXXDATETIME_type {
    USHORT hours, minutes, seconds, hundredths;
    USHORT day, month, year, weekday;
    ULONG microseconds, yearday;
    USHORT valid;
} REXXDATETIME, *PDATETIME;
#define DATETIME REXXDATETIME

/* Running a program */

/* A registered exit's name and the function that it takes over. RXENDLST ends a list of these. */
typedef struct {
    char *sysexit_name;
    LONG sysexit_code;
} RXSYSEXIT, *PRXSYSEXIT;

#define RXCOMMAND 0
#define RXSUBROUTINE 1
#define RXFUNCTION 2
#define RXRESTRICTED 256 /* Added to one of those, for a program that is not trusted. */

#define RX_START_OK 0
#define RX_START_BADP 1
#define RX_START_UNIMPL 2
#define RX_START_TOOMANYP 3
#define RX_DIDNT_START 4

/* Runs the file `name`, unless `instore` points to two strings: source, and a compiled image. The
 * image runs if there is one; if not, the source does, and the second string is handed its image.
 * With neither, `name` is in the macro space.
 *
 * Returns zero, a Rexx error's number negated, or a code above. `code` gets the result as a number.
 * All but `name` may be null. */
APIRET RexxStart(LONG count, PRXSTRING arguments, PCSZ name, PRXSTRING instore, PCSZ environment,
                 LONG call_type, PRXSYSEXIT exits, PSHORT code, PRXSTRING result);

#define RX_CB_OK 0
#define RX_CB_BADP 1
#define RX_CB_NOTSTARTED 2
#define RX_CB_TOOMANYP 3
#define RX_CB_BADN 8

/* From a handler, calls a label of the running program. */
APIRET RexxCallBack(PCSZ label, LONG count, PRXSTRING arguments, PSHORT code, PRXSTRING result);

/* The interface's version, with the major number above the low byte. `text`, if not null, gets
 * what PARSE VERSION gives: in a new block if its length is zero, or else cut to that length. */
APIRET ReginaVersion(PRXSTRING text);

/* Frees what this thread has registered, queued and cached. Returns 1 if there was anything. */
APIRET ReginaCleanup(void);

/* Handlers */

typedef PUCHAR PEXIT;

/* Anything but zero raises error 40. */
typedef APIRET RexxFunctionHandler(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue,
                                   PRXSTRING result);
/* `flags` gets RXSUBCOM_OK, RXSUBCOM_ERROR or RXSUBCOM_FAILURE. */
typedef APIRET RexxSubcomHandler(PRXSTRING command, PUSHORT flags, PRXSTRING result);
/* Returns RXEXIT_HANDLED, RXEXIT_NOT_HANDLED or RXEXIT_RAISE_ERROR. */
typedef LONG RexxExitHandler(LONG function, LONG subfunction, PEXIT parameters);

#ifdef INCL_RXFUNC

#define RXFUNC_OK 0
#define RXFUNC_DEFINED 10
#define RXFUNC_NOMEM 20
#define RXFUNC_NOTREG 30
#define RXFUNC_MODNOTFND 40
#define RXFUNC_ENTNOTFND 50
#define RXFUNC_NOTINIT 60
#define RXFUNC_BADTYPE 70
#define RXFUNC_NOEMEM 1002

APIRET RexxRegisterFunctionExe(PCSZ name, RX_HANDLER(RexxFunctionHandler) handler);
APIRET RexxRegisterFunctionDll(PCSZ name, PCSZ library, PCSZ entry);
APIRET RexxDeregisterFunction(PCSZ name);
APIRET RexxQueryFunction(PCSZ name);

#define REXXREGISTERFUNCTIONEXE RexxRegisterFunctionExe
#define REXXREGISTERFUNCTIONDLL RexxRegisterFunctionDll
#define REXXDEREGISTERFUNCTION RexxDeregisterFunction
#define REXXQUERYFUNCTION RexxQueryFunction

#endif

#ifdef INCL_RXSUBCOM

#define RXSUBCOM_OK 0
#define RXSUBCOM_DUP 10
#define RXSUBCOM_MAXREG 20
#define RXSUBCOM_NOTREG 30
#define RXSUBCOM_NOCANDROP 40
#define RXSUBCOM_LOADERR 50
#define RXSUBCOM_NOPROC 127
#define RXSUBCOM_BADENTRY 1001
#define RXSUBCOM_NOEMEM 1002
#define RXSUBCOM_BADTYPE 1003
#define RXSUBCOM_NOTINIT 1004

#define RXSUBCOM_ERROR 1
#define RXSUBCOM_FAILURE 2
#define RXSUBCOM_ISREG 1
#define RXSUBCOM_DROPPABLE 0
#define RXSUBCOM_NONDROP 1

/* `user_area` is null, or eight bytes that a query gives back. */
APIRET RexxRegisterSubcomExe(PCSZ name, RX_HANDLER(RexxSubcomHandler) handler, PUCHAR user_area);
APIRET RexxRegisterSubcomDll(PCSZ name, PCSZ library, PCSZ entry, PUCHAR user_area, ULONG drop);
APIRET RexxDeregisterSubcom(PCSZ name, PCSZ library);
APIRET RexxQuerySubcom(PCSZ name, PCSZ library, PUSHORT flag, PUCHAR user_area);

#define REXXREGISTERSUBCOMEXE RexxRegisterSubcomExe
#define REXXREGISTERSUBCOMDLL RexxRegisterSubcomDll
#define REXXDEREGISTERSUBCOM RexxDeregisterSubcom
#define REXXQUERYSUBCOM RexxQuerySubcom

#endif

#ifdef INCL_RXSYSEXIT

#define RXEXIT_HANDLED 0
#define RXEXIT_NOT_HANDLED 1
#define RXEXIT_RAISE_ERROR (-1) /* Error 48. */

#define RXEXIT_OK 0
#define RXEXIT_DUP 10
#define RXEXIT_MAXREG 20
#define RXEXIT_NOTREG 30
#define RXEXIT_NOCANDROP 40
#define RXEXIT_LOADERR 50
#define RXEXIT_NOPROC 127
#define RXEXIT_BADENTRY 1001
#define RXEXIT_NOEMEM 1002
#define RXEXIT_BADTYPE 1003
#define RXEXIT_NOTINIT 1004

#define RXEXIT_ERROR 1
#define RXEXIT_FAILURE 2
#define RXEXIT_ISREG 1
#define RXEXIT_DROPPABLE 0
#define RXEXIT_NONDROP 1

APIRET RexxRegisterExitExe(PCSZ name, RX_HANDLER(RexxExitHandler) handler, PUCHAR user_area);
APIRET RexxRegisterExitDll(PCSZ name, PCSZ library, PCSZ entry, PUCHAR user_area, ULONG drop);
APIRET RexxDeregisterExit(PCSZ name, PCSZ library);
APIRET RexxQueryExit(PCSZ name, PCSZ library, PUSHORT flag, PUCHAR user_area);

#define REXXREGISTEREXITEXE RexxRegisterExitExe
#define REXXREGISTEREXITDLL RexxRegisterExitDll
#define REXXDEREGISTEREXIT RexxDeregisterExit
#define REXXQUERYEXIT RexxQueryExit

/* Each function is followed by its subfunctions and their parameters. */
#define RXENDLST 0
#define RXNOOFEXITS 13

#define RXFNC 2 /* External functions */
#define RXFNCCAL 1
typedef struct {
    struct {
        unsigned rxfferr : 1;  /* Set it for error 40, */
        unsigned rxffnfnd : 1; /* and this for error 43. */
        unsigned rxffsub : 1;  /* The result may be left out. */
    } rxfnc_flags;
    PUCHAR rxfnc_name;
    USHORT rxfnc_namel;
    PUCHAR rxfnc_que;
    USHORT rxfnc_quel;
    USHORT rxfnc_argc;
    PRXSTRING rxfnc_argv;
    RXSTRING rxfnc_retc;
} RXFNCCAL_PARM;

#define RXCMD 3 /* Commands */
#define RXCMDHST 1
typedef struct {
    struct {
        unsigned rxfcfail : 1;
        unsigned rxfcerr : 1;
    } rxcmd_flags;
    PUCHAR rxcmd_address;
    USHORT rxcmd_addressl;
    PUCHAR rxcmd_dll;
    USHORT rxcmd_dll_len;
    RXSTRING rxcmd_command;
    RXSTRING rxcmd_retc;
} RXCMDHST_PARM;

#define RXSIO 5    /* The terminal */
#define RXSIOSAY 1 /* SAY */
#define RXSIOTRC 2 /* A line of trace, or of an error's report */
#define RXSIOTRD 3 /* PULL, when the queue is empty */
#define RXSIODTR 4 /* A pause of interactive trace */
#define RXSIOTLL 5 /* Never called */
typedef struct {
    RXSTRING rxsio_string;
} RXSIOSAY_PARM;
typedef struct {
    RXSTRING rxsio_string;
} RXSIOTRC_PARM;
typedef struct {
    RXSTRING rxsiotrd_retc;
} RXSIOTRD_PARM;
typedef struct {
    RXSTRING rxsiodtr_retc;
} RXSIODTR_PARM;

#define RXINI 9 /* Before the first clause */
#define RXINIEXT 1
#define RXTER 10 /* After the last */
#define RXTEREXT 1

#define RXENV 12 /* Environment variables and the current folder */
#define RXENVGET 1
#define RXENVSET 2
#define RXCWDGET 3
#define RXCWDSET 4
typedef struct {
    RXSTRING rxenv_name;
    RXSTRING rxenv_value;
} RXENVGET_PARM;
typedef struct {
    RXSTRING rxenv_name;
    RXSTRING rxenv_value;
} RXENVSET_PARM;
typedef struct {
    RXSTRING rxcwd_value;
} RXCWDGET_PARM;
typedef struct {
    RXSTRING rxcwd_value;
} RXCWDSET_PARM;

/* The rest are declared so that programs compile. Like Regina's, RexxStart refuses them. */

#define RXMSQ 4
#define RXMSQPLL 1
#define RXMSQPSH 2
#define RXMSQSIZ 3
#define RXMSQNAM 20
typedef struct {
    RXSTRING rxmsq_retc;
} RXMSQPLL_PARM;
typedef struct {
    struct {
        unsigned rxfmlifo : 1;
    } rxmsq_flags;
    RXSTRING rxmsq_value;
} RXMSQPSH_PARM;
typedef struct {
    ULONG rxmsq_size;
} RXMSQSIZ_PARM;
typedef struct {
    RXSTRING rxmsq_name;
} RXMSQNAM_PARM;

#define RXHLT 7
#define RXHLTCLR 1
#define RXHLTTST 2
typedef struct {
    struct {
        unsigned rxfhhalt : 1;
    } rxhlt_flags;
} RXHLTTST_PARM;

#define RXTRC 8
#define RXTRCTST 1
typedef struct {
    struct {
        unsigned rxftrace : 1;
    } rxtrx_flags;
} RXTRCTST_PARM;

#define RXDBG 11
#define RXDBGTST 1

#endif

/* The running routine's variables, for a handler */

#ifdef INCL_RXSHV

#define RXSHV_SET 0x00 /* These three take a tail as it stands, */
#define RXSHV_FETCH 0x01
#define RXSHV_DROPV 0x02
#define RXSHV_SYSET 0x03 /* and these substitute in it as a program would. */
#define RXSHV_SYFET 0x04
#define RXSHV_SYDRO 0x05
#define RXSHV_NEXTV 0x06 /* Another variable, until RXSHV_LVAR. */
#define RXSHV_PRIV 0x07  /* PARM, PARM.n, QUENAME, SOURCE or VERSION. */
#define RXSHV_EXIT 0x08  /* Refused. */

#define RXSHV_OK 0x00
#define RXSHV_NEWV 0x01 /* The variable had no value. */
#define RXSHV_LVAR 0x02
#define RXSHV_TRUNC 0x04
#define RXSHV_BADN 0x08
#define RXSHV_MEMFL 0x10
#define RXSHV_BADF 0x80
#define RXSHV_NOAVL 0x90 /* No program is running on this thread. */

typedef struct shvnode {
    struct shvnode *shvnext;
    RXSTRING shvname;
    RXSTRING shvvalue;
    ULONG shvnamelen; /* The sizes of any buffers that those offer. */
    ULONG shvvaluelen;
    UCHAR shvcode;
    UCHAR shvret;
} SHVBLOCK, *PSHVBLOCK;

/* Returns the low seven bits of every `shvret`, combined. */
APIRET RexxVariablePool(PSHVBLOCK requests);

#define REXXVARIABLEPOOL RexxVariablePool

#endif

/* Halting */

#ifdef INCL_RXARI

#define RXARI_OK 0
#define RXARI_NOT_FOUND 1
#define RXARI_PROCESSING_ERROR 2

/* Raises HALT in the program that a pthread is running, or for zero in every thread's. Any other
 * number means the calling thread. It is safe in a signal handler. `process` is ignored. */
APIRET RexxSetHalt(LONG process, LONG thread);

#define REXXSETHALT RexxSetHalt

#endif

/* Queues. The one that programs start with is SESSION. */

#ifdef INCL_RXQUEUE

#define RXQUEUE_FIFO 0
#define RXQUEUE_LIFO 1
#define RXQUEUE_NOWAIT 0
#define RXQUEUE_WAIT 1

#define RXQUEUE_OK 0
#define RXQUEUE_STORAGE 1
#define RXQUEUE_SIZE 2
#define RXQUEUE_DUP 3
#define RXQUEUE_NOEMEM 4
#define RXQUEUE_BADQNAME 5
#define RXQUEUE_PRIORITY 6
#define RXQUEUE_BADWAITFLAG 7
#define RXQUEUE_EMPTY 8
#define RXQUEUE_NOTREG 9
#define RXQUEUE_ACCESS 10
#define RXQUEUE_MAXREG 11
#define RXQUEUE_MEMFAIL 12
#define RXQUEUE_NETERROR 100
#define RXQUEUE_NOTINIT 1000

/* `name` gets the new queue's name, which is invented if `wanted` is null or taken. */
ULONG RexxCreateQueue(PSZ name, ULONG size, PSZ wanted, ULONG *was_taken);
ULONG RexxDeleteQueue(PSZ name);
ULONG RexxQueryQueue(PSZ name, ULONG *count);
ULONG RexxAddQueue(PSZ name, PRXSTRING line, ULONG order);
ULONG RexxPullQueue(PSZ name, PRXSTRING line, PDATETIME time, ULONG wait);

#define REXXCREATEQUEUE RexxCreateQueue
#define REXXDELETEQUEUE RexxDeleteQueue
#define REXXQUERYQUEUE RexxQueryQueue
#define REXXADDQUEUE RexxAddQueue
#define REXXPULLQUEUE RexxPullQueue

#endif

/* The macro space: compiled programs that can be called by name, before or after files. */

#ifdef INCL_RXMACRO

#define RXMACRO_SEARCH_BEFORE 1
#define RXMACRO_SEARCH_AFTER 2

#define RXMACRO_OK 0
#define RXMACRO_NO_STORAGE 1
#define RXMACRO_NOT_FOUND 2
#define RXMACRO_EXTENSION_REQUIRED 3
#define RXMACRO_ALREADY_EXISTS 4
#define RXMACRO_FILE_ERROR 5
#define RXMACRO_SIGNATURE_ERROR 6
#define RXMACRO_SOURCE_NOT_FOUND 7
#define RXMACRO_INVALID_POSITION 8
#define RXMACRO_NOT_INIT 9

APIRET RexxAddMacro(PSZ name, PSZ file, ULONG position);
APIRET RexxDropMacro(PSZ name);
APIRET RexxQueryMacro(PSZ name, PUSHORT position);
APIRET RexxReorderMacro(PSZ name, ULONG position);
APIRET RexxClearMacroSpace(void);

/* A count of zero means all of them. */
APIRET RexxSaveMacroSpace(ULONG count, PSZ *names, PSZ file);
APIRET RexxLoadMacroSpace(ULONG count, PSZ *names, PSZ file);

#define REXXADDMACRO RexxAddMacro
#define REXXDROPMACRO RexxDropMacro
#define REXXQUERYMACRO RexxQueryMacro
#define REXXREORDERMACRO RexxReorderMacro
#define REXXCLEARMACROSPACE RexxClearMacroSpace
#define REXXSAVEMACROSPACE RexxSaveMacroSpace
#define REXXLOADMACROSPACE RexxLoadMacroSpace

#endif

#define REXXALLOCATEMEMORY RexxAllocateMemory
#define REXXFREEMEMORY RexxFreeMemory
#define REXXSTART RexxStart
#define REXXCALLBACK RexxCallBack
#define REGINAVERSION ReginaVersion
#define REGINACLEANUP ReginaCleanup

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

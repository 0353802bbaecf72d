/* With no grants, nothing reaches the operating system. A child process calls every built-in
 * function and primitive, and dies if it makes a system call that is not for memory, reads a clock
 * or looks at its environment. A call that is refused must have been counted as a request. */
#include "confined.h"
#include "sandbox.h"

#include "host/library.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>

enum {
    SOURCE_LIMIT = 4096,
    FEWEST_REFUSED = 300,
};

static char *source; /* Shared with the parent, which tells what the child died of. */
static bool is_confined;
static size_t refused;

/* The C library's own needs no system call. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int clock_gettime(clockid_t clock, struct timespec *time) {
    CHECK(!is_confined);
    return (int)syscall(SYS_clock_gettime, clock, time);
}

static void load_own_libraries(void *fault) {
    library_load_math(fault, "sin");
    library_change_case(fault, 0xE9, true);
    CHECK(dlopen("libpcre2-8.so.0", RTLD_NOW) != NULL);
}

static void confine(void) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        SANDBOX_ALLOW(brk),
        SANDBOX_ALLOW(mmap),
        SANDBOX_ALLOW(mremap),
        SANDBOX_ALLOW(mprotect),
        SANDBOX_ALLOW(madvise),
        SANDBOX_ALLOW(munmap),
        SANDBOX_ALLOW(sysinfo),     /* For qsort. */
        SANDBOX_ALLOW(futex),       /* For the C library's locks. */
        SANDBOX_ALLOW(sigaltstack), /* For the sanitizer. */
        SANDBOX_ALLOW(exit_group),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
    };
    Fault fault = {0};
    CHECK(fault_protect(&fault, load_own_libraries, &fault) == UNWIND_NONE);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
              &(struct sock_fprog){COUNT_OF(filter), filter}) != 0) {
        fputs("This system has no seccomp filters, so system calls are not watched.\n", stderr);
    }
    environ = mmap(NULL, SOURCE_LIMIT, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    is_confined = true;
}

static void put(const char *text) {
    CHECK(strlen(source) + strlen(text) < SOURCE_LIMIT);
    *text_copy(strchr(source, '\0'), text_of(text)) = '\0';
}

static void run(const char *name) {
    Confined confined = {source, name, "nop\n", .is_metered = true};
    confined_start(&confined);
    CHECK(instance_run(confined.instance) <= RUN_FAILED);
    if (strstr(confined.written[1], "has not been granted\n") != NULL) {
        Counters counters = meter_read(confined.instance);
        CHECK(counters.requests == 1 && counters.responses == 1);
        refused++;
    }
    confined_end(&confined);
    source[0] = '\0';
}

static const char *const arguments[][BUILTIN_PADDED] = {
    {"1", "1", "1", "1", "1"},
    {"probe.tmp", "s.", "s.", "a", "b"},
    {"s.", "probe.tmp", "ENVIRONMENT", "a", "b"},
    {"stdin", "1", "1", "1", "1"},
    {"T", "19990101", "S", "", ""},
    {"N", "86400", "T", "", ""},
    {"PID", "a+", "a", "a", "a"},
    {"PTIME", "\xC3\xA9", "a", "a", "a"},
};

static void call_builtin(const Signature *signature, const char *const *words, size_t count) {
    put("call ");
    put(signature->name);
    for (size_t index = 0; index < count; index++) {
        put(index > 0 ? ", '" : " '");
        put(words[index]);
        put("'");
    }
    run(NULL);
}

static void put_register(char letter) {
    static const char letters[] = "ifbsdyoIFBSDYO";
    char name[8];
    snprintf(name, sizeof name, "r%d", (int)(strchr(letters, letter) - letters));
    put(name);
}

static void put_argument(char letter, const char *word) {
    if (letter == 's') {
        put("\"");
        put(word);
        put("\"");
    } else if (strchr("nifbd", letter) != NULL) {
        put(letter == 'n' ? "18" : "1");
    } else {
        put_register(letter);
    }
}

static void call_primitive(const PrimitiveInfo *primitive, const char *const *words) {
    static const char *const types[] = {"int",     "float",  "boolean", "string",
                                        "decimal", "binary", "object"};
    put("namespace \"t\"\nroutine.gate \"\", -, 18\n");
    for (size_t index = 0; index < 2 * COUNT_OF(types); index++) {
        put(index < COUNT_OF(types) ? "register \"x\", \"." : "register \"x\", \"[1:*].");
        put(types[index % COUNT_OF(types)]);
        put("\"\n");
    }
    for (const char *at = primitive->parameters; (at = strchr(at, '&')) != NULL; at++) {
        put("lend [");
        put_register(at[1]);
        put("]\n");
    }
    put("primitive ");
    primitive->result[0] == 'v' ? put("-") : put_register(primitive->result[0]);
    put(", \"");
    put(primitive->name);
    put("\", [");
    size_t count = 0;
    for (const char *at = primitive->parameters; strchr("*+", *at) == NULL; at++) {
        if (*at == '&') {
            at++;
        } else {
            put(count > 0 ? ", " : "");
            put_argument(*at, words[count++ % BUILTIN_PADDED]);
        }
    }
    put("]\nfinish\n");
    run("test.rga");
}

static void use_streams(void) {
    static const char *const names[] = {"probe.tmp", "stdin", "stdout", "stderr", "/dev/stdin"};
    static const char *const commands[] = {"OPEN",
                                           "OPEN WRITE REPLACE",
                                           "CLOSE",
                                           "FLUSH",
                                           "SEEK 1",
                                           "RESET",
                                           "STATUS",
                                           "FSTAT",
                                           "READABLE",
                                           "CREATE",
                                           "QUERY EXISTS",
                                           "QUERY SIZE",
                                           "QUERY TIMESTAMP",
                                           "QUERY STREAMTYPE",
                                           "QUERY HANDLE",
                                           "QUERY POSITION READ"};
    for (size_t name = 0; name < COUNT_OF(names); name++) {
        for (size_t command = 0; command < COUNT_OF(commands); command++) {
            call_builtin(&signatures[BUILTIN_STREAM],
                         (const char *[]){names[name], "C", commands[command]}, 3);
        }
    }
}

static void use_instructions(void) {
    static const char *const programs[] = {
        "say 1; pull a; parse linein b; parse source c; parse version d; push a; queue b",
        "trace ?i; say 1 + 2",
        "call elsewhere",
        "interpret 'call \"./elsewhere\"'",
        "'true'",
        "address path 'true'",
        "address system 'true' with input stream 'probe.tmp' output stream 'probe.tmp'",
        "'EXECIO * DISKR probe.tmp (STEM s. FINIS'",
        "'EXECIO * DISKR PROBE (STEM s. FINIS'",
        "'EXECIO 0 DISKW probe.tmp (OPEN FINIS'",
        "numeric digits 30000; say length(7 ** 30000 / 3 ** 20000)",
        "do i = 1 to 999; s.i = random(); end; s.0 = 999; call SysStemSort 's.'",
    };
    for (size_t index = 0; index < COUNT_OF(programs); index++) {
        put(programs[index]);
        run(NULL);
    }
}

static noreturn void use_everything(void) {
    confine();
    for (size_t set = 0; set < COUNT_OF(arguments); set++) {
        for (const Signature *signature = signatures; signature < signatures + BUILTIN_COUNT;
             signature++) {
            for (size_t count = signature->required;
                 count <= size_min(signature->most, BUILTIN_PADDED); count++) {
                call_builtin(signature, arguments[set], count);
            }
        }
        for (size_t index = 0; index < PRIMITIVE_COUNT; index++) {
            call_primitive(&primitives[index], arguments[set]);
        }
    }
    use_streams();
    use_instructions();
    CHECK(refused >= FEWEST_REFUSED);
    for (;;) {
        syscall(SYS_exit_group, EXIT_SUCCESS); /* A sanitizer's _exit() makes other calls first. */
    }
}

int main(void) {
    source = mmap(NULL, SOURCE_LIMIT, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(source != MAP_FAILED);
    pid_t child = fork();
    if (child == 0) {
        use_everything();
    }
    int status = 0;
    CHECK(child > 0 && waitpid(child, &status, 0) == child);
    fputs(source, stderr);
    CHECK(status == 0);
    return 0;
}

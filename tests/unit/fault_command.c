/* Every fault in the command, whose main() is called in a child process. It succeeds, or fails and
 * names the fault, and a file that it replaces is then either whole or as it was. */
#include "fault_sweep.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum {
    CHECKPOINT_STATUS = 75,
    NATIVE_STRIDE = 499, /* LLVM allocates tens of thousands of times. */
};

int __real_main(int count, char **words);
int __wrap_main(int count, char **words);

static const char old[] = "what the file held before";

typedef struct {
    int status;
    char output[SWEEP_TEXT_LIMIT];
    char error[SWEEP_TEXT_LIMIT];
} Outcome;

static Outcome outcome;
static rlim_t file_size_limit = RLIM_INFINITY;

/* The command leaves its memory to the system, which a sanitizer would call a leak. */
static void leave(int status, void *context) {
    fflush(NULL);
    _exit(status);
}

static void be_command(const char *line, InjectionKind kind) {
    char *words[16] = {"regulus"};
    int count = 1;
    for (char *rest = strdup(line); rest != NULL;) {
        words[count++] = strsep(&rest, " ");
    }
    CHECK(freopen("/dev/null", "r", stdin) != NULL && freopen("output", "a", stdout) != NULL);
    CHECK(dup2(open("error", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO) >= 0);
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_size_limit, file_size_limit}) == 0 ||
          file_size_limit == RLIM_INFINITY);
    on_exit(leave, NULL);
    spared_descriptor = STDERR_FILENO;
    injection->kind = kind;
    exit(__real_main(count, words));
}

/* Output is added to that of earlier commands in the trial, and only the first meets faults. */
static void command(const char *line) {
    InjectionKind kind = atomic_exchange(&injection->kind, INJECT_NOTHING);
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        be_command(line, kind);
    }
    int status = 0;
    CHECK(waitpid(child, &status, 0) == child);
    injector_disarm();
    sweep_get_file("output", outcome.output);
    sweep_get_file("error", outcome.error);
    EXPECT(WIFEXITED(status), outcome.error);
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void blame(void) {
    injection->kind = sweeps.kind;
    sweep_blame(outcome.error);
}

static bool has_succeeded(void) {
    if (outcome.status != 0) {
        blame();
    }
    return outcome.status == 0;
}

static bool is_as_it_was(const char *path) {
    char now[SWEEP_TEXT_LIMIT];
    return sweep_get_file(path, now) == strlen(old) && strcmp(now, old) == 0;
}

/* Running */

static const char greeting[] = "do n = 1 to 2; say copies('hello, ', n) || 'world'; end";
static const char greeted[] = "hello, world\nhello, hello, world\n";

static void expect_greeting(void) {
    size_t length = has_succeeded() ? sizeof greeted : strlen(outcome.output);
    EXPECT(strncmp(outcome.output, greeted, length) == 0, outcome.output);
}

static void run(void *line) {
    sweep_put_file("a.rexx", greeting);
    command(line);
    expect_greeting();
}

/* The tools and the profiler write the file `made`. */

static bool make(const char *line, const char *made) {
    sweep_put_file("a.rexx", greeting);
    sweep_put_file("b.rexx", "return 'unused'");
    sweep_put_file(made, old);
    command(line);
    if (!has_succeeded()) {
        EXPECT(is_as_it_was(made), "the old file was damaged");
    }
    return outcome.status == 0;
}

static void use_tool(void *line) {
    const char *made = strrchr(line, ' ') + 1;
    if (make(line, made)) {
        command(made);
        EXPECT(strcmp(outcome.output, greeted) == 0, outcome.error);
    }
}

/* A run that fails is still profiled. */
static void profile(void *context) {
    char text[SWEEP_TEXT_LIMIT];
    sweep_put_file("a.rexx", greeting);
    sweep_put_file("made.csv", old);
    command("--profile=made.csv a.rexx");
    expect_greeting();
    size_t length = sweep_get_file("made.csv", text);
    bool is_whole =
        length > 0 && strncmp(text, "kind,", strlen("kind,")) == 0 && text[length - 1] == '\n';
    EXPECT(is_whole || (outcome.status != 0 && is_as_it_was("made.csv")), text);
}

/* The C library's streams do not write through the injector, so the system is made to refuse. */
static void cut_profile_short(void) {
    sweep_put_file("a.rexx", greeting);
    sweep_put_file("made.html", old);
    file_size_limit = 1000;
    command("--profile=made.html a.rexx");
    file_size_limit = RLIM_INFINITY;
    CHECK(outcome.status != 0 && strstr(outcome.error, strerror(EFBIG)) != NULL);
    CHECK(is_as_it_was("made.html"));
    sweep_empty_folder();
}

/* Checkpoints */

static void stop_job(void) {
    sweep_put_file("a.rexx", "signal on failure; signal on notready\n"
                             "call lineout 'log', 'hello, world'\n"
                             "'kill -TERM $PPID'\n"
                             "do 2; end\n"
                             "say linein('log'); say 'hello, hello, world'; exit\n"
                             "notready: call lineout 'stderr', stream('log', 'D')\n"
                             "failure: exit 1");
    sweep_put_file("job.rgf", old);
    command("--checkpoint job.rgf a.rexx");
}

static void checkpoint(void *context) {
    stop_job();
    if (outcome.status == CHECKPOINT_STATUS) {
        command("resume job.rgf");
        EXPECT(outcome.status == 0 && strcmp(outcome.output, greeted) == 0, outcome.error);
        return;
    }
    EXPECT(is_as_it_was("job.rgf"), "the old file was damaged");
    expect_greeting();
    blame();
}

static void resume(void *context) {
    char before[SWEEP_TEXT_LIMIT];
    char after[SWEEP_TEXT_LIMIT];
    injector_disarm();
    stop_job();
    size_t length = sweep_get_file("job.rgf", before);
    injection->kind = sweeps.kind;
    command("resume job.rgf");
    expect_greeting();
    EXPECT(sweep_get_file("job.rgf", after) == length && memcmp(before, after, length) == 0,
           "the checkpoint was damaged");
}

#if defined(HAS_NATIVE_MODULE) && !defined(REGULUS_SANITIZE)
/* Only the compiler's thread is refused, so nothing may come of it but that the program is
 * interpreted. One that insists on native code is told if the module cannot be started. */
static void compile_natively(void *line) {
    sweep_put_file("a.rexx", "do n = 1 to arg(1); sum = n // 7 + n; end; say sum - n");
    command(line);
    bool is_refused = strstr(line, "=native") != NULL && outcome.status > 0 &&
                      strstr(outcome.error, "there is no native engine") != NULL;
    sweeps.refusals += is_refused;
    EXPECT(is_refused || (outcome.status == 0 && strcmp(outcome.output, "-1\n") == 0),
           outcome.error);
}
#endif

int __wrap_main(int count, char **words) {
    injection =
        mmap(NULL, sizeof *injection, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(injection != MAP_FAILED);
    sweep_begin(words);
    cut_profile_short();
    sweep("run", "a file", run, "--engine=threaded a.rexx");
    sweep("compile", "a module", use_tool, "compile a.rexx -o made.rgb");
    sweep("compile", "to assembly", use_tool, "compile -S a.rexx -o made.rga");
    sweep("link", "two files", use_tool, "link a.rexx b.rexx -o made.rgb");
    sweep("write", "a profile", profile, NULL);
    sweep("write", "a checkpoint", checkpoint, NULL);
    sweep("resume", "a checkpoint", resume, NULL);
#if defined(HAS_NATIVE_MODULE) && !defined(REGULUS_SANITIZE)
    injection->spares_main_thread = true;
    sweeps.stride = count > 2 ? strtoul(words[2], NULL, 10) : NATIVE_STRIDE;
    sweep("native", "insistently", compile_natively, "--engine=native a.rexx 7000");
    sweeps.stride *= 4;
    sweep("native", "when hot", compile_natively, "--native=foreground=1,warmup=0 a.rexx 7000000");
#endif
    return sweep_end();
}

/* What it costs to cross between a running program and its host.
 *
 *     build/crossings build/compat/libregina.so.3 [PEER]
 *
 * Each crossing is timed through regulus.h, through the SAA interface of the first library, and
 * through that of the peer, which is by default the system's libregina.so.3. */
#define INCL_REXXSAA
#include <regulus.h>
#include <rexxsaa.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 9,
    LONGEST = 100000,
};

/* ECHO gives its argument back. A command is counted, and COPY copies the variable S to ROW.7. */
static const char *const crossings[] = {
    "r = echo(s)",
    "s; r = s",
    "call copy; r = row.7",
    "say s; r = s",
};

static size_t bytes_received;

static void require(bool holds, const char *problem) {
    if (!holds) {
        (void)fprintf(stderr, "crossings: %s\n", problem);
        exit(2);
    }
}

/* Through regulus.h */

static rgl_reply our_echo(rgl_instance *instance, const rgl_request *request) {
    return rgl_answer(instance, request->arguments[0]);
}

static rgl_reply our_copy(rgl_instance *instance, const rgl_request *request) {
    rgl_string value;
    rgl_get(instance, rgl_text("S"), RGL_DIRECT, &value);
    rgl_set(instance, rgl_text("ROW.7"), RGL_DIRECT, value);
    return RGL_ANSWERED;
}

static rgl_reply our_count(rgl_instance *instance, const rgl_request *request) {
    bytes_received += request->arguments[0].length;
    return RGL_ANSWERED;
}

static bool run_ours(const char *source) {
    rgl_image *image = rgl_admit("macro", rgl_text(source), NULL, NULL);
    require(image != NULL, "the macro was refused");
    rgl_options options = {
        .functions = (const rgl_binding[]){{"ECHO", our_echo}, {"COPY", our_copy}},
        .function_count = 2,
        .environments = &(const rgl_binding){"HOST", our_count},
        .environment_count = 1,
        .services = &(const rgl_binding){"SAY", our_count},
        .service_count = 1,
        .environment = "HOST",
    };
    rgl_instance *instance = rgl_start(image, &options, NULL, 0);
    bool is_right = instance != NULL && rgl_run(instance) == RGL_FINISHED &&
                    strcmp(rgl_result(instance).bytes, "1") == 0;
    rgl_instance_free(instance);
    rgl_image_free(image);
    return is_right;
}

/* Through the SAA interface */

static void *library; /* That is being timed. */

#define SAA(name) ((__typeof__(name) *)dlsym(library, #name))

static __typeof__(RexxVariablePool) *variable_pool;

static APIRET saa_echo(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    if (arguments[0].strlength > result->strlength) {
        result->strptr = malloc(arguments[0].strlength);
        require(result->strptr != NULL, "no memory");
    }
    result->strlength = arguments[0].strlength;
    memcpy(result->strptr, arguments[0].strptr, result->strlength);
    return 0;
}

static APIRET saa_copy(PCSZ name, ULONG count, PRXSTRING arguments, PCSZ queue, PRXSTRING result) {
    static char value[LONGEST];
    SHVBLOCK request = {.shvname = {1, "S"}, .shvvalue = {LONGEST, value}, .shvvaluelen = LONGEST};
    request.shvcode = RXSHV_FETCH;
    variable_pool(&request);
    request.shvname = (RXSTRING){5, "ROW.7"};
    request.shvcode = RXSHV_SET;
    variable_pool(&request);
    result->strlength = 0;
    return 0;
}

static APIRET saa_command(PRXSTRING command, PUSHORT flags, PRXSTRING result) {
    bytes_received += command->strlength;
    *flags = RXSUBCOM_OK;
    result->strptr[0] = '0';
    result->strlength = 1;
    return 0;
}

static LONG saa_say(LONG function, LONG subfunction, PEXIT parameters) {
    bytes_received += ((RXSIOSAY_PARM *)parameters)->rxsio_string.strlength;
    return RXEXIT_HANDLED;
}

static void *open_library(const char *path) {
    library = dlopen(path, RTLD_NOW);
    require(library != NULL, dlerror());
    SAA(RexxRegisterFunctionExe)("ECHO", saa_echo);
    SAA(RexxRegisterFunctionExe)("COPY", saa_copy);
    SAA(RexxRegisterSubcomExe)("HOST", saa_command, NULL);
    SAA(RexxRegisterExitExe)("SAY", saa_say, NULL);
    return library;
}

static bool run_saa(char *source) {
    variable_pool = SAA(RexxVariablePool);
    RXSTRING program[2] = {{strlen(source), source}};
    RXSYSEXIT exits[] = {{"SAY", RXSIO}, {NULL, RXENDLST}};
    char buffer[RXAUTOBUFLEN];
    SHORT code = 0;
    APIRET failure = SAA(RexxStart)(0, NULL, "macro", program, "HOST", RXSUBROUTINE, exits, &code,
                                    &(RXSTRING){sizeof buffer, buffer});
    free(program[1].strptr);
    return failure == 0 && code == 1;
}

/* Timing */

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void compare(const char *crossing, int length, void *const libraries[3]) {
    int trips = length < LONGEST ? 50000 : 500;
    char source[200];
    (void)snprintf(source, sizeof source, "s = copies('x', %d); do %d; %s; end; return r == s",
                   length, trips, crossing);
    double best[3] = {1e18, 1e18, 1e18};
    size_t received[3];
    for (int turn = 0; turn < 3 * ROUNDS; turn++) {
        library = libraries[turn % 3];
        bytes_received = 0;
        double start = now();
        require(library != NULL ? run_saa(source) : run_ours(source), "a wrong result");
        double taken = (now() - start) / trips;
        best[turn % 3] = taken < best[turn % 3] ? taken : best[turn % 3];
        received[turn % 3] = bytes_received;
    }
    require(received[0] == received[2] && received[1] == received[2], "the hosts saw other things");
    printf("%-22s%8d%12.0f%12.0f%12.0f%8.2f%8.2f\n", crossing, length, best[0], best[1], best[2],
           best[2] / best[0], best[2] / best[1]);
}

int main(int count, char **words) {
    require(count == 2 || count == 3, "usage: crossings LIBRARY [PEER]");
    /* Both have the same name, so once ours is loaded the peer's would mean ours too. */
    void *peer = open_library(count > 2 ? words[2] : "libregina.so.3");
    void *const libraries[] = {NULL, open_library(words[1]), peer};
    printf("%-22s%8s%12s%12s%12s%16s\n", "ns a crossing", "bytes", "regulus.h", "our SAA", "peer",
           "times faster");
    for (size_t index = 0; index < sizeof crossings / sizeof *crossings; index++) {
        compare(crossings[index], 12, libraries);
        compare(crossings[index], LONGEST, libraries);
    }
    return 0;
}

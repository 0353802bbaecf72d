/* STREAM: a stream's state, and Regina's commands. A command is parsed whole before it acts. */
#include "base/scan.h"
#include "builtins/argument.h"
#include "builtins/streams.h"
#include "host/file.h"
#include "host/position.h"
#include "value/number.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    Runtime *runtime;
    Catalog *catalog;
    Value name;
    Text whole;
    Text rest; /* Starts with a word, or is empty. */
} Request;

static Value value_of(const Request *request, const char *string) {
    return string_from_text(request->runtime, text_of(string));
}

static Value or_empty(Value value) {
    return value != VALUE_NONE ? value : VALUE_EMPTY;
}

/* Parsing */

static noreturn void reject(const Request *request, const char *expectation) {
    FAULT_RAISE(&request->runtime->fault, ERROR(40, 91), text_of(expectation), request->whole);
}

static void skip_to(Request *request, const char *at) {
    const char *end = text_end(request->rest);
    request->rest = text_between(scan_past_blanks(at, end), end);
}

static Text next_word(const Request *request) {
    Text rest = request->rest;
    return scan_take_word(&rest);
}

static bool accept(Request *request, const char *keyword) {
    Text word = next_word(request);
    if (!text_is_word(word, keyword)) {
        return false;
    }
    skip_to(request, text_end(word));
    return true;
}

static void expect_end(const Request *request) {
    if (request->rest.length > 0) {
        reject(request, "command has a word that does not belong");
    }
}

/* Accepts a keyword that must be the command's last. */
static bool accept_last(Request *request, const char *keyword) {
    if (!accept(request, keyword)) {
        return false;
    }
    expect_end(request);
    return true;
}

static Unit parse_unit(Request *request) {
    return !accept(request, "CHAR") && accept(request, "LINE") ? UNIT_LINE : UNIT_CHARACTER;
}

/* State */

/* Null unless the stream is open. */
static Stream *find_open(const Request *request, Side side) {
    Stream *stream = catalog_find(request->catalog, request->name, side);
    return stream != NULL && stream_is_open(stream) ? stream : NULL;
}

/* For a program that asks how a stream is, and so will find out that it did not open. May be null.
 */
static const Stream *inquire(const Request *request) {
    Stream *stream = catalog_find(request->catalog, request->name, SIDE_READ);
    if (stream != NULL) {
        stream->refusal = 0;
    }
    return stream;
}

static const char *state_of(const Stream *stream) {
    if (stream == NULL || stream->problem == 0) {
        return stream != NULL && stream_is_open(stream) ? "READY" : "UNKNOWN";
    }
    return stream->problem == STREAM_AT_END || stream->problem == EINTR ? "NOTREADY" : "ERROR";
}

static Value error_answer(const Request *request, int problem) {
    char answer[24];
    snprintf(answer, sizeof answer, "ERROR:%d", problem);
    return value_of(request, answer);
}

static Value reset(const Request *request) {
    Stream *stream = catalog_find(request->catalog, request->name, SIDE_READ);
    if (stream != NULL) {
        stream->problem = 0;
    }
    return value_of(request, state_of(stream));
}

/* Opening, flushing and closing */

typedef struct {
    bool reads;
    bool writes;
    bool replaces;
    bool is_unbuffered;
} Mode;

static Value open_stream(const Request *request, Mode mode, const char *success) {
    Catalog *catalog = request->catalog;
    Side side = mode.writes ? SIDE_WRITE : SIDE_READ;
    int problem = stream_close(catalog, catalog_enter(catalog, request->name, side));
    Stream *stream = catalog_enter(catalog, request->name, side);
    if (problem == 0 && !stream->is_standard) {
        problem =
            mode.replaces ? stream_replace(catalog, stream) : stream_ready(catalog, stream, side);
    }
    if (problem == 0 && !stream->is_standard && mode.reads) {
        problem = stream_ready(catalog, stream, SIDE_READ);
    }
    stream->is_unbuffered = problem == 0 && mode.is_unbuffered;
    streams_conclude(request->runtime, stream, request->name, problem, VALUE_EMPTY);
    return problem == 0 ? value_of(request, success) : error_answer(request, problem);
}

/* IBM's options. Every stream is shared and keeps its bytes as they are, so only one matters. */
static bool accept_option(Request *request, Mode *mode) {
    if (accept(request, "NOBUFFER")) {
        mode->is_unbuffered = true;
        return true;
    }
    return accept(request, "BINARY") || accept(request, "SHARED") || accept(request, "SHAREREAD") ||
           accept(request, "SHAREWRITE");
}

static Value run_open(Request *request) {
    Mode mode = {.reads = true, .writes = true};
    if (accept(request, "READ")) {
        mode.writes = false;
    } else if (accept(request, "WRITE")) {
        mode.reads = false;
    } else {
        accept(request, "BOTH");
    }
    mode.replaces = mode.writes && !accept(request, "APPEND") && accept(request, "REPLACE");
    while (accept_option(request, &mode)) {
    }
    expect_end(request);
    return open_stream(request, mode, "READY:");
}

static Value close_stream(const Request *request) {
    int problem = streams_close(request->runtime, request->name);
    return problem == 0 ? value_of(request, "UNKNOWN") : error_answer(request, problem);
}

static Value flush_stream(const Request *request) {
    Stream *stream = find_open(request, SIDE_WRITE);
    if (stream != NULL) {
        streams_conclude(request->runtime, stream, request->name,
                         stream_flush(request->catalog, stream), VALUE_EMPTY);
    }
    return value_of(request, state_of(stream));
}

/* Positions */

typedef struct {
    char origin; /* One of = < + - */
    int64_t distance;
    Unit unit;
} Move;

static Move parse_offset(Request *request) {
    Move move = {.origin = '='};
    if (request->rest.length > 0 && memchr("=<+-", request->rest.bytes[0], 4) != NULL) {
        move.origin = request->rest.bytes[0];
        skip_to(request, request->rest.bytes + 1);
    }
    Text word = next_word(request);
    Value distance = string_from_text(request->runtime, word);
    bool is_whole = number_to_whole(request->runtime, distance, true, &move.distance);
    value_release(request->runtime, distance);
    if (!is_whole || move.distance < 0) {
        reject(request, "command needs an offset: a whole number, perhaps after = < + or -");
    }
    skip_to(request, text_end(word));
    return move;
}

static int move_side(Catalog *catalog, Stream *stream, Side side, Move move, int64_t *position) {
    int problem = 0;
    *position = 0;
    if (move.origin == '<') {
        problem = position_end(catalog, stream, side, move.unit, position);
        /* In Regina, reading from "<0" gives the last character. */
        *position -= side == SIDE_READ && move.unit == UNIT_CHARACTER && *position > 1;
    } else if (move.origin != '=') {
        problem = position_get(catalog, stream, side, move.unit, position);
    }
    *position += move.origin == '<' || move.origin == '-' ? -move.distance : move.distance;
    return problem != 0 ? problem : position_set(catalog, stream, side, move.unit, *position);
}

/* With no side named, it moves those that are open. */
static Value run_seek(Request *request) {
    Move move = parse_offset(request);
    bool reads = accept(request, "READ");
    bool writes = !reads && accept(request, "WRITE");
    move.unit = parse_unit(request);
    expect_end(request);
    Stream *stream = catalog_enter(request->catalog, request->name, SIDE_READ);
    if (!reads && !writes) {
        writes = stream->writer.port.kind != PORT_CLOSED;
        reads = true;
    }
    int64_t position = 0;
    int problem = writes ? move_side(request->catalog, stream, SIDE_WRITE, move, &position) : 0;
    if (problem == 0 && reads) {
        problem = move_side(request->catalog, stream, SIDE_READ, move, &position);
    }
    return streams_conclude(request->runtime, stream, request->name, problem,
                            value_from_integer(problem == 0 ? position : 0));
}

/* Zero if the stream has none. */
static int64_t position_of(const Request *request, Stream *stream, Side side, Unit unit) {
    int64_t position = 0;
    return position_get(request->catalog, stream, side, unit, &position) == 0 ? position : 0;
}

static Value query_position(Request *request) {
    bool writes = !accept(request, "READ") && !accept(request, "SYS") && accept(request, "WRITE");
    Side side = writes ? SIDE_WRITE : SIDE_READ;
    Unit unit = parse_unit(request);
    expect_end(request);
    Stream *stream = find_open(request, side);
    return stream != NULL ? value_from_integer(position_of(request, stream, side, unit))
                          : VALUE_EMPTY;
}

/* Questions */

/* Null if there is no such file. */
static const char *type_of(const Request *request) {
    struct stat status;
    if (file_status(request->catalog, request->name, &status) != 0) {
        return NULL;
    }
    const Stream *stream = find_open(request, SIDE_READ);
    bool is_output = stream != NULL && stream->is_standard && stream->writer.port.descriptor >= 0;
    if ((S_ISREG(status.st_mode) || S_ISBLK(status.st_mode)) && !is_output) {
        return "PERSISTENT";
    }
    return S_ISDIR(status.st_mode) ? "UNKNOWN" : "TRANSIENT";
}

static Value describe_status(const Request *request) {
    Stream *stream = find_open(request, SIDE_READ);
    if (stream == NULL) {
        return VALUE_EMPTY;
    }
    const char *sides = stream->writer.port.kind == PORT_CLOSED   ? "READ"
                        : stream->reader.port.kind == PORT_CLOSED ? "WRITE"
                                                                  : "READ/WRITE";
    const char *type = type_of(request);
    char answer[160];
    snprintf(answer, sizeof answer, "%s READ: char=%jd line=%jd WRITE: char=%jd line=%jd %s", sides,
             (intmax_t)position_of(request, stream, SIDE_READ, UNIT_CHARACTER),
             (intmax_t)position_of(request, stream, SIDE_READ, UNIT_LINE),
             (intmax_t)position_of(request, stream, SIDE_WRITE, UNIT_CHARACTER),
             (intmax_t)position_of(request, stream, SIDE_WRITE, UNIT_LINE),
             type != NULL ? type : "UNKNOWN");
    return value_of(request, answer);
}

static Value query_handle(const Request *request) {
    const Stream *stream = find_open(request, SIDE_READ);
    if (stream == NULL) {
        return VALUE_EMPTY;
    }
    int descriptor = stream->writer.port.descriptor;
    descriptor = descriptor >= 0 ? descriptor : stream->reader.port.descriptor;
    return descriptor >= 0 ? value_from_integer(descriptor) : VALUE_EMPTY;
}

static Value spell_time(const Request *request, time_t moment, bool is_american) {
    Host *host = instance_of(request->runtime)->host;
    int64_t microseconds = 0;
    if (!__builtin_mul_overflow(moment, 1000000, &microseconds)) {
        moment += host_zone_offset(host, microseconds);
    }
    struct tm local;
    if (gmtime_r(&moment, &local) == NULL) {
        return VALUE_EMPTY;
    }
    int year = local.tm_year + 1900;
    int month = local.tm_mon + 1;
    char answer[80];
    snprintf(answer, sizeof answer, "%02d-%02d-%02d %02d:%02d:%02d", is_american ? month : year,
             is_american ? local.tm_mday : month, is_american ? year % 100 : local.tm_mday,
             local.tm_hour, local.tm_min, local.tm_sec);
    return value_of(request, answer);
}

static Value query_file(Request *request) {
    struct stat status;
    bool exists = file_status(request->catalog, request->name, &status) == 0;
    Value answer = VALUE_EMPTY;
    if (accept_last(request, "EXISTS")) {
        bool is_named = exists && request->name != VALUE_EMPTY;
        answer = is_named ? builtin_qualify(request->runtime, &request->name, 1) : answer;
    } else if (accept_last(request, "SIZE")) {
        answer = value_from_integer(status.st_size);
    } else if (accept_last(request, "DATETIME")) {
        answer = exists ? spell_time(request, status.st_mtime, true) : answer;
    } else if (accept_last(request, "TIMESTAMP")) {
        answer = exists ? spell_time(request, status.st_mtime, false) : answer;
    } else if (accept_last(request, "MODIFYTIME") || accept_last(request, "CREATETIME")) {
        answer = string_from_text(request->runtime, TEXT_OF_INTEGER(exists ? status.st_mtime : 0));
    } else if (accept_last(request, "ACCESSTIME")) {
        answer = string_from_text(request->runtime, TEXT_OF_INTEGER(exists ? status.st_atime : 0));
    } else {
        reject(request, "command QUERY must be followed by one of EXISTS SIZE DATETIME TIMESTAMP "
                        "MODIFYTIME CREATETIME ACCESSTIME HANDLE STREAMTYPE POSITION SEEK");
    }
    return exists ? answer : VALUE_EMPTY;
}

static Value run_query(Request *request) {
    inquire(request);
    if (accept(request, "POSITION") || accept(request, "SEEK")) {
        return query_position(request);
    }
    if (accept_last(request, "HANDLE")) {
        return query_handle(request);
    }
    if (accept_last(request, "STREAMTYPE")) {
        const char *type = type_of(request);
        return value_of(request, type != NULL ? type : "");
    }
    return query_file(request);
}

/* Commands */

static Value describe_file(const Request *request) {
    return or_empty(file_describe(request->catalog, request->name));
}

static const struct {
    char word[7];
    Mode mode;
} short_opens[] = {
    {"READ", {.reads = true}},
    {"WRITE", {.writes = true}},
    {"APPEND", {.writes = true}},
    {"UPDATE", {.reads = true, .writes = true}},
    {"CREATE", {.writes = true, .replaces = true}},
};

static const struct {
    char word[11];
    int way;
} permissions[] = {{"READABLE", R_OK}, {"WRITABLE", W_OK}, {"EXECUTABLE", X_OK}};

static const struct {
    char word[7];
    Value (*run)(const Request *request);
} single_words[] = {
    {"CLOSE", close_stream},     {"FLUSH", flush_stream},  {"RESET", reset},
    {"STATUS", describe_status}, {"FSTAT", describe_file},
};

static Value run_command(Request *request) {
    if (accept(request, "OPEN")) {
        return run_open(request);
    }
    if (accept(request, "QUERY")) {
        return run_query(request);
    }
    if (accept(request, "SEEK") || accept(request, "POSITION")) {
        return run_seek(request);
    }
    for (size_t index = 0; index < COUNT_OF(single_words); index++) {
        if (accept_last(request, single_words[index].word)) {
            return single_words[index].run(request);
        }
    }
    for (size_t index = 0; index < COUNT_OF(short_opens); index++) {
        if (accept_last(request, short_opens[index].word)) {
            return open_stream(request, short_opens[index].mode, "");
        }
    }
    for (size_t index = 0; index < COUNT_OF(permissions); index++) {
        if (accept_last(request, permissions[index].word)) {
            int way = permissions[index].way;
            return value_from_integer(file_allows(request->runtime, request->name, way));
        }
    }
    reject(request,
           "command must be one of OPEN CLOSE FLUSH QUERY SEEK POSITION RESET STATUS FSTAT "
           "READABLE WRITABLE EXECUTABLE READ WRITE APPEND UPDATE CREATE");
}

Value builtin_stream(Runtime *runtime, const Value *arguments, size_t count) {
    char option = argument_option(runtime, arguments, 1, "CDS", 'S');
    if ((option == 'C') != argument_given(arguments, 2)) {
        FAULT_RAISE(&runtime->fault, option == 'C' ? ERROR(40, 3) : ERROR(40, 4),
                    TEXT_OF_INTEGER(option == 'C' ? 3 : 2));
    }
    Request request = {runtime, streams_catalog(runtime), arguments[0]};
    if (option != 'C') {
        const Stream *stream = inquire(&request);
        return value_of(&request, option == 'S'    ? state_of(stream)
                                  : stream != NULL ? stream_describe(stream->problem)
                                                   : "");
    }
    request.rest = request.whole = TEXT(runtime, arguments[2]);
    skip_to(&request, request.rest.bytes);
    return run_command(&request);
}

/* Loading PCRE2, and the cache of compiled patterns. */
#include "builtins/typed/regex_engine.h"

#include "builtins/typed/parts.h"
#include "value/charges.h"

#include <dlfcn.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define LIBRARY_NAME "libpcre2-8.so.0"

#define LIBRARY_FUNCTIONS(X)  \
    X(compile)                \
    X(code_free)              \
    X(compile_context_create) \
    X(general_context_create) \
    X(pattern_info)           \
    X(get_error_message)      \
    X(get_ovector_pointer)    \
    X(jit_compile)            \
    X(jit_match)              \
    X(match)                  \
    X(match_context_create)   \
    X(match_data_create)      \
    X(set_callout)            \
    X(set_match_limit)

enum {
    PATTERNS = 32,
    /* Machine code costs about as much to make as this much work does without it. A search counts
     * for the bytes that it has before it, and some more. */
    WORK_FOR_MACHINE_CODE = 4096,
    WORK_OF_SEARCH = 32,
    /* A generous bound on its size: a page, and so much for each byte of the compiled pattern. */
    MACHINE_CODE_PAGE = 4096,
    MACHINE_CODE_RATIO = 64,
};

typedef struct {
    void *handle;
#define X(name) __typeof__(pcre2_##name##_8) *name;
    LIBRARY_FUNCTIONS(X)
#undef X
} Library;

struct CompiledPattern {
    Value source; /* Held. */
    RegexPreference preference;
    pcre2_code *code; /* Null in a vacant entry. */
    size_t work;
    bool is_machine_code;
    void *ballast; /* Stands in the heap for the machine code, which is mapped outside it. */
    uint64_t last_use;
};

struct RegexCache {
    RegexState state;
    Value checked; /* The latest subject beyond ASCII that was found to be UTF-8. Held. */
    Library pcre;
    pcre2_compile_context *compiling; /* These three, and all that they make, are in the heap. */
    pcre2_match_data *match;
    pcre2_match_context *context;
    const PCRE2_SIZE *offsets; /* In `match`. */
    uint64_t uses;
    uint64_t units;  /* That the running search has used, if it is metered. */
    size_t position; /* Of its latest callout. */
    CompiledPattern patterns[PATTERNS];
};

static void close_cache(RegexCache *cache) {
    if (cache->pcre.handle == NULL) {
        return;
    }
    for (size_t index = 0; index < PATTERNS; index++) {
        cache->pcre.code_free(cache->patterns[index].code);
    }
    dlclose(cache->pcre.handle);
    cache->pcre.handle = NULL;
}

static RegexCache *cache_of(Runtime *runtime) {
    if (UNLIKELY(runtime->regex_cache == NULL)) {
        runtime->regex_cache = heap_allocate_zeroed(&runtime->heap, sizeof(RegexCache));
        runtime->close_regex_cache = close_cache;
    }
    return runtime->regex_cache;
}

RegexState *regex_engine_state(Runtime *runtime) {
    return &cache_of(runtime)->state;
}

/* A metered pattern has a callout before each item, and so for each step of backtracking. False
 * once the search has used more than can be paid for. */
static bool count_step(Runtime *runtime, size_t position) {
    RegexCache *cache = runtime->regex_cache;
    size_t distance = size_max(position, cache->position) - size_min(position, cache->position);
    cache->position = position;
    cache->units += CHARGES_PER_ELEMENT + (distance >> RATE_STEP);
    return (int64_t)cache->units <= runtime->fuel.balance + FUEL_CREDIT;
}

/* The callout. A negative answer abandons the search. */
static int poll_interrupt(pcre2_callout_block *block, void *context) {
    Runtime *runtime = context;
    if (runtime->fuel.is_metered && !count_step(runtime, block->current_position)) {
        return PCRE2_ERROR_CALLOUT;
    }
    return runtime_must_halt(runtime) ? PCRE2_ERROR_CALLOUT : 0;
}

/* False if the library lacks a function. */
static bool find_functions(Library *pcre) {
    bool is_complete = true;
#define X(name)                                            \
    pcre->name = dlsym(pcre->handle, "pcre2_" #name "_8"); \
    is_complete &= pcre->name != NULL;
    LIBRARY_FUNCTIONS(X)
#undef X
    return is_complete;
}

static void *lend(size_t size, void *heap) {
    return heap_lend(heap, size);
}

static void take_back(void *block, void *heap) {
    heap_take_back(heap, block);
}

/* The library stays for the life of the process, so that a host does not map it for each instance.
 */
static COLD void load(Runtime *runtime, RegexCache *cache) {
    Library pcre = {.handle = dlopen(LIBRARY_NAME, RTLD_NOW | RTLD_NODELETE)};
    if (pcre.handle == NULL || !find_functions(&pcre)) {
        if (pcre.handle != NULL) {
            dlclose(pcre.handle);
        }
        signals_raise(&runtime->fault, SIGNAL_FAILURE,
                      "regular expressions need " LIBRARY_NAME ", which could not be loaded");
    }
    cache->pcre = pcre;
    pcre2_general_context *memory = pcre.general_context_create(lend, take_back, &runtime->heap);
    if (memory != NULL) {
        cache->compiling = pcre.compile_context_create(memory);
        cache->match = pcre.match_data_create(1, memory);
        cache->context = pcre.match_context_create(memory);
    }
    if (memory == NULL || cache->compiling == NULL || cache->match == NULL ||
        cache->context == NULL) {
        close_cache(cache);
        heap_exhausted(&runtime->heap);
    }
    cache->offsets = pcre.get_ovector_pointer(cache->match);
    pcre.set_callout(cache->context, poll_interrupt, runtime);
    pcre.set_match_limit(cache->context, UINT32_MAX);
}

static noreturn void give_up(const RegexSearch *search, int error) {
    if (error == PCRE2_ERROR_NOMEMORY || error == PCRE2_ERROR_HEAP_FAILED) {
        heap_exhausted(&search->runtime->heap);
    }
    PCRE2_UCHAR reason[FAULT_INSERT_LIMIT / 2] = "";
    search->runtime->regex_cache->pcre.get_error_message(error, reason, sizeof reason);
    signals_raise(&search->runtime->fault, SIGNAL_INVALID_ARGUMENTS, "%s: \"%.*s\"",
                  (const char *)reason, SIGNALS_QUOTED(search->pattern));
}

static COLD pcre2_code *compile(const RegexSearch *search, RegexCache *cache,
                                RegexPreference preference) {
    Runtime *runtime = search->runtime;
    unicode_check(runtime, search->pattern);
    if (cache->pcre.handle == NULL) {
        load(runtime, cache);
    }
    regex_dialect_translate(&runtime->heap, parts_begin(runtime), search->pattern, preference);
    Text source = vector_text(&runtime->scratch);
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code = cache->pcre.compile((PCRE2_SPTR)source.bytes, source.length,
                                           PCRE2_UTF | PCRE2_DOTALL | PCRE2_ALLOW_EMPTY_CLASS |
                                               (runtime->fuel.is_metered ? PCRE2_AUTO_CALLOUT : 0),
                                           &error, &offset, cache->compiling);
    if (code == NULL) {
        give_up(search, error);
    }
    return code;
}

static bool has_source(const CompiledPattern *compiled, const RegexSearch *search, Value pattern) {
    return compiled->source == pattern ||
           (value_is_object(compiled->source) &&
            text_equal(TEXT(search->runtime, compiled->source), search->pattern));
}

/* Null if the pattern is plain. */
static CompiledPattern *find_compiled(const RegexSearch *search, Value pattern,
                                      RegexPreference preference) {
    RegexCache *cache = cache_of(search->runtime);
    CompiledPattern *oldest = cache->patterns;
    for (size_t index = 0; index < PATTERNS && oldest->code != NULL; index++) {
        CompiledPattern *compiled = &cache->patterns[index];
        if (compiled->code != NULL && compiled->preference == preference &&
            has_source(compiled, search, pattern)) {
            compiled->last_use = ++cache->uses;
            return compiled;
        }
        oldest = compiled->last_use < oldest->last_use ? compiled : oldest;
    }
    if (regex_dialect_is_plain(search->pattern)) {
        return NULL;
    }
    pcre2_code *code = compile(search, cache, preference);
    cache->pcre.code_free(oldest->code);
    heap_take_back(&search->runtime->heap, oldest->ballast);
    value_release(search->runtime, oldest->source);
    *oldest = (CompiledPattern){value_retain(pattern), preference, code, .last_use = ++cache->uses};
    return oldest;
}

void regex_engine_begin(Runtime *runtime, RegexSearch *search, Value subject, Value pattern,
                        RegexPreference preference) {
    search->runtime = runtime;
    search->subject = subject;
    search->text = string_text(runtime, subject, &search->buffers[0]);
    search->pattern = string_text(runtime, pattern, &search->buffers[1]);
    fuel_spend(runtime, FUEL_SIZED, search->pattern.length);
    search->compiled = find_compiled(search, pattern, preference);
    /* PCRE2 would check the rest of the subject again for every match. */
    RegexCache *cache = runtime->regex_cache;
    if (subject != cache->checked && !unicode_is_ascii(runtime, subject)) {
        unicode_check(runtime, search->text);
        value_store(runtime, &cache->checked, value_retain(subject));
    }
}

static COLD bool make_machine_code(Runtime *runtime, CompiledPattern *compiled) {
    const Library *pcre = &runtime->regex_cache->pcre;
    size_t size = 0;
    pcre->pattern_info(compiled->code, PCRE2_INFO_SIZE, &size);
    size = MACHINE_CODE_PAGE + size * MACHINE_CODE_RATIO;
    compiled->ballast =
        heap_share(&runtime->heap, size) == size ? heap_lend(&runtime->heap, size) : NULL;
    return compiled->ballast != NULL && pcre->jit_compile(compiled->code, PCRE2_JIT_COMPLETE) == 0;
}

bool regex_engine_find(RegexSearch *search, const char *from, Text *match) {
    Text text = search->text;
    CompiledPattern *compiled = search->compiled;
    if (compiled == NULL) {
        *match = (Text){
            charges_find(search->runtime, text_between(from, text_end(text)), search->pattern),
            search->pattern.length};
        return match->bytes != NULL;
    }
    RegexCache *cache = search->runtime->regex_cache;
    /* Machine code takes other steps, and whether there is any depends on the cache. */
    if (!search->runtime->fuel.is_metered && compiled->work < WORK_FOR_MACHINE_CODE) {
        compiled->work += (size_t)(text_end(text) - from) + WORK_OF_SEARCH;
        compiled->is_machine_code =
            compiled->work >= WORK_FOR_MACHINE_CODE && make_machine_code(search->runtime, compiled);
    }
    int result;
    do {
        runtime_poll(search->runtime);
        cache->units = 0;
        cache->position = (size_t)(from - text.bytes);
        result = (compiled->is_machine_code ? cache->pcre.jit_match : cache->pcre.match)(
            compiled->code, (PCRE2_SPTR)text.bytes, text.length, (size_t)(from - text.bytes),
            PCRE2_NO_UTF_CHECK, cache->match, cache->context);
        fuel_owe(&search->runtime->fuel, FUEL_SIZED, cache->units);
        fuel_require(search->runtime, result == PCRE2_ERROR_CALLOUT);
    } while (result == PCRE2_ERROR_CALLOUT);
    if (result == PCRE2_ERROR_NOMATCH) {
        return false;
    }
    if (result < 0) {
        give_up(search, result);
    }
    *match = text_between(text.bytes + cache->offsets[0], text.bytes + cache->offsets[1]);
    return true;
}

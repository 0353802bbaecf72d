/* Whatever a frozen file's bytes are, a thaw refuses it with a reason or gives an instance that
 * runs. Each mutant has its checksum made right. `freezing_mutants ROUNDS [SEED [FILE...]]` looks
 * harder. */
#include "thawed.h"

#include "module/format.h"

enum {
    USUAL_ROUNDS = 6,
    FIXTURE_WEIGHT = 50,
    ASSEMBLY_WEIGHT = 10, /* Only those few scripts have procedure values. */
    MOST_FUEL = 20000,
    MOMENTS = 2,     /* At which each script is frozen. */
    TYPED_SHARE = 4, /* Typed scripts take longer to link, so only one in so many is used. */
};

static uint64_t state;
static size_t refused, thawed;

static size_t pick(size_t limit) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (size_t)(state >> 33) % limit;
}

/* Module files have their own checksum and their own test, so this starts after them. */
static size_t past_modules(const char *file) {
    size_t offset = FORMAT_HEADER_SIZE;
    while (memcmp(file + offset, "STRS", FORMAT_TAG_SIZE) != 0) {
        offset += FORMAT_TAG_SIZE + FORMAT_LENGTH_SIZE +
                  lanes_load_word(file + offset + FORMAT_TAG_SIZE, FORMAT_LENGTH_SIZE);
    }
    return offset;
}

static void mutate(char *file, size_t length) {
    size_t end = length - FORMAT_CHECKSUM_SIZE;
    size_t start = pick(20) == 0 ? 0 : past_modules(file) - 4;
    for (size_t changes = 1 + pick(8) / 6; changes > 0; changes--) {
        char *at = file + start + pick(end - start);
        const int choices[] = {*at + 1,       *at - 1,        *at ^ 1 << pick(8),
                               (int)pick(12), (int)pick(256), file[start + pick(end - start)]};
        *at = (char)choices[pick(COUNT_OF(choices))];
    }
    text_put_word(file + end, format_checksum((Text){file, end}));
}

static void try_mutant(const char *frozen, size_t length) {
    char *mutant = memcpy(malloc(length), frozen, length);
    mutate(mutant, length);
    Job job = {.engine = pick(2) == 0 ? &engine_switch : &engine_threaded};
    bool has_thawed = job_thaw(&job, (Text){mutant, length});
    free(mutant);
    CHECK(has_thawed || job.problem.text[0] != '\0');
    refused += !has_thawed;
    thawed += has_thawed;
    if (has_thawed && job_run(&job, (int64_t)pick(40)) == RUN_EXHAUSTED) {
        free(freeze_instance(job.instance, &length, &job.problem));
        job_run(&job, MOST_FUEL);
    }
    if (has_thawed) {
        job_end(&job);
    }
    free(job.output);
}

static void try_script(const char *path, size_t rounds) {
    Job job = {0};
    if (job_start(&job, path, NULL, NULL)) {
        job_run(&job, MOST_FUEL);
        size_t total = meter_read(job.instance).fixed_units;
        job_end(&job);
        CHECK(job_start(&job, path, NULL, pick(8) == 0 ? "R" : NULL));
        for (size_t moment = 0; moment < MOMENTS; moment++) {
            size_t length;
            char *frozen = job_run(&job, (int64_t)pick(total / MOMENTS + 1)) == RUN_EXHAUSTED
                               ? freeze_instance(job.instance, &length, &job.problem)
                               : NULL;
            for (size_t round = 0; frozen != NULL && round < rounds; round++) {
                try_mutant(frozen, length);
            }
            free(frozen);
        }
        job_end(&job);
    }
    free(job.output);
}

static void try_fixture(const char *name, size_t rounds) {
    glob_t found = {0};
    job_find(name, &found);
    Runtime runtime;
    runtime_init(&runtime, MEMORY_LIMIT, 1);
    Bytes frozen = {0};
    CHECK(host_read_file(&runtime.heap, found.gl_pathv[0], &frozen) == 0);
    while (rounds-- > 0) {
        try_mutant(frozen.items, frozen.count);
    }
    runtime_destroy(&runtime);
    globfree(&found);
}

int main(int count, char **words) {
    size_t rounds = count > 1 ? strtoull(words[1], NULL, 10) : USUAL_ROUNDS;
    state = count > 2 ? strtoull(words[2], NULL, 10) : 1;
    glob_t scripts = {0};
    job_find("scripts/*/*.[cr]*", &scripts);
    for (char **path = count > 3 ? words + 3 : scripts.gl_pathv; *path != NULL; path++) {
        if (count > 3 || strstr(*path, ".crexx") == NULL || pick(TYPED_SHARE) == 0) {
            try_script(*path, strstr(*path, ".rga") != NULL ? ASSEMBLY_WEIGHT * rounds : rounds);
        }
    }
    globfree(&scripts);
    /* The first has more kinds of frame and value than any script, and the second a float stack. */
    try_fixture("fixtures/frozen_1.rgf", FIXTURE_WEIGHT * rounds);
    try_fixture("fixtures/frozen_2.rgf", FIXTURE_WEIGHT * rounds / 4);
    printf("%zu refused, %zu thawed\n", refused, thawed);
    CHECK(thawed > refused / 10 && refused > thawed / 10);
    return 0;
}

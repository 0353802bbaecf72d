/* What the native module exports. A session owns the machine code that it has made. Only one
 * thread at a time may use it, and only `read` and `deliver` touch a job. */
#pragma once

#include "vm/tier/job.h"

typedef struct Session Session;

typedef struct {
    const char *stamp; /* This stays first, in every version. */
    /* Null if there cannot be one. `tuning` outlives it. */
    Session *(*open)(const Tuning *tuning);
    /* Returns the size of the job, in LLVM's instructions. */
    size_t (*read)(Session *session, const Job *job);
    /* False if the session can make no more code. What it has made stays. */
    bool (*compile)(Session *session);
    void (*deliver)(const Session *session, Job *job);
    void (*close)(Session *session);
} Backend;

#define BACKEND_SYMBOL "regulus_backend"

/* A digest of the sources and settings that the machine and its module must share. */
extern const char backend_stamp[];

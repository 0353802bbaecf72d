/* The library's own threads, which take none of the process's signals. */
#pragma once

#include "base/attributes.h"

#include <pthread.h>

/* False if it could not be made. */
bool thread_start(pthread_t *thread, size_t stack_size, void *(*run)(void *), void *context);

/* Whether another thread could run at the same time as this one. */
bool thread_has_spare_processor(void);

/* The processor time that this thread has used. */
int64_t thread_nanoseconds(void);

/* The one that this thread is on, or -1. */
int thread_processor(void);

/* Keeps this thread off that one, if it is allowed another. */
void thread_avoid(int processor);

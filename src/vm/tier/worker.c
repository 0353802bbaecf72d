/* The worker has a thread only while it has something to do, so an idle one costs nothing and
 * survives a fork. The foreground has one too, and joins it: LLVM needs more stack than a host's
 * thread may have. */
#include "vm/tier/worker.h"

#include "host/companion.h"
#include "host/thread.h"
#include "host/ticker.h"
#include "vm/tier/backend.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    STACK_SIZE = 16 << 20,

    /* Where it must take turns with the program, the worker may have an advance, and then a share
     * of the time that has passed. These are in nanoseconds. */
    ADVANCE = 16000000,
    SHARE = 30,
    COST_OF_INSTRUCTION = 15000,
    NAP = 10000000,
};

struct Worker {
    Tuning tuning;
    _Atomic WorkerState state;
    _Atomic pid_t thread_process; /* Zero while there is no thread. */

    /* The thread's own, while there is one. */
    const Backend *backend;
    Session *session;
    char problem[256];
    int64_t created_at;
    int64_t spent; /* By earlier threads. */

    pthread_mutex_t lock; /* Over the rest, and held while the job is touched. */
    Job *job;
    void (*finish)(Job *job);
    bool is_abandoned;
    int processor;      /* The program's, when the thread was started. */
    bool has_processor; /* The thread may have one of its own. */
};

/* A process and how many of its threads are in the module. Its child would find LLVM's locks taken
 * for ever, or the module half loaded. */
static _Atomic uint64_t visitors;

static bool enter_module(void) {
    uint64_t process = (uint64_t)getpid() << 32;
    uint64_t before = visitors;
    do {
        if ((uint32_t)before != 0 && before - (uint32_t)before != process) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&visitors, &before, process + (uint32_t)before + 1));
    return true;
}

static void leave_module(void) {
    visitors--;
}

static bool has_lost_thread(const Worker *worker) {
    pid_t process = worker->thread_process;
    return process != 0 && process != getpid();
}

static bool give_up(Worker *worker, const char *problem) {
    (void)snprintf(worker->problem, sizeof worker->problem, "%s", problem);
    return false;
}

static bool open_session(Worker *worker) {
    const Backend *backend =
        companion_load(REGULUS_MODULE, BACKEND_SYMBOL, worker->problem, sizeof worker->problem);
    if (backend == NULL) {
        return false;
    }
    if (strcmp(backend->stamp, backend_stamp) != 0) {
        return give_up(worker, REGULUS_MODULE " belongs to another build");
    }
    worker->backend = backend;
    worker->session = backend->open(&worker->tuning);
    return worker->session != NULL || give_up(worker, "LLVM cannot be started");
}

static void release(Worker *worker) {
    if (worker->session != NULL && enter_module()) {
        worker->backend->close(worker->session);
        leave_module();
    }
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

static bool can_afford(const Worker *worker, size_t instructions) {
    int64_t cost = thread_nanoseconds() + (int64_t)instructions * COST_OF_INSTRUCTION;
    return worker->tuning.foreground != 0 || worker->has_processor ||
           worker->spent + cost <= ADVANCE + (ticker_nanoseconds() - worker->created_at) / SHARE;
}

/* A low priority would do as much, but a busy machine could then keep the thread from ending, and
 * so the process. The lock is held before and after. */
static void save_up(Worker *worker, size_t instructions) {
    while (worker->job != NULL && !can_afford(worker, instructions)) {
        pthread_mutex_unlock(&worker->lock);
        nanosleep(&(struct timespec){.tv_nsec = NAP}, NULL);
        pthread_mutex_lock(&worker->lock);
    }
}

/* The lock is held before and after, but not while the code is made. */
static bool compile(Worker *worker) {
    save_up(worker, worker->backend->read(worker->session, worker->job));
    pthread_mutex_unlock(&worker->lock);
    bool can_go_on = worker->backend->compile(worker->session);
    pthread_mutex_lock(&worker->lock);
    if (worker->job != NULL) {
        worker->backend->deliver(worker->session, worker->job);
    }
    return can_go_on || give_up(worker, "no more code can be made");
}

/* The lock is held. */
static void settle(Worker *worker, bool is_useful) {
    if (!is_useful && worker->tuning.log > 0 && worker->tuning.report != NULL) {
        worker->tuning.report(worker->problem);
    }
    if (worker->job != NULL) {
        worker->finish(worker->job);
        worker->job = NULL;
    }
    worker->state = is_useful ? WORKER_IDLE : WORKER_USELESS;
    worker->thread_process = 0;
}

static void *run(void *context) {
    Worker *worker = context;
    /* A scheduler may leave a new thread to share its maker's processor, though another is idle. */
    worker->has_processor = thread_has_spare_processor();
    thread_avoid(worker->processor);
    bool has_entered = enter_module() || give_up(worker, "the process forked during a compilation");
    bool is_useful = has_entered && (worker->session != NULL || open_session(worker));
    pthread_mutex_lock(&worker->lock);
    if (is_useful && worker->job != NULL) {
        is_useful = compile(worker);
    }
    if (has_entered) {
        leave_module();
    }
    worker->spent += thread_nanoseconds();
    settle(worker, is_useful);
    bool is_abandoned = worker->is_abandoned;
    pthread_mutex_unlock(&worker->lock);
    if (is_abandoned) {
        release(worker);
    }
    return NULL;
}

/* Has the thread load the module and compile `job`, if that is not null. */
static void start(Worker *worker, Job *job, void (*finish)(Job *job), bool waits) {
    pthread_t thread;
    bool has_started = false;
    pthread_mutex_lock(&worker->lock);
    worker->job = job;
    worker->finish = finish;
    if (worker->state == WORKER_USELESS) {
        settle(worker, false);
    } else {
        worker->state = job != NULL ? WORKER_BUSY : WORKER_COLD;
        if (worker->thread_process == 0) {
            worker->thread_process = getpid();
            worker->processor = waits ? -1 : thread_processor();
            has_started = thread_start(&thread, STACK_SIZE, run, worker);
            if (!has_started) {
                settle(worker, give_up(worker, "a thread cannot be started"));
            }
        }
    }
    pthread_mutex_unlock(&worker->lock);
    if (has_started) {
        (void)(waits ? pthread_join(thread, NULL) : pthread_detach(thread));
    }
}

Worker *worker_create(const Tuning *tuning) {
    Worker *worker = malloc(sizeof *worker);
    if (worker != NULL) {
        *worker = (Worker){.tuning = *tuning,
                           .created_at = ticker_nanoseconds(),
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    }
    return worker;
}

const char *worker_insist(Worker *worker) {
    if (worker->thread_process == 0 && worker->state == WORKER_COLD) {
        start(worker, NULL, NULL, true);
    }
    return worker->state == WORKER_USELESS ? worker->problem : NULL;
}

WorkerState worker_state(const Worker *worker) {
    return has_lost_thread(worker) ? WORKER_USELESS : worker->state;
}

bool worker_has_thread(const Worker *worker) {
    return worker->thread_process == getpid();
}

void worker_submit(Worker *worker, Job *job, void (*finish)(Job *job)) {
    start(worker, job, finish, worker->tuning.foreground != 0);
}

void worker_destroy(Worker *worker) {
    if (worker == NULL || has_lost_thread(worker)) {
        return;
    }
    pthread_mutex_lock(&worker->lock);
    bool has_thread = worker->thread_process != 0;
    worker->job = NULL;
    worker->is_abandoned = true;
    pthread_mutex_unlock(&worker->lock);
    if (!has_thread) {
        release(worker);
    }
}

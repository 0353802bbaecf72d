/* The twin of ../richards.crexx, with pointers to tasks and packets. */
#include "twin.h"

typedef struct Task Task;

typedef struct Packet {
    struct Packet *link;
    Task *target;
    bool is_work;
    int datum;
    int letters[4];
} Packet;

struct Task {
    Task *(*run)(Task *task, Packet *packet);
    Packet *queue;
    bool is_waiting;
    bool is_held;
    int64_t count;   /* The idler's turns, or the worker's letter. */
    int choice;      /* The idler's random bits, or the worker's handler. */
    Packet *work;    /* A handler's, or the packet that a device has pending. */
    Packet *empties; /* A handler's. */
};

/* In order of priority. The first stands for none. */
static Task tasks[7];
static int64_t queued, held;

static void append(Packet **queue, Packet *packet) {
    while (*queue != NULL) {
        queue = &(*queue)->link;
    }
    packet->link = NULL;
    *queue = packet;
}

static Packet *remove_first(Packet **queue) {
    Packet *first = *queue;
    *queue = first->link;
    return first;
}

static Task *send(Task *task, Packet *packet) {
    Task *target = packet->target;
    packet->target = task;
    queued++;
    bool was_empty = target->queue == NULL;
    append(&target->queue, packet);
    return was_empty && target > task ? target : task;
}

static Task *suspend(Task *task) {
    task->is_waiting = true;
    return task;
}

static Task *hold(Task *task) {
    held++;
    task->is_held = true;
    return task - 1;
}

static Task *release(Task *task, Task *other) {
    other->is_held = false;
    return other > task ? other : task;
}

static Task *idler(Task *task, Packet *packet) {
    if (--task->count == 0) {
        return hold(task);
    }
    bool is_even = task->choice % 2 == 0;
    task->choice = is_even ? task->choice / 2 : (task->choice / 2) ^ 53256;
    return release(task, &tasks[is_even ? 5 : 6]);
}

static Task *worker(Task *task, Packet *packet) {
    if (packet == NULL) {
        return suspend(task);
    }
    task->choice = 7 - task->choice;
    packet->target = &tasks[task->choice];
    packet->datum = 0;
    for (int index = 0; index < 4; index++) {
        task->count = task->count % 26 + 1;
        packet->letters[index] = (int)task->count;
    }
    return send(task, packet);
}

static Task *handler(Task *task, Packet *packet) {
    if (packet != NULL) {
        append(packet->is_work ? &task->work : &task->empties, packet);
    }
    if (task->work != NULL && task->work->datum == 4) {
        return send(task, remove_first(&task->work));
    }
    if (task->work == NULL || task->empties == NULL) {
        return suspend(task);
    }
    task->empties->datum = task->work->letters[task->work->datum++];
    return send(task, remove_first(&task->empties));
}

static Task *device(Task *task, Packet *packet) {
    Packet *done = task->work;
    task->work = packet;
    if (packet != NULL) {
        return hold(task);
    }
    return done != NULL ? send(task, done) : suspend(task);
}

static Packet *take(Task *task) {
    if (!task->is_waiting) {
        return NULL;
    }
    task->is_waiting = false;
    return remove_first(&task->queue);
}

int main(int count, char **words) {
    tasks[1] = (Task){idler, .count = twin_size(count, words), .choice = 1};
    tasks[2] = (Task){worker, .is_waiting = true, .choice = 3};
    tasks[3] = tasks[4] = (Task){handler, .is_waiting = true};
    tasks[5] = tasks[6] = (Task){device, .is_waiting = true};
    static const int owners[] = {2, 2, 3, 3, 3, 4, 4, 4};
    static Packet packets[8];
    for (int index = 0; index < 8; index++) {
        packets[index] = (Packet){.target = &tasks[owners[index] + 2], .is_work = index < 2};
        append(&tasks[owners[index]].queue, &packets[index]);
    }
    for (Task *task = &tasks[6]; task != tasks;) {
        bool is_idle = task->is_waiting && task->queue == NULL;
        task = is_idle || task->is_held ? task - 1 : task->run(task, take(task));
    }
    printf("%" PRId64 " ", queued);
    return twin_finish(held);
}

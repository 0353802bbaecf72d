/* The back end that keeps the latest events in a buffer of fixed size. */
#pragma once

#include "vm/hooks.h"

enum {
    EVENTS_KEPT = 256,
};

typedef enum {
    EVENT_RUN_BEGIN,
    EVENT_RUN_END,
    EVENT_BEGIN,     /* `detail` is the Action. */
    EVENT_RETIRE,    /* The Reason. */
    EVENT_ABANDON,   /* The Unwind. */
    EVENT_FRAME,     /* The FrameChange. */
    EVENT_INTERRUPT, /* The InterruptStage. */
} EventKind;

typedef struct {
    const Image *image; /* With `position`, the instruction or the target; null if there is none. */
    uint32_t position;
    uint16_t detail;
    bool is_interpreted; /* The position is in an INTERPRET string's module. */
    uint8_t kind;
    uint8_t cause;
} Event;

typedef struct {
    uint64_t count; /* Of all that there have been. */
    Event ring[EVENTS_KEPT];
} Events;

/* A switch engine. Its instance's `observer` must be an Events, all zeros at first. */
extern const Engine engine_events;

/* Writes the events that are left, the oldest first, to the instance's error stream. */
void events_report(Instance *instance, const Events *events);

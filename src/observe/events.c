/* Recording events, and describing them afterwards. */
#include "observe/events.h"

#include "admit/typed/names.h"
#include "vm/late.h"

#include <stdio.h>

NOINLINE static void record(Events *events, Instance *instance, const Op *op, Event event) {
    if (op != NULL) {
        Place place = late_place(instance, instance->frame, instance->registers, op);
        event.image = place.image;
        event.position = late_position(place);
        event.is_interpreted = late_is_interpreted(place);
    }
    events->ring[events->count++ % EVENTS_KEPT] = event;
}

static void events_run_begin(Events *events, Instance *instance) {
    record(events, instance, NULL, (Event){.kind = EVENT_RUN_BEGIN});
}

static void events_run_end(Events *events, Instance *instance) {
    record(events, instance, NULL, (Event){.kind = EVENT_RUN_END});
}

static void events_begin(Events *events, Instance *instance, const Op *op, Action action) {
    record(events, instance, op, (Event){.kind = EVENT_BEGIN, .detail = (uint16_t)action});
}

static void events_retire(Events *events, Instance *instance, const Op *op, const Op *target,
                          Reason reason) {
    record(events, instance, target, (Event){.kind = EVENT_RETIRE, .detail = (uint8_t)reason});
}

static void events_abandon(Events *events, Instance *instance, Unwind unwind) {
    record(events, instance, NULL, (Event){.kind = EVENT_ABANDON, .detail = (uint8_t)unwind});
}

static void events_frame(Events *events, Instance *instance, FrameChange change, const Op *target) {
    record(events, instance, target, (Event){.kind = EVENT_FRAME, .detail = (uint8_t)change});
}

static void events_interrupt(Events *events, Instance *instance, InterruptStage stage,
                             Cause cause) {
    record(events, instance, NULL,
           (Event){.kind = EVENT_INTERRUPT, .detail = (uint8_t)stage, .cause = (uint8_t)cause});
}

#define HOOKS events
#include "vm/loop_switch.h"

const Engine engine_events = ENGINE("events");

static const char *detail_of(Event event) {
    static const char *const details[][6] = {
        [EVENT_RUN_BEGIN] = {"begin"},
        [EVENT_RUN_END] = {"end"},
        [EVENT_RETIRE] = {"next", "branch", "call", "return", "restart", "exit"},
        [EVENT_ABANDON] = {"", "error", "pending", "halt", "lostdigits", "signal"},
        [EVENT_FRAME] = {"call", "return", "interrupt", "entry"},
        [EVENT_INTERRUPT] = {"selected", "entered", "resumed", "terminated"},
    };
    return event.kind == EVENT_BEGIN ? code_action_names[event.detail]
                                     : details[event.kind][event.detail];
}

void events_report(Instance *instance, const Events *events) {
    static const char *const kinds[] = {"run",     "run",   "begin",    "retire",
                                        "abandon", "frame", "interrupt"};
    for (uint64_t index = events->count - size_min(events->count, EVENTS_KEPT);
         index < events->count; index++) {
        Event event = events->ring[index % EVENTS_KEPT];
        char place[64] = "";
        if (event.kind == EVENT_INTERRUPT) {
            (void)snprintf(place, sizeof place, " %s", hooks_cause_name(event.cause));
        } else if (event.is_interpreted) {
            (void)snprintf(place, sizeof place, " at %u in interpreted text", event.position);
        } else if (event.image != NULL) {
            (void)snprintf(place, sizeof place, " at %u, line %u", event.position,
                           names_line(event.image, event.position));
        }
        char line[sizeof place + 64];
        (void)snprintf(line, sizeof line, "%-9s %s%s\n", kinds[event.kind], detail_of(event),
                       place);
        host_report(instance->host, text_of(line));
    }
}

/* Reporting an error: the standard's two lines, the source with a caret, the variable that held the
 * offending value, and the chain of calls. */
#pragma once

#include "vm/walk.h"

enum {
    REPORT_LIMIT = 16 << 10,
};

typedef struct {
    size_t line; /* That its heading names, or zero. */
    size_t length;
    char bytes[REPORT_LIMIT];
} Report;

typedef struct {
    char bytes[16];
} ReportNumber;

/* "41" or "41.1". */
Text report_number(ErrorCode code, ReportNumber *number);

/* The message of the instance's fault. */
Text report_message(const Instance *instance, char buffer[FAULT_MESSAGE_LIMIT]);

/* Makes the report of that fault, or writes it to the error stream. */
void report_compose(Report *report, Instance *instance);
void report_error(Instance *instance);

/* The report of a fault in reading or compiling the program `name`, before any instance exists. */
Text report_rejection(Report *report, const Fault *fault, Text name, const Module *module);

/* The report of an error that belongs to no program. */
void report_sentence(Report *report, ErrorCode code, Text sentence);

/* The chain of calls that led to `walk`, alone. */
Text report_backtrace(Report *report, Instance *instance, const Walk *walk);

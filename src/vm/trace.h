/* TRACE: its setting, and its output in the form of section 8.3.26.1 of the standard. */
#pragma once

#include "vm/command.h"

/* The TRACE instruction. VALUE_NONE asks for the default. */
void trace_instruction(Instance *instance, Value setting);

bool trace_is_setting(Text setting);

/* Applies question marks and a letter. False, with nothing changed, if the letter is wrong. */
bool trace_change(Instance *instance, Text setting);

/* These are for the instruction at `pc`. */
void trace_clause(Instance *instance);
void trace_value(Instance *instance, TraceTag tag, Text text);
void trace_command(Instance *instance, Value command);
void trace_command_outcome(Instance *instance, Value command, CommandOutcome outcome, Value code);

/* Waits for input if tracing is interactive, and leaves `pc` at what is to run next. */
void trace_pause(Instance *instance);

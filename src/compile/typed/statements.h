/* The statements and functions that stand for calls of the library. A statement is read from just
 * after its keyword to the end of its clause, and gives a tree that is not yet checked. */
#pragma once

#include "compile/typed/checker.h"
#include "compile/typed/grammar.h"

Node *parsing_statement(Grammar *grammar);

Node *addressing_statement(Grammar *grammar);

/* A clause that is a command, from the token `first`. Its first term may have been read. */
Node *addressing_command(Grammar *grammar, Node *term, const Token *first);

Node *reports_msay(Grammar *grammar);
Node *reports_fsay(Grammar *grammar);
Node *reports_execio(Grammar *grammar);

/* The checked form of a call of VALUE or SYMBOL. Null for any other. */
Node *reflecting_call(Checker *checker, const Node *call);

Node *tracer_statement(Grammar *grammar);

/* Adds the calls that trace a routine, which has been checked and is in a file that has TRACE. */
void instrument_routine(Checker *checker);

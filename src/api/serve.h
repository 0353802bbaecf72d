/* Serving a program's requests with the host's callbacks. */
#pragma once

#include "api/handle.h"

/* Embedder.serve. */
bool serve_request(Instance *core, const Request *request, Answer *answer);

/* Whether the request that it is waiting on has been answered. */
bool serve_has_answer(const rgl_instance *instance);

/* Before an instance runs again: acts on the answer to the request that it was waiting on, or
 * forgets a request that has none, so that it is made afresh. */
void serve_resume(rgl_instance *instance);

/* A service or a typed command is asked for in the middle of an instruction, where no routine can
 * be called. */
bool serve_allows_calls(const rgl_instance *instance);

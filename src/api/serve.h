/* Serving a program's requests with the host's callbacks. */
#pragma once

#include "api/handle.h"

/* Embedder.serve. */
bool serve_request(Instance *core, const Request *request, Answer *answer);

/* Before an instance runs again: acts on the answer to the request that it was waiting on, or
 * forgets a request that has none, so that it is made afresh. */
void serve_resume(rgl_instance *instance);

/* A service is asked for in the middle of an instruction, where no routine can be called. */
bool serve_is_in_service(const rgl_instance *instance);

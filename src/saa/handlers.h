/* Calling what has been registered. rgl_package_function() and rgl_package_command() are here too.
 */
#pragma once

#include "saa/saa.h"

/* For a function that no file has: the end of the macro space. */
rgl_reply handlers_last_resort(rgl_instance *instance, const rgl_request *request);

/* Every handler, for an engine to dispatch among. */
#pragma once

#include "vm/handlers/branches.h"
#include "vm/handlers/control.h"
#include "vm/handlers/data.h"
#include "vm/handlers/operators.h"
#include "vm/handlers/services.h"
#include "vm/handlers/typed_calls.h"
#include "vm/handlers/typed_operators.h"
#include "vm/handlers/typed_places.h"
#include "vm/handlers/typed_regions.h"
#include "vm/handlers/typed_ring.h"

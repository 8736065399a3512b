// Values as they cross to and from the host. runtime/README.md says how they are written.
#pragma once

#include "vm.h"

JSValue values_decode(const uint8_t *message);

// The JSON lasts until the next call.
HostString values_encode(JSValueConst value);

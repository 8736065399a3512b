// Values as they cross to and from the host. runtime/README.md gives their JSON.
#pragma once

#include "vm.h"

// `revive` is the prelude's.
void values_prepare(JSValue revive);

// `json` must have room for one more byte.
JSValue values_decode(HostString json);

// The text lasts until the next call.
HostString values_encode(JSValueConst value);

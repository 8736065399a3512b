// All that is the same for every script and every match. snapshot.mjs runs it once, and drops the export.
#include "games.h"
#include "vm.h"

EXPORT("prepare") void prepare(void) {
    vm_prepare();
    arena_prepare();
    baseball_prepare();
}

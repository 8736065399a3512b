// The memory through which a custom game's strings and lists pass between the host and the bot. Every call uses it
// again. Only the generated game.c includes this.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "export.h"
#include "inbox.h"

enum { ALIGNMENT = 16, MIN_BLOCK_BYTES = 4096, MAX_BYTES = 1 << 29 };

static char *block;
static size_t size, used;

// A full block stays where it is, since this call still uses it. Each is at least twice the last, so growth ends.
void *bout_alloc(size_t bytes) {
    if (bytes > MAX_BYTES) abort();
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (used + bytes >= size) {
        size = 2 * size + bytes + MIN_BLOCK_BYTES;
        used = 0;
        if (!(block = malloc(size))) abort();
    }
    used += bytes;
    return block + used - bytes;
}

EXPORT("cabi_realloc")
void *cabi_realloc(void *old, size_t old_bytes, size_t align, size_t bytes) {
    (void)align;
    if (bout_param_inbox) return bout_param_inbox;
    void *fresh = bout_alloc(bytes);
    if (old_bytes) memcpy(fresh, old, old_bytes < bytes ? old_bytes : bytes);
    return fresh;
}

// Later calls will not use again what has been allocated so far.
static void keep_reserved(void) {
    if (!used) return;
    block += used;
    size -= used;
    used = 0;
}

// What was allocated stays readable until the next call.
static void end_call(void) {
    fflush(NULL);
    used = 0;
}

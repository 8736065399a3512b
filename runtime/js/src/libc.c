// The calls that libc makes of WASI preview 1, answered here so that the component needs no adapter.
#include <errno.h>

#include "host.h"

#define PREVIEW1(name) int32_t __imported_wasi_snapshot_preview1_##name

enum { WALL_CLOCK = 0 };

PREVIEW1(clock_time_get)(int32_t clock, int64_t, uint64_t *nanoseconds) {
    if (clock == WALL_CLOCK) {
        HostDatetime now;
        host_wall_now(&now);
        *nanoseconds = now.seconds * 1000000000 + now.nanoseconds;
    } else {
        *nanoseconds = host_monotonic_now();
    }
    return 0;
}

// There is no entropy, which the snapshot would freeze. Math.random has the bot's seed.
PREVIEW1(random_get)(int32_t, int32_t) { return ENOSYS; }

// There are no files. QuickJS prints only when it is about to abort.
PREVIEW1(fd_close)(int32_t) { return EBADF; }
PREVIEW1(fd_fdstat_get)(int32_t, int32_t) { return EBADF; }
PREVIEW1(fd_seek)(int32_t, int64_t, int32_t, int32_t) { return EBADF; }
PREVIEW1(fd_write)(int32_t, int32_t, int32_t, int32_t) { return EBADF; }

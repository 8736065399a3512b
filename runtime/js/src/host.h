// The component's imports, as the canonical ABI lowers them.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define IMPORT(interface, name) __attribute__((import_module(interface), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

typedef struct {
    char *bytes;
    size_t length;
} HostString;

typedef struct {
    uint64_t fuel, bank;
} HostLimits;

typedef struct {
    uint64_t seconds;
    uint32_t nanoseconds;
} HostDatetime;

typedef enum { FAULT_CRASH, FAULT_STACK_OVERFLOW, FAULT_BAD_ANSWER } Fault;

// A longer line would be a crash.
enum { HOST_LOG_LIMIT = 64 * 1024 };

IMPORT("bout:games/host@1.0.0", "budget") void host_budget(HostLimits *limits);
IMPORT("bout:games/host@1.0.0", "fuel-left") uint64_t host_fuel_left(void);
IMPORT("bout:games/host@1.0.0", "log") void host_log(const char *line, size_t length);

IMPORT("bout:script/loader@1.0.0", "source") void host_source(HostString *source);
IMPORT("bout:script/loader@1.0.0", "fail") void host_fail(Fault kind, const char *message, size_t length);

IMPORT("wasi:clocks/monotonic-clock@0.2.0", "now") uint64_t host_monotonic_now(void);
IMPORT("wasi:clocks/wall-clock@0.2.0", "now") void host_wall_now(HostDatetime *now);

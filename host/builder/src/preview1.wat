;; WASI preview 1 on WASI 0.2, for a bot: output, clocks, sleep, random numbers and exit.
;;
;; It never allocates, since a garbage-collected guest cannot be called back in the middle of a system call. Where the
;; host returns a value through memory, it borrows the guest's first 16 bytes and puts them back.
;; adapter.rs appends a function that returns an error code for each other one that the guest imports.

(import "env" "memory" (memory 0))
(import "wasi:cli/exit@0.2.0" "exit" (func $exit (param i32)))
(import "wasi:cli/stdout@0.2.0" "get-stdout" (func $get_stdout (result i32)))
(import "wasi:cli/stderr@0.2.0" "get-stderr" (func $get_stderr (result i32)))
(import "wasi:io/streams@0.2.0" "[method]output-stream.blocking-write-and-flush"
  (func $write_and_flush (param i32 i32 i32 i32)))
(import "wasi:io/poll@0.2.0" "[method]pollable.block" (func $block (param i32)))
(import "wasi:io/poll@0.2.0" "[resource-drop]pollable" (func $drop_pollable (param i32)))
(import "wasi:clocks/monotonic-clock@0.2.0" "now" (func $monotonic_now (result i64)))
(import "wasi:clocks/monotonic-clock@0.2.0" "subscribe-duration" (func $subscribe_duration (param i64) (result i32)))
(import "wasi:clocks/wall-clock@0.2.0" "now" (func $wall_now (param i32)))
(import "wasi:random/random@0.2.0" "get-random-u64" (func $random_u64 (result i64)))

;; Streams' handles, or 0 until first used.
(global $stdout (mut i32) (i32.const 0))
(global $stderr (mut i32) (i32.const 0))

;; Error codes: 8 is a bad descriptor, 28 an invalid argument, 29 an I/O error.

;; --- Output

(func $stream (param $fd i32) (result i32)
  (if (i32.eq (local.get $fd) (i32.const 1))
    (then
      (if (i32.eqz (global.get $stdout)) (then (global.set $stdout (call $get_stdout))))
      (return (global.get $stdout))))
  (if (i32.eqz (global.get $stderr)) (then (global.set $stderr (call $get_stderr))))
  (global.get $stderr))

;; Writes in the pieces of 4096 bytes that WASI allows. Returns 1 on failure.
(func $write (param $stream i32) (param $at i32) (param $left i32) (result i32)
  (local $low i64) (local $high i64) (local $length i32) (local $failed i32)
  (local.set $low (i64.load (i32.const 0)))
  (local.set $high (i64.load (i32.const 8)))
  (loop $pieces
    (if (i32.and (i32.ne (local.get $left) (i32.const 0)) (i32.eqz (local.get $failed)))
      (then
        (local.set $length
          (select (local.get $left) (i32.const 4096) (i32.lt_u (local.get $left) (i32.const 4096))))
        (call $write_and_flush (local.get $stream) (local.get $at) (local.get $length) (i32.const 0))
        (local.set $failed (i32.load8_u (i32.const 0)))
        (i64.store (i32.const 0) (local.get $low))
        (i64.store (i32.const 8) (local.get $high))
        (local.set $at (i32.add (local.get $at) (local.get $length)))
        (local.set $left (i32.sub (local.get $left) (local.get $length)))
        (br $pieces))))
  (local.get $failed))

(func $fd_write (export "fd_write")
  (param $fd i32) (param $buffers i32) (param $count i32) (param $written i32) (result i32)
  (local $total i32)
  (if (i32.gt_u (i32.sub (local.get $fd) (i32.const 1)) (i32.const 1)) (then (return (i32.const 8))))
  (loop $each
    (if (local.get $count)
      (then
        (if (call $write
              (call $stream (local.get $fd)) (i32.load (local.get $buffers)) (i32.load offset=4 (local.get $buffers)))
          (then (return (i32.const 29))))
        (local.set $total (i32.add (local.get $total) (i32.load offset=4 (local.get $buffers))))
        (local.set $buffers (i32.add (local.get $buffers) (i32.const 8)))
        (local.set $count (i32.sub (local.get $count) (i32.const 1)))
        (br $each))))
  (i32.store (local.get $written) (local.get $total))
  (i32.const 0))

;; The three streams are terminals (character devices that read and write but cannot seek), so C flushes each line.
(func $fd_fdstat_get (export "fd_fdstat_get") (param $fd i32) (param $stat i32) (result i32)
  (if (i32.gt_u (local.get $fd) (i32.const 2)) (then (return (i32.const 8))))
  (i64.store (local.get $stat) (i64.const 2))
  (i64.store offset=8 (local.get $stat) (i64.const 0x42))
  (i64.store offset=16 (local.get $stat) (i64.const 0))
  (i32.const 0))

;; --- Input: an empty stdin, and no arguments or variables

(func $fd_read (export "fd_read") (param $fd i32) (param i32 i32) (param $read i32) (result i32)
  (if (local.get $fd) (then (return (i32.const 8))))
  (i32.store (local.get $read) (i32.const 0))
  (i32.const 0))

(func $no_strings (export "args_sizes_get") (export "environ_sizes_get")
  (param $count i32) (param $size i32) (result i32)
  (i32.store (local.get $count) (i32.const 0))
  (i32.store (local.get $size) (i32.const 0))
  (i32.const 0))

(func $copy_no_strings (export "args_get") (export "environ_get") (param i32 i32) (result i32)
  (i32.const 0))

;; --- Time

;; In nanoseconds. Clock 0 is the wall clock; the monotonic one also stands for processor time.
(func $now (param $clock i32) (result i64)
  (local $low i64) (local $high i64)
  (if (local.get $clock) (then (return (call $monotonic_now))))
  (local.set $low (i64.load (i32.const 0)))
  (local.set $high (i64.load (i32.const 8)))
  (call $wall_now (i32.const 0))
  (i64.add (i64.mul (i64.load (i32.const 0)) (i64.const 1_000_000_000)) (i64.load32_u (i32.const 8)))
  (i64.store (i32.const 0) (local.get $low))
  (i64.store (i32.const 8) (local.get $high)))

(func $clock_time_get (export "clock_time_get") (param $clock i32) (param i64) (param $time i32) (result i32)
  (if (i32.gt_u (local.get $clock) (i32.const 3)) (then (return (i32.const 28))))
  (i64.store (local.get $time) (call $now (local.get $clock)))
  (i32.const 0))

(func $clock_res_get (export "clock_res_get") (param $clock i32) (param $resolution i32) (result i32)
  (if (i32.gt_u (local.get $clock) (i32.const 3)) (then (return (i32.const 28))))
  (i64.store (local.get $resolution) (i64.const 1))
  (i32.const 0))

;; Nanoseconds until a subscription is due. One on a descriptor is due at once.
;; Its fields, by offset: 0 user data, 8 kind (0 is a clock), 16 clock, 24 timeout, 40 flags (1 is absolute).
(func $delay (param $subscription i32) (result i64)
  (local $timeout i64) (local $now i64)
  (if (i32.load8_u offset=8 (local.get $subscription)) (then (return (i64.const 0))))
  (local.set $timeout (i64.load offset=24 (local.get $subscription)))
  (if (i32.and (i32.load16_u offset=40 (local.get $subscription)) (i32.const 1))
    (then (local.set $now (call $now (i32.load offset=16 (local.get $subscription))))))
  (select (i64.sub (local.get $timeout) (local.get $now)) (i64.const 0)
    (i64.gt_u (local.get $timeout) (local.get $now))))

;; Sleeps until the first subscription is due, and reports that one.
(func $poll_oneoff (export "poll_oneoff")
  (param $subscription i32) (param $event i32) (param $count i32) (param $events i32) (result i32)
  (local $first i32) (local $shortest i64) (local $delay i64) (local $timer i32)
  (if (i32.eqz (local.get $count)) (then (return (i32.const 28))))
  (local.set $first (local.get $subscription))
  (local.set $shortest (i64.const -1))
  (loop $each
    (if (i64.lt_u (local.tee $delay (call $delay (local.get $subscription))) (local.get $shortest))
      (then
        (local.set $shortest (local.get $delay))
        (local.set $first (local.get $subscription))))
    (local.set $subscription (i32.add (local.get $subscription) (i32.const 48)))
    (br_if $each (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))
  (if (i64.ne (local.get $shortest) (i64.const 0))
    (then
      (call $block (local.tee $timer (call $subscribe_duration (local.get $shortest))))
      (call $drop_pollable (local.get $timer))))
  ;; An event's fields: 0 user data, 8 error, 10 kind, 16 bytes ready, 24 flags.
  (i64.store (local.get $event) (i64.load (local.get $first)))
  (i64.store offset=8 (local.get $event) (i64.shl (i64.load8_u offset=8 (local.get $first)) (i64.const 16)))
  (i64.store offset=16 (local.get $event) (i64.const 0))
  (i64.store offset=24 (local.get $event) (i64.const 0))
  (i32.store (local.get $events) (i32.const 1))
  (i32.const 0))

(func $sched_yield (export "sched_yield") (result i32)
  (i32.const 0))

;; --- Random numbers and exit

(func $random_get (export "random_get") (param $at i32) (param $left i32) (result i32)
  (local $bits i64)
  (loop $words
    (if (i32.ge_u (local.get $left) (i32.const 8))
      (then
        (i64.store (local.get $at) (call $random_u64))
        (local.set $at (i32.add (local.get $at) (i32.const 8)))
        (local.set $left (i32.sub (local.get $left) (i32.const 8)))
        (br $words))))
  (if (local.get $left)
    (then
      (local.set $bits (call $random_u64))
      (loop $bytes
        (i64.store8 (local.get $at) (local.get $bits))
        (local.set $bits (i64.shr_u (local.get $bits) (i64.const 8)))
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (br_if $bytes (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))))
  (i32.const 0))

(func $proc_exit (export "proc_exit") (param $status i32)
  (call $exit (i32.ne (local.get $status) (i32.const 0)))
  (unreachable))

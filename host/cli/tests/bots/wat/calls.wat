;; An arena bot that makes another kind of call in each of its first ticks, for the profiler. It always waits.
(module
  (import "bout:games/host@1.0.0" "fuel-left" (func $fuel_left (result i64)))
  (memory (export "memory") 1)
  (type $plain (func))
  (table funcref (elem $count $recurse $relay $ask_host $grow $zigzag $fan_out $crash $spin))

  (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (call $leaf) (i32.const 1024))
  (func (export "bout:games/arena@1.0.0#start") (param i64 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32))
  (func $observe (export "bout:games/arena@1.0.0#observe")
    (param $tick i32) (param i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32) (result i32)
    (if (i32.lt_u (local.get $tick) (i32.const 9)) (then (call_indirect (type $plain) (local.get $tick))))
    (i32.const 0))

  ;; 4 fuel: 1 for being entered, and 3 instructions that are not free.
  (func $leaf nop (drop (i32.add (i32.const 1) (i32.const 2))))
  (func $"<b>&\"한\";x 1" (call $leaf))

  (func $count (call $leaf) (call $leaf) (call $"<b>&\"한\";x 1"))
  (func $recurse (call $down (i32.const 1000)))
  (func $down (param $left i32)
    (if (local.get $left) (then (call $down (i32.sub (local.get $left) (i32.const 1))))))
  (func $relay (call $pass_on) (call $leaf))
  (func $pass_on (return_call $leaf))
  (func $ask_host (drop (call $fuel_left)) (call $leaf))
  (func $grow (drop (memory.grow (i32.const 3))))
  (func $zigzag (call $zig (i32.const 5000)))
  (func $zig (param $left i32) (if (local.get $left) (then (call $zag (i32.sub (local.get $left) (i32.const 1))))))
  (func $zag (param $left i32) (call $zig (local.get $left)))

  ;; Every path through a tree 14 deep is another stack.
  (func $fan_out (call $fork (i32.const 14)))
  (func $fork (param $left i32)
    (if (local.get $left) (then (call $one_way (local.get $left)) (call $other_way (local.get $left)))))
  (func $one_way (param i32) (call $fork (i32.sub (local.get 0) (i32.const 1))))
  (func $other_way (param i32) (call $fork (i32.sub (local.get 0) (i32.const 1))))

  (func $crash (call $leaf) unreachable)
  (func $spin (loop $again (call $leaf) (br $again))))

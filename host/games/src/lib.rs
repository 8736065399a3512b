//! The rules of the arena and of number baseball.

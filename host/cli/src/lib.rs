//! Runs leagues of sandboxed game bots, and verifies them bit for bit.

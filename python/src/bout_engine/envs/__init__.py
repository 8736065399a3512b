"""The environments. Everything here needs the extra `rl`."""

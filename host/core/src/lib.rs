//! Games, players, the match loop, seeds, replays and their hashes.

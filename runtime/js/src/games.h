// The games that a script can play. Each file exports its game's interface.
#pragma once

void arena_prepare(void);
void baseball_prepare(void);

// The host asks cabi_realloc where to put a parameter's text. Each game has its own cabi_realloc, which gives this
// address while it is set.
#ifndef BOUT_INBOX_H
#define BOUT_INBOX_H

extern char *bout_param_inbox;

#endif

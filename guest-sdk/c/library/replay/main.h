// The main function that gives a bot the calls that `bout rerun --calls FILE` wrote. It is for your own machine only.
// Each game's file in this folder includes it, and defines what is declared here.
//
// The program prints each step's answer on stdout. Whatever the bot prints goes to stderr.
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../src/runtime.c"
#include "entropy.h"
#include "words.h"

static const char *game_name(void);
// Whether this SDK can read values of the types that the file describes.
static bool has_types(const char *json);
// These two read the rest of the line, and call the bot. replay_observe then calls begin_answer, and prints JSON.
static void replay_start(void);
static void replay_observe(void);

// The current step, for a conditional breakpoint.
int bout_replay_step;

static FILE *answers;

static void begin_answer(void) {
    fflush(stdout);
    fprintf(answers, "step %d: ", bout_replay_step);
}

static void read_first_line(void) {
    const char *last_break = strrchr(calls.text, '\n');
    bool is_whole = last_break && !last_break[1];
    const char *kind = read_line();
    calls.line_number = 0;
    if (!kind || strcmp(kind, "bout-calls")) {
        refuse_calls("it is not a file of calls; `bout rerun --calls FILE` writes one");
    }
    if (!is_whole) refuse_calls("it is cut off; write it again with `bout rerun --calls FILE`");
    const char *version = read_word();
    if (strcmp(version, "1")) refuse_calls("it has version %s, and this SDK reads version 1; update the SDK", version);
    if (strcmp(calls.word, game_name())) refuse_calls("it is for %s, and this bot plays %s", calls.word, game_name());
    calls.line_number = 1;
}

// The last line that starts the bot at or before this step, or else the first that starts it.
static const char *find_start(long step) {
    const char *found = NULL;
    for (const char *line = calls.next_line; *line; line = strchr(line, '\n') + 1) {
        if (!strncmp(line, "start ", 6) && (!found || atol(line + 6) <= step)) found = line;
    }
    calls.line_number = found ? calls.line_number : 0;
    if (!found) refuse_calls("it has no calls, so it may be cut off");
    return found;
}

static void read_setting(const char *kind) {
    if (!strcmp(kind, "types") && !has_types(read_word())) {
        refuse_calls("its types are not those of this bot's game.wit");
    } else if (!strcmp(kind, "budget")) {
        granted.fuel = read_unsigned(UINT64_MAX);
        granted.bank = read_unsigned(UINT64_MAX);
    } else if (!strcmp(kind, "param")) {
        size_t length;
        const char *key = read_text(&length);
        bout_set_param(key, read_text(&length));
    }
}

static void begin_call(void) {
    bout_replay_step = (int)read_unsigned(INT_MAX);
    fuel_left = read_unsigned(UINT64_MAX);
}

// Reads the file up to the setup. That is all that the bot's global initializers can ask for.
static void prepare(int argc, char **argv) {
    if (argc < 2 || argc > 3 || *argv[1] == '-' || (argc == 3 && argv[2][strspn(argv[2], "0123456789")])) {
        fprintf(stderr, "usage: %s FILE [STEP]\nWith STEP, begins at the bot's last restart up to that step.\n", *argv);
        exit(2);
    }
    load_calls(argv[1]);
    read_first_line();
    const char *start = find_start(argc == 3 ? atol(argv[2]) : 0);
    for (const char *kind; (kind = read_line()) != start;) read_setting(kind);
    begin_call();
    seed_entropy(read_unsigned(UINT64_MAX));
    if (!(answers = fdopen(dup(STDOUT_FILENO), "w"))) abort();
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

// These systems give a constructor the arguments, so it can run before the global initializers of C++.
#if defined(__GLIBC__) || defined(__APPLE__)
__attribute__((constructor(101))) static void prepare_early(int argc, char **argv) { prepare(argc, argv); }
#endif

// After a fault, the host makes a fresh instance. Here only a fresh program resets the globals, and debuggers follow
// it.
static _Noreturn void restart(char **argv) {
    char *step = read_word();
    if (atol(step) <= bout_replay_step) refuse_calls("its step is not after that of the call before");
    fflush(NULL);
    dup2(fileno(answers), STDOUT_FILENO);
    fclose(answers);
    execvp(argv[0], (char *[]){argv[0], argv[1], step, NULL});
    refuse_calls("cannot run %s again, to restart the bot: %s", argv[0], strerror(errno));
}

int main(int argc, char **argv) {
    if (!answers) prepare(argc, argv);
    replay_start();
    for (const char *kind; (kind = read_line());) {
        if (!strcmp(kind, "start")) restart(argv);
        if (strcmp(kind, "observe")) continue;
        begin_call();
        replay_observe();
        fprintf(answers, "\n");
        fflush(answers);
    }
    return 0;
}

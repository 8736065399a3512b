// Plays baseball with a script's callbacks.
#include <string.h>

#include "games.h"
#include "script.h"

#define INT(number) JS_NewInt32(ctx, number)

// In the order of the WIT's cases.
enum { ASK_SECRET, ASK_GUESS, ASK_NOTHING };
enum { WON, LOST, DRAWN, VERDICTS };

typedef enum { GAME_START, ROUND_START, TURN_START, TURN_END, ROUND_END, GAME_END, EVENTS } Event;

static const char *const CALLBACK_NAMES[EVENTS] = {"onGameStart", "onRoundStart", "onTurnStart",
                                                   "onTurnEnd",   "onRoundEnd",   "onGameEnd"};

// Has more digits than any code, so the referee counts a violation and the script plays on.
enum { NO_CODE = UINT16_MAX, MOST_DIGITS = 4 };

static struct {
    JSValue rules, turn_end, foe_turn, round_end, game_end;
} models;

static JSAtom callback_keys[EVENTS];
static JSValue verdict_words[VERDICTS];

static Script script;
static int digits;
static int tally[VERDICTS];

void baseball_prepare(void) {
    static const char *const VERDICT_NAMES[] = {"won", "lost", "drawn"};
    for (int i = 0; i < VERDICTS; i++)
        verdict_words[i] = vm_word(VERDICT_NAMES[i]);
    for (int i = 0; i < EVENTS; i++)
        callback_keys[i] = JS_NewAtom(ctx, CALLBACK_NAMES[i]);
    models.rules = vm_model("digits rounds turnLimit");
    models.turn_end = vm_model("result guess foe");
    models.foe_turn = vm_model("guess result");
    models.round_end = vm_model("verdict foeSecret");
    models.game_end = vm_model("verdict won lost drawn");
}

// Calls the script's callback, and frees `argument`, which is undefined if there is none.
static JSValue call(Event event, JSValue argument) {
    JSValue owner, answer = JS_UNDEFINED;
    JSValue callback = script_callback(&script, callback_keys[event], &owner);
    bool is_required = event == ROUND_START || event == TURN_START;
    if (JS_IsFunction(ctx, callback))
        answer = vm_call(callback, owner, !JS_IsUndefined(argument), &argument);
    else if (is_required || !(JS_IsUndefined(callback) || JS_IsNull(callback)))
        vm_fail(FAULT_CRASH, "%s is %s; it must be a function", CALLBACK_NAMES[event], vm_describe(callback));
    JS_FreeValue(ctx, callback);
    JS_FreeValue(ctx, argument);
    return answer;
}

static void tell(Event event, JSValueConst model, JSValue *fields) {
    JS_FreeValue(ctx, call(event, engine_object_like(ctx, model, fields)));
}

static JSValue code_text(int code) {
    char text[MOST_DIGITS];
    for (int i = digits - 1; i >= 0; i--, code /= 10)
        text[i] = '0' + code % 10;
    return JS_NewStringLen(ctx, text, digits);
}

static JSValue score(int strikes, int balls) { return JS_NewArrayFrom(ctx, 2, (JSValue[]){INT(strikes), INT(balls)}); }

// The value of a whole number that has at most `count` digits, or of a string that has exactly that many; else -1.
static int read_digits(JSValueConst value, int count) {
    if (JS_IsNumber(value)) {
        double number, limit = 1;
        JS_ToFloat64(ctx, &number, value);
        for (int i = 0; i < count; i++)
            limit *= 10;
        return number >= 0 && number < limit && number == (int)number ? (int)number : -1;
    }
    if (!JS_IsString(value))
        return -1;
    size_t length;
    const char *text = JS_ToCStringLen(ctx, &length, value);
    int number = length == (size_t)count ? 0 : -1;
    for (int i = 0; i < count && number >= 0; i++)
        number = text[i] >= '0' && text[i] <= '9' ? number * 10 + text[i] - '0' : -1;
    JS_FreeCString(ctx, text);
    return number;
}

static int read_array(JSValueConst array) {
    int64_t length;
    if (JS_GetLength(ctx, array, &length) < 0)
        vm_check(JS_EXCEPTION);
    int number = length == digits ? 0 : -1;
    for (int i = 0; i < digits && number >= 0; i++) {
        JSValue item = vm_check(JS_GetPropertyUint32(ctx, array, i));
        int digit = read_digits(item, 1);
        number = digit < 0 ? -1 : number * 10 + digit;
        JS_FreeValue(ctx, item);
    }
    return number;
}

static bool repeats_a_digit(int number) {
    unsigned seen = 0;
    for (int i = 0; i < digits; i++, number /= 10)
        seen |= 1u << number % 10;
    return __builtin_popcount(seen) < digits;
}

static int ask_for_code(Event event) {
    JSValue answer = call(event, JS_UNDEFINED);
    bool is_array = JS_IsArray(answer) || JS_GetTypedArrayType(answer) >= 0;
    int code = is_array ? read_array(answer) : read_digits(answer, digits);
    if (code < 0 || repeats_a_digit(code))
        vm_log("%s returned %s, which is no code; return %d different digits, such as \"%.*s\"", CALLBACK_NAMES[event],
               vm_describe(answer), digits, digits, "0123");
    JS_FreeValue(ctx, answer);
    return code < 0 ? NO_CODE : code;
}

EXPORT("bout:games/baseball@1.0.0#start")
void baseball_start(uint64_t seed, int code_digits, int rounds, int turn_limit, int won, int lost, int drawn,
                    int has_secret, int) {
    digits = code_digits;
    memcpy(tally, (int[]){won, lost, drawn}, sizeof tally);
    script = script_load(seed);
    tell(GAME_START, models.rules, (JSValue[]){INT(digits), INT(rounds), INT(turn_limit)});
    // Restarted in mid-round: the script sets the round up again, but its first secret stands.
    if (has_secret)
        JS_FreeValue(ctx, call(ROUND_START, JS_UNDEFINED));
}

EXPORT("bout:games/baseball@1.0.0#observe")
int baseball_observe(int ask, int, int, int guessed, int guess, int strikes, int balls, int foe_guessed, int foe_guess,
                     int foe_strikes, int foe_balls, int ended, int verdict, int has_foe_secret, int foe_secret) {
    if (guessed) {
        JSValue foe = JS_NULL;
        if (foe_guessed)
            foe = engine_object_like(ctx, models.foe_turn,
                                     (JSValue[]){code_text(foe_guess), score(foe_strikes, foe_balls)});
        tell(TURN_END, models.turn_end, (JSValue[]){score(strikes, balls), code_text(guess), foe});
    }
    if (ended) {
        tally[verdict]++;
        JSValue secret = has_foe_secret ? code_text(foe_secret) : JS_NULL;
        tell(ROUND_END, models.round_end, (JSValue[]){JS_DupValue(ctx, verdict_words[verdict]), secret});
    }
    if (ask != ASK_NOTHING)
        return ask_for_code(ask == ASK_SECRET ? ROUND_START : TURN_START);

    int outcome = tally[WON] > tally[LOST] ? WON : tally[WON] < tally[LOST] ? LOST : DRAWN;
    JSValue word = JS_DupValue(ctx, verdict_words[outcome]);
    tell(GAME_END, models.game_end, (JSValue[]){word, INT(tally[WON]), INT(tally[LOST]), INT(tally[DRAWN])});
    return 0;
}

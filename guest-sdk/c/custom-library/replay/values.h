// Holds a custom game's values in a replay, and prints them as JSON. Only the generated game.c includes this.
// The functions are inline, since a game need not use them all.

// Each list and string has a block of its own, so that a sanitizer sees a bot read past its end, or keep it too long.
typedef struct allocation {
    struct allocation *earlier;
    void *bytes;
} allocation;

static allocation *latest_allocation, *latest_of_setup;

void *bout_alloc(size_t bytes) {
    allocation *fresh = malloc(sizeof *fresh);
    if (!fresh || !(fresh->bytes = calloc(bytes ? bytes : 1, 1))) abort();
    fresh->earlier = latest_allocation;
    latest_allocation = fresh;
    return fresh->bytes;
}

static inline void keep_setup(void) { latest_of_setup = latest_allocation; }

static inline void free_all_but_setup(void) {
    while (latest_allocation != latest_of_setup) {
        allocation *last = latest_allocation;
        latest_allocation = last->earlier;
        free(last->bytes);
        free(last);
    }
}

static inline uint8_t *read_string(size_t *length) {
    const char *text = read_text(length);
    return memcpy(bout_alloc(*length), text, *length);
}

static inline void print_json(const char *json) { fputs(json, answers); }

static inline void print_integer(int64_t number) { fprintf(answers, "%" PRId64, number); }

// JSON has 64-bit integers as strings.
static inline void print_s64(int64_t number) { fprintf(answers, "\"%" PRId64 "\"", number); }
static inline void print_u64(uint64_t number) { fprintf(answers, "\"%" PRIu64 "\"", number); }

// With few digits, if they read back as the same number.
static inline void print_float(double number, bool is_single) {
    char text[32];
    for (int digits = is_single ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((is_single ? strtof(text, NULL) : strtod(text, NULL)) == number) break;
    }
    print_json(text);
}

static inline void print_string(const uint8_t *bytes, size_t length) {
    print_json("\"");
    for (size_t i = 0; i < length; i++) {
        bool is_quoted = bytes[i] == '"' || bytes[i] == '\\';
        fprintf(answers, bytes[i] < ' ' ? "\\u%04x" : is_quoted ? "\\%c" : "%c", bytes[i]);
    }
    print_json("\"");
}

static inline void print_char(uint32_t code) {
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    uint8_t bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6) bytes[i] = 0x80 | (code & 0x3f);
    bytes[0] = (uint8_t)(length == 1 ? code : 0xff00 >> length | code);
    print_string(bytes, length);
}

// A case that does not exist is printed as its number.
static inline void print_case(uint32_t position, const char *const *names, size_t count) {
    if (position < count) {
        fprintf(answers, "\"%s\"", names[position]);
    } else {
        print_integer(position);
    }
}

static inline void print_flags(uint32_t bits, const char *const *names, size_t count) {
    const char *comma = "";
    print_json("[");
    for (size_t i = 0; i < count; i++) {
        if (!(bits >> i & 1)) continue;
        fprintf(answers, "%s\"%s\"", comma, names[i]);
        comma = ",";
    }
    print_json("]");
}

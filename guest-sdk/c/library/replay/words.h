// Reads a file of calls, line by line and word by word. Only main.h includes this.
// The functions are inline, since a game need not use them all.

static struct {
    const char *path;
    char *text;
    char *word;      // The rest of the current line.
    char *next_line; // Empty at the end of the file.
    int line_number; // 0 if a problem is not with one line.
} calls;

__attribute__((format(printf, 1, 2))) static _Noreturn void refuse_calls(const char *format, ...) {
    fprintf(stderr, calls.line_number ? "error: %s, line %d: " : "error: %s: ", calls.path, calls.line_number);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\n");
    exit(2);
}

static inline void load_calls(const char *path) {
    calls.path = path;
    FILE *file = fopen(path, "rb");
    if (!file) refuse_calls("%s", strerror(errno));
    size_t length = 0;
    for (size_t capacity = 1 << 16; !feof(file); capacity *= 2) {
        if (!(calls.text = realloc(calls.text, capacity + 1))) abort();
        length += fread(calls.text + length, 1, capacity - length, file);
        if (ferror(file)) refuse_calls("%s", strerror(errno));
    }
    fclose(file);
    calls.text[length] = '\0';
    calls.next_line = calls.text;
}

// Gives its first word, or NULL at the end of the file.
static inline const char *read_line(void) {
    char *line = calls.next_line, *end = line + strcspn(line, "\n");
    if (!*line) return NULL;
    calls.line_number++;
    calls.next_line = end + (*end != '\0');
    *(end > line && end[-1] == '\r' ? end - 1 : end) = '\0';
    calls.word = line + strcspn(line, " ");
    if (*calls.word) *calls.word++ = '\0';
    return line;
}

static inline char *read_word(void) {
    char *word = calls.word;
    if (!*word) refuse_calls("it has too few words");
    calls.word += strcspn(word, " ");
    if (*calls.word) *calls.word++ = '\0';
    return word;
}

static inline void end_line(void) {
    if (*calls.word) refuse_calls("it has too many words");
}

static inline uint64_t read_unsigned(uint64_t max) {
    char *word = read_word(), *end;
    errno = 0;
    uint64_t number = strtoull(word, &end, 10);
    if (errno || end == word || *end || *word == '-' || number > max) {
        refuse_calls("\"%.40s\" is not an integer from 0 to %" PRIu64, word, max);
    }
    return number;
}

static inline int64_t read_signed(int64_t max) {
    char *word = read_word(), *end;
    errno = 0;
    int64_t number = strtoll(word, &end, 10);
    if (errno || end == word || *end || number > max || number < -max - 1) {
        refuse_calls("\"%.40s\" is not an integer from %" PRId64 " to %" PRId64, word, -max - 1, max);
    }
    return number;
}

static inline double read_float(void) {
    char *word = read_word(), *end;
    double number = strtod(word, &end);
    if (end == word || *end) refuse_calls("\"%.40s\" is not a number", word);
    return number;
}

// The length of a list. Each of its items has a word, so it is less than that of the line.
static inline size_t read_length(void) {
    uint64_t length = read_unsigned(UINT32_MAX);
    if (length > (uint64_t)(calls.next_line - calls.word)) refuse_calls("it has too few words");
    return (size_t)length;
}

// Decodes it in place, and puts a zero after it.
static inline char *read_text(size_t *length) {
    char *word = read_word();
    size_t digits = *word == 'x' ? strspn(word + 1, "0123456789abcdefABCDEF") : 1;
    if (digits % 2 || word[1 + digits]) refuse_calls("\"%.40s\" is not a string in hexadecimal", word);
    for (*length = 0; *length < digits / 2; ++*length) {
        char pair[] = {word[1 + 2 * *length], word[2 + 2 * *length], '\0'};
        word[*length] = (char)strtol(pair, NULL, 16);
    }
    word[*length] = '\0';
    return word;
}

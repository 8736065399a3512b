// The parameters of a bot that is compiled for your own machine. Only param.h includes this.

typedef struct native_param {
    struct native_param *next;
    bool is_set;
    char text[PARAM_BYTES];
    char key[];
} native_param;

static native_param *native_params;

static native_param *find_param(const char *key) {
    native_param *param = native_params;
    while (param && strcmp(param->key, key)) param = param->next;
    return param;
}

void bout_set_param(const char *key, const char *text) {
    if (text && strlen(text) >= PARAM_BYTES) {
        fprintf(stderr, "the parameter \"%s\" has over 32 KiB, which the host does not allow\n", key);
        abort();
    }
    native_param *param = find_param(key);
    if (!param) {
        if (!(param = malloc(sizeof *param + strlen(key) + 1))) abort();
        strcpy(param->key, key);
        param->next = native_params;
        native_params = param;
    }
    param->is_set = text;
    if (text) strcpy(param->text, text);
}

static bool fetch_param(const char *key, char *text) {
    const native_param *param = find_param(key);
    if (!param || !param->is_set) return false;
    strcpy(text, param->text);
    return true;
}

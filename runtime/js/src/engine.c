// QuickJS, unchanged, and the few functions that need its private types.
#include "quickjs.c"

#include "engine.h"

// A bad pattern's error is born with an empty stack, which would keep the parser from adding its line and column.
static JSValue compile_placed_regexp(JSContext *ctx, JSValueConst pattern, JSValueConst flags) {
    JSValue compiled = js_compile_regexp(ctx, pattern, flags);
    if (JS_IsException(compiled) && JS_IsError(ctx->rt->current_exception))
        set_value(ctx, &JS_VALUE_GET_OBJ(ctx->rt->current_exception)->u.object_data, JS_UNDEFINED);
    return compiled;
}

JSValue engine_compile(JSContext *ctx, const char *source, size_t length, const char *file, int first_line, int type) {
    int flags = type | JS_EVAL_FLAG_COMPILE_ONLY;
    ctx->compile_regexp = compile_placed_regexp;
    JSValue program = JS_EvalInternal(ctx, ctx->global_obj, source, length, file, first_line, flags, -1);
    ctx->compile_regexp = js_compile_regexp;
    return program;
}

JSValue engine_global(JSContext *ctx, JSAtom name) { return JS_GetGlobalVar(ctx, name, false); }

static bool use_of_opcode(int opcode, UseKind *kind) {
    switch (opcode) {
    case OP_define_func:
        *kind = USE_DECLARES_FUNCTION;
        return true;
    case OP_define_var:
        *kind = USE_DECLARES_VARIABLE;
        return true;
    case OP_get_var:
    case OP_get_var_undef:
        *kind = USE_READS;
        return true;
    case OP_put_var:
    case OP_make_var_ref:
    case OP_put_field:
        *kind = USE_ASSIGNS;
        return true;
    case OP_define_field:
    case OP_define_method:
        *kind = USE_DEFINES_PROPERTY;
        return true;
    default:
        return false;
    }
}

static void visit_code(const JSFunctionBytecode *code, Use use, bool nested, UseVisitor *visit, void *state) {
    const uint8_t *end = code->byte_code_buf + code->byte_code_len;
    for (const uint8_t *at = code->byte_code_buf; at < end; at += short_opcode_info(*at).size) {
        if (use_of_opcode(*at, &use.kind)) {
            use.name = get_u32(at + 1);
            visit(&use, state);
        }
    }
    for (int i = 0; i < code->cpool_count; i++) {
        if (JS_VALUE_GET_TAG(code->cpool[i]) != JS_TAG_FUNCTION_BYTECODE)
            continue;
        const JSFunctionBytecode *inner = JS_VALUE_GET_PTR(code->cpool[i]);
        use.kind = USE_CREATES_FUNCTION;
        use.name = inner->func_name;
        visit(&use, state);
        if (nested)
            visit_code(inner, (Use){.within = use.top_level ? inner->func_name : use.within}, true, visit, state);
    }
}

void engine_visit(JSValueConst program, bool nested, UseVisitor *visit, void *state) {
    if (JS_IsModule(program)) {
        const JSModuleDef *module = JS_VALUE_GET_PTR(program);
        for (int i = 0; i < module->export_entries_count; i++)
            visit(&(Use){.kind = USE_EXPORTS, .name = module->export_entries[i].export_name, .top_level = true}, state);
        program = module->func_obj;
    }
    visit_code(JS_VALUE_GET_PTR(program), (Use){.top_level = true}, nested, visit, state);
}

bool engine_ends_in_value(JSValueConst program) {
    const JSFunctionBytecode *code = JS_VALUE_GET_PTR(program);
    const uint8_t *end = code->byte_code_buf + code->byte_code_len;
    bool is_value = false;
    int last = OP_undefined;
    for (const uint8_t *at = code->byte_code_buf; at < end; last = *at, at += short_opcode_info(*at).size) {
        // A script's first local holds the value of its latest expression statement.
        if (*at == OP_put_loc0 || *at == OP_set_loc0)
            is_value = last != OP_undefined && last != OP_put_var && last != OP_put_field && last != OP_put_array_el &&
                       last != OP_put_ref_value;
    }
    return is_value;
}

JSValue engine_object_like(JSContext *ctx, JSValueConst model, JSValue *values) {
    static_assert(sizeof(JSProperty) == sizeof(JSValue), "an array of values must be an array of properties");
    JSShape *shape = js_dup_shape(JS_VALUE_GET_OBJ(model)->shape);
    return JS_NewObjectFromShape(ctx, shape, JS_CLASS_OBJECT, (JSProperty *)values);
}

const JSValue *engine_unshared_items(JSContext *ctx, JSValueConst array, uint32_t length) {
    JSObject *object = JS_VALUE_GET_OBJ(array);
    bool unshared = JS_REF_COUNT(object) == 1 && !object->first_weak_ref;
    bool ordinary = object->class_id == JS_CLASS_ARRAY && object->shape == ctx->array_shape && object->fast_array &&
                    object->extensible;
    if (!unshared || !ordinary)
        return NULL;
    bool whole = object->u.array.count == length && object->prop[0].u.value == js_uint32(length);
    return whole ? object->u.array.u.values : NULL;
}

void engine_write_stack(JSContext *ctx, char *text, size_t size) {
    size_t used = 0;
    int frames = 0;
    text[0] = '\0';
    for (JSStackFrame *frame = ctx->rt->current_stack_frame; frame && frames < 10; frame = frame->prev_frame) {
        JSObject *function = JS_VALUE_GET_OBJ(frame->cur_func);
        if (!js_class_has_bytecode(function->class_id) || used >= size)
            continue;
        JSFunctionBytecode *code = function->u.func.function_bytecode;
        int line = code->line_num, column = code->col_num;
        if (frame->cur_pc)
            line = find_line_num(ctx, code, frame->cur_pc - code->byte_code_buf - 1, &column);
        char name[ATOM_GET_STR_BUF_SIZE], file[ATOM_GET_STR_BUF_SIZE];
        used += snprintf(text + used, size - used, "    at %s (%s:%d:%d)\n",
                         code->func_name ? JS_AtomGetStr(ctx, name, sizeof name, code->func_name) : "<anonymous>",
                         JS_AtomGetStr(ctx, file, sizeof file, code->filename), line, column);
        frames++;
    }
}

JSValue engine_thrown_stack(JSContext *ctx) { return js_dup(ctx->error_back_trace); }

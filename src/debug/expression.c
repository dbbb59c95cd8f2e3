/* An expression is evaluated while it is read, so a condition needs no tree and follows no stale names. */
#include "debug/expression.h"

#include <ctype.h>
#include <inttypes.h>

#include "base/parse.h"
#include "vm/ops/integer_rules.h"

typedef struct Evaluation {
    const AgeDebugScope *scope;
    const char *at;
    int nesting;
    bool is_skipping; /* over the unneeded side of && or ||: cells are not looked at */
    AgeStringList literals;
    AgeError *error;
} Evaluation;

typedef enum DebugOperator {
    EITHER,
    BOTH,
    SHL,
    SAR,
    EQ,
    NE,
    LTE,
    GRE,
    LT,
    GR,
    OR,
    XOR,
    AND,
    ADD,
    SUB,
    MUL,
    DIV,
    MOD,
    OPERATORS,
} DebugOperator;

/* No spelling is the start of a later one. */
static const char *const spellings[OPERATORS] = {"||", "&&", "<<", ">>", "==", "!=", "<=", ">=", "<",
                                                 ">",  "|",  "^",  "&",  "+",  "-",  "*",  "/",  "%"};
static const int precedences[OPERATORS] = {1, 2, 8, 8, 6, 6, 7, 7, 7, 7, 3, 4, 5, 9, 9, 10, 10, 10};

static bool parse_binary(Evaluation *evaluation, int lowest_precedence, AgeResult *result);

static AgeResult result_of(AgeDebugValue value)
{
    return (AgeResult){.value = value, .has_value = true};
}

static AgeResult integer_result(int32_t integer)
{
    return result_of((AgeDebugValue){AGE_BANK_INT, integer});
}

static AgeResult float_result(double real)
{
    return result_of((AgeDebugValue){AGE_BANK_FLOAT, .real = (float)real});
}

static double number_of(AgeDebugValue value)
{
    return value.kind == AGE_BANK_FLOAT ? (double)value.real : value.integer;
}

static char peek(Evaluation *evaluation)
{
    evaluation->at += strspn(evaluation->at, " \t");
    return *evaluation->at;
}

static bool take(Evaluation *evaluation, char wanted)
{
    bool found = peek(evaluation) == wanted;
    evaluation->at += found;
    return found;
}

static bool fail_expecting(Evaluation *evaluation, const char *wanted)
{
    return peek(evaluation) ? age_fail(evaluation->error, "expected %s at '%.40s'", wanted, evaluation->at)
                            : age_fail(evaluation->error, "expected %s at the end", wanted);
}

static bool need_value(Evaluation *evaluation, const AgeResult *result)
{
    return result->has_value ||
           age_fail(evaluation->error, result->cells.is_array ? "an array has no one value; give an index"
                                                              : "the reference leads to no cell");
}

static bool need_number(Evaluation *evaluation, const AgeResult *result)
{
    return need_value(evaluation, result) && (result->value.kind != AGE_BANK_STRING ||
                                              age_fail(evaluation->error, "expected a number, not a string"));
}

static bool need_integer(Evaluation *evaluation, const AgeResult *result)
{
    return need_number(evaluation, result) &&
           (result->value.kind == AGE_BANK_INT ||
            age_fail(evaluation->error, "expected an integer, not a float"));
}

/* The caller frees it. */
static char *take_word(Evaluation *evaluation, char punctuation)
{
    const char *start = evaluation->at;
    while (isalnum((uint8_t)*evaluation->at) || *evaluation->at & 0x80 || *evaluation->at == punctuation)
        evaluation->at++;
    return age_strndup(start, (size_t)(evaluation->at - start));
}

static bool parse_number(Evaluation *evaluation, AgeResult *result)
{
    const char *after_digits = evaluation->at + strspn(evaluation->at, "0123456789");
    if (*after_digits == '.' || tolower((uint8_t)*after_digits) == 'e') {
        char *end;
        *result = float_result(strtof(evaluation->at, &end));
        evaluation->at = end;
        return true;
    }
    char *word = take_word(evaluation, '_');
    *result = integer_result(0);
    bool parsed = age_parse_word(word, &result->value.integer) ||
                  age_fail(evaluation->error, "'%.40s' is not a 32-bit number", word);
    free(word);
    return parsed;
}

static bool parse_string(Evaluation *evaluation, AgeResult *result)
{
    AgeBuffer utf8 = {0}, encoded = {0};
    for (; *evaluation->at && *evaluation->at != '"'; evaluation->at++) {
        bool is_escape = evaluation->at[0] == '\\' && evaluation->at[1] && strchr("\\\"n", evaluation->at[1]);
        evaluation->at += is_escape;
        age_buffer_put_u8(&utf8, is_escape && *evaluation->at == 'n' ? '\n' : *evaluation->at);
    }
    const AgeCodePage *codepage = evaluation->scope->engine->info->codepage;
    bool parsed = (take(evaluation, '"') || fail_expecting(evaluation, "'\"'")) &&
                  age_codepage_encode(codepage, age_buffer_bytes(&utf8), &encoded, evaluation->error);
    *result = result_of((AgeDebugValue){AGE_BANK_STRING, .text = age_buffer_take_text(&encoded)});
    age_array_push(&evaluation->literals, result->value.text);
    age_buffer_free(&utf8);
    return parsed;
}

static bool parse_index(Evaluation *evaluation, uint32_t limit, uint32_t *index)
{
    AgeResult result;
    if (!parse_binary(evaluation, 0, &result) || !need_integer(evaluation, &result))
        return false;
    *index = evaluation->is_skipping ? 0 : (uint32_t)result.value.integer;
    return evaluation->is_skipping || *index < limit ||
           age_fail(evaluation->error, "index %" PRId32 " is out of range", result.value.integer);
}

/* Narrows an array to [INDEX], or to [FIRST:END]. */
static bool parse_subscript(Evaluation *evaluation, AgeCells *cells)
{
    uint32_t first, end = 0;
    if (!parse_index(evaluation, cells->count, &first))
        return false;
    bool is_range = take(evaluation, ':');
    if (is_range && !parse_index(evaluation, cells->count + 1, &end))
        return false;
    if (is_range && end <= first && !evaluation->is_skipping)
        return age_fail(evaluation->error, "a range is [FIRST:END], and END must be above FIRST");
    *cells = (AgeCells){age_ref_plus(cells->first, (int32_t)first), is_range ? end - first : 1, is_range};
    return take(evaluation, ']') || fail_expecting(evaluation, "']'");
}

/* The cells that `symbol` stands for, as far as their bank has them. */
static bool find_cells(Evaluation *evaluation, const AgeSymbol *symbol, AgeCells *cells)
{
    AgeVm *vm = &evaluation->scope->engine->vm;
    int frame = evaluation->scope->frame;
    bool is_local = symbol->type >= AGE_OPERAND_LOCAL_INT;
    if (is_local && frame < 0 && !evaluation->is_skipping)
        return age_fail(evaluation->error, "no script is running, so there are no locals");
    const AgeBank *bank = is_local
                              ? &vm->frames[AGE_MAX(frame, 0)].locals[symbol->type - AGE_OPERAND_LOCAL_INT]
                              : &vm->globals[symbol->type - AGE_OPERAND_GLOBAL_INT];
    uint32_t extent = age_bank_extent(vm, bank);
    uint32_t count = AGE_MIN(symbol->length, extent - AGE_MIN(extent, symbol->index));
    *cells = (AgeCells){age_ref_to(bank, (int32_t)symbol->index), count, symbol->length > 1};
    return count > 0 || evaluation->is_skipping ||
           age_fail(evaluation->error, "'%s' is outside its bank of %" PRIu32 " cells", symbol->name, extent);
}

static bool parse_cells(Evaluation *evaluation, const AgeSymbol *symbol, AgeResult *result)
{
    *result = (AgeResult){0};
    if (!find_cells(evaluation, symbol, &result->cells) ||
        (take(evaluation, '[') && !parse_subscript(evaluation, &result->cells)))
        return false;
    AgeVm *vm = &evaluation->scope->engine->vm;
    AgeRef target;
    if (result->cells.is_array)
        return true;
    if (evaluation->is_skipping) {
        AgeBankKind kind = vm->banks[result->cells.first.bank].kind % AGE_BANK_INT_REF;
        *result = result_of((AgeDebugValue){kind, .text = kind == AGE_BANK_STRING ? "" : NULL});
    } else if (age_cell_follow(vm, result->cells.first, &target)) {
        result->value = age_cell_load(vm, target);
        result->has_value = true;
    }
    return true;
}

static bool resolve_name(Evaluation *evaluation, char *name, AgeResult *result)
{
    AgeOperandType type;
    if (peek(evaluation) == '[' && age_bank_of_prefix(age_bytes_of_text(name), &type))
        return parse_cells(evaluation, &(AgeSymbol){name, type, 0, UINT32_MAX}, result);
    const AgeSymbol *symbol = age_symbols_find(evaluation->scope->symbols, name);
    if (!symbol)
        symbol = age_symbols_find(evaluation->scope->globals, name);
    if (!symbol)
        return age_fail(evaluation->error, "no variable is named '%.40s' here; see --symbols and --sources",
                        name);
    *result = integer_result((int32_t)symbol->index);
    return symbol->type == AGE_OPERAND_INT || parse_cells(evaluation, symbol, result);
}

static bool parse_name(Evaluation *evaluation, AgeResult *result)
{
    char *name = take_word(evaluation, '_');
    bool parsed = *name ? resolve_name(evaluation, name, result) : fail_expecting(evaluation, "a value");
    free(name);
    return parsed;
}

static bool parse_term(Evaluation *evaluation, AgeResult *result);

static bool parse_negation(Evaluation *evaluation, char sign, AgeResult *result)
{
    if (!parse_term(evaluation, result) || !(sign == '~' ? need_integer : need_number)(evaluation, result))
        return false;
    AgeDebugValue value = result->value;
    if (sign == '-' && value.kind == AGE_BANK_FLOAT)
        *result = float_result(-number_of(value));
    else if (sign == '-')
        *result = integer_result((int32_t)(0 - (uint32_t)value.integer));
    else
        *result = integer_result(sign == '~' ? ~value.integer : number_of(value) == 0);
    return true;
}

/* Every recursion passes through here. */
static bool parse_term(Evaluation *evaluation, AgeResult *result)
{
    if (++evaluation->nesting > AGE_MAX_EXPRESSION_NESTING)
        return age_fail(evaluation->error, "the expression is nested more than %d deep",
                        AGE_MAX_EXPRESSION_NESTING);
    char first = peek(evaluation);
    bool parsed;
    if (take(evaluation, '-') || take(evaluation, '~') || take(evaluation, '!'))
        parsed = parse_negation(evaluation, first, result);
    else if (take(evaluation, '('))
        parsed = parse_binary(evaluation, 0, result) &&
                 (take(evaluation, ')') || fail_expecting(evaluation, "')'"));
    else if (take(evaluation, '"'))
        parsed = parse_string(evaluation, result);
    else
        parsed = isdigit((uint8_t)first) ? parse_number(evaluation, result) : parse_name(evaluation, result);
    evaluation->nesting--;
    return parsed;
}

/* By the scripts' own rules. */
static int32_t compute_integers(DebugOperator operation, int32_t a, int32_t b)
{
#define RULE(name, outcome) \
    case name:              \
        return outcome;
    switch (operation) {
        AGE_ARITHMETIC(RULE)
        AGE_CONDITIONS(RULE)
    case XOR:
        return a ^ b;
    default:
        return b == 0 ? 0 : (int32_t)(operation == DIV ? (int64_t)a / b : (int64_t)a % b);
    }
#undef RULE
}

static bool is_comparison(DebugOperator operation)
{
    return operation >= EQ && operation <= GR;
}

static AgeResult compute_floats(DebugOperator operation, double a, double b)
{
    if (is_comparison(operation))
        return integer_result(compute_integers(operation, !(a <= b), a < b));
    if (operation == ADD || operation == SUB)
        return float_result(operation == ADD ? a + b : a - b);
    return float_result(operation == MUL ? a * b : a / b);
}

static bool apply(Evaluation *evaluation, DebugOperator operation, AgeResult *left, const AgeResult *right)
{
    AgeDebugValue a = left->value, b = right->value;
    if (is_comparison(operation) && a.text && b.text) {
        *left = integer_result(compute_integers(operation, strcmp(a.text, b.text), 0));
        return true;
    }
    bool takes_floats =
        operation <= BOTH || is_comparison(operation) || (operation >= ADD && operation <= DIV);
    bool (*need)(Evaluation *, const AgeResult *) = takes_floats ? need_number : need_integer;
    if (!need(evaluation, left) || !need(evaluation, right))
        return false;
    if ((operation == DIV || operation == MOD) && number_of(b) == 0 && !evaluation->is_skipping)
        return age_fail(evaluation->error, "division by zero");
    if (operation <= BOTH)
        *left = integer_result(
            compute_integers(operation == BOTH ? AND : OR, number_of(a) != 0, number_of(b) != 0));
    else if (a.kind == AGE_BANK_FLOAT || b.kind == AGE_BANK_FLOAT)
        *left = compute_floats(operation, number_of(a), number_of(b));
    else
        *left = integer_result(compute_integers(operation, a.integer, b.integer));
    return true;
}

static DebugOperator next_operator(Evaluation *evaluation)
{
    peek(evaluation);
    DebugOperator operation = 0;
    while (operation < OPERATORS &&
           strncmp(evaluation->at, spellings[operation], strlen(spellings[operation])) != 0)
        operation++;
    return operation;
}

static bool parse_binary(Evaluation *evaluation, int lowest_precedence, AgeResult *result)
{
    bool parsed = parse_term(evaluation, result);
    for (DebugOperator operation; parsed && (operation = next_operator(evaluation)) < OPERATORS &&
                                  precedences[operation] >= lowest_precedence;) {
        evaluation->at += strlen(spellings[operation]);
        bool was_skipping = evaluation->is_skipping;
        evaluation->is_skipping |=
            operation <= BOTH && (number_of(result->value) == 0) == (operation == BOTH);
        AgeResult right;
        parsed = parse_binary(evaluation, precedences[operation] + 1, &right);
        evaluation->is_skipping = was_skipping;
        parsed = parsed && apply(evaluation, operation, result, &right);
    }
    return parsed;
}

static bool evaluate(Evaluation evaluation, bool is_condition, AgeResult *result)
{
    bool parsed = parse_binary(&evaluation, 0, result) &&
                  (!peek(&evaluation) || fail_expecting(&evaluation, "an operator")) &&
                  (!is_condition || need_number(&evaluation, result));
    if (parsed && result->value.text)
        result->value.text = age_strdup(result->value.text);
    age_string_list_free(&evaluation.literals);
    return parsed;
}

bool age_evaluate(const AgeDebugScope *scope, const char *expression, AgeResult *result, AgeError *error)
{
    return evaluate((Evaluation){scope, expression, .error = error}, false, result);
}

void age_result_free(AgeResult *result)
{
    free(result->value.text);
}

void age_put_result(const AgeDebugScope *scope, const AgeResult *result, AgeBuffer *text)
{
    if (result->cells.count > 0)
        age_put_cells(&scope->engine->vm, result->cells, scope->symbols, text);
    else
        age_put_value(&scope->engine->vm, result->value, text);
}

bool age_evaluate_condition(const AgeDebugScope *scope, const char *expression, bool *holds, AgeError *error)
{
    AgeResult result;
    if (!evaluate((Evaluation){scope, expression, .error = error}, true, &result))
        return false;
    *holds = number_of(result.value) != 0;
    return true;
}

bool age_check_condition(const AgeDebugScope *scope, const char *expression, AgeError *error)
{
    return evaluate((Evaluation){scope, expression, .is_skipping = true, .error = error}, true,
                    &(AgeResult){0});
}

// muParser reads the grammar, but does no arithmetic: each of its values is the index of a node,
// and each operator or function adds a node. So the tree comes from evaluating the text once, and
// the engine runs it with portable functions, a block of values at a time.
//
// Its own operators cannot be replaced through its C interface, so it is shown the text with a
// stand-in for each of their characters.
#include "config/formula_parse.h"

#include "base/number.h"
#include "base/shared_library.h"
#include "config/formula_names.h"

#include <ctype.h>
#include <muParserDLL.h>
#include <stdio.h>
#include <string.h>

// clang-format off
#define MUPARSER_FUNCTIONS(F) \
    F(mupCreate) F(mupRelease) F(mupClearConst) F(mupClearFun) F(mupDefineOprtChars) \
    F(mupDefineInfixOprtChars) F(mupDefineOprt) F(mupDefineInfixOprt) F(mupDefineMultFunUserData) \
    F(mupAddValIdent) F(mupSetExpr) F(mupEvalMulti) F(mupError) F(mupGetErrorPos)
// clang-format on
SHARED_LIBRARY(MuParser, muparser_load, SONAME_muparser, MUPARSER_FUNCTIONS)

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
#define OPERATOR_CHARACTERS "+-*/^<>=!"
#define STAND_INS "#$%'~{}@`"

typedef struct {
    const ConfigReader *reader;
    const char *text;
    FormulaNode nodes[MAX_FORMULA_NODES];
    const char *units[MAX_FORMULA_NODES];
    size_t starts[MAX_FORMULA_NODES]; // where each node's text begins
    size_t count;
    bool failed;
    size_t fault; // where, in the text
} FormulaParser;

// muParser hands no context to operators, or to what reads values.
static _Thread_local FormulaParser *parser;

// Only the first fault is reported. COMPLAIN is always false, so as a node's index it gives 0.
static bool is_first_fault(size_t at) {
    bool is_first = !parser->failed;
    parser->fault = is_first ? at : parser->fault;
    parser->failed = true;
    return is_first;
}
#define COMPLAIN(at, ...) (is_first_fault(at) && FAIL_INPUT(parser->reader->error, __VA_ARGS__))

static double add_node(FormulaNode node, const char *unit, size_t start) {
    if (parser->count == MAX_FORMULA_NODES) {
        return COMPLAIN(start, "more than the limit of %d terms; derive it in steps",
                        MAX_FORMULA_NODES);
    }
    parser->nodes[parser->count] = node;
    parser->units[parser->count] = unit;
    parser->starts[parser->count] = start;
    return (double)parser->count++;
}

// A number, with any sign in its exponent; or a name, with any picks such as [x] after it.
static size_t token_length(const char *text) {
    size_t length = strspn(text, NAME_CHARACTERS);
    if (!isalpha((unsigned char)*text) && length > 0 && tolower(text[length - 1]) == 'e' &&
        (text[length] == '+' || text[length] == '-')) {
        return length + 1 + strspn(text + length + 1, NAME_CHARACTERS);
    }
    while (length > 0 && text[length] == '[') {
        size_t inside = strspn(text + length + 1, NAME_CHARACTERS);
        if (text[length + 1 + inside] != ']') {
            break;
        }
        length += inside + 2;
    }
    return length;
}

static muInt_t read_operand(const muChar_t *shown, muInt_t *position, muFloat_t *value) {
    (void)shown;
    size_t start = (size_t)*position;
    size_t length = token_length(parser->text + start);
    char token[MAX_FORMULA_BYTES + 1];
    snprintf(token, sizeof token, "%.*s", (int)length, parser->text + start);
    FormulaNode node = {NODE_NUMBER};
    const char *unit = NULL;
    if (length == 0 || parser->failed) {
        return 0;
    }
    if (isdigit((unsigned char)*token) || *token == '.') {
        (void)(number_parse(token, &node.number) ||
               COMPLAIN(start, "\"%.40s\" is no number; a product needs its *", token));
    } else if (!formula_name_read(parser->reader, token, &node, &unit)) {
        is_first_fault(start);
    }
    *value = add_node(node, unit, start);
    *position += (muInt_t)length;
    return 1;
}

static bool same_shape(const FormulaShape *a, const FormulaShape *b) {
    return a->rank == b->rank && memcmp(a->axes, b->axes, a->rank * sizeof *a->axes) == 0;
}

static const FormulaOperation *find_operation(const char *name, size_t operand_count) {
    const FormulaOperation *operation = NULL;
    for (size_t i = 0; (operation = formula_operation_at(i)); i++) {
        if (operation->operand_count == operand_count && strcmp(operation->name, name) == 0) {
            break;
        }
    }
    return operation;
}

static muFloat_t add_operation(void *name, const muFloat_t *operands, muInt_t count) {
    const FormulaOperation *operation = find_operation(name, (size_t)count);
    size_t left = (size_t)operands[0];
    size_t right = (size_t)operands[count - 1];
    size_t start = parser->starts[left];
    if (!operation) {
        return COMPLAIN(start, "%s does not take %d argument%s", (const char *)name, count,
                        count == 1 ? "" : "s");
    }
    const FormulaShape *one = &parser->nodes[left].shape;
    const FormulaShape *other = &parser->nodes[right].shape;
    if (one->rank > 0 && other->rank > 0 && !same_shape(one, other)) {
        return COMPLAIN(parser->starts[right],
                        "the two sides of %s have different axes; pick a component, as in "
                        "position[x], or reduce one side, as with mean",
                        operation->name);
    }
    if (operation->reduce && one->rank == 0) {
        return COMPLAIN(start, "%s of one argument reduces a series, and this is a single number",
                        operation->name);
    }
    FormulaNode node = {NODE_OPERATION, one->rank > 0 ? *one : *other, .operation = operation,
                        .operands = {left, right}};
    node.shape.rank = operation->reduce ? 0 : node.shape.rank;
    // A bare number takes the unit of the other side.
    const char *unit = parser->units[parser->nodes[left].kind == NODE_NUMBER ? right : left];
    const char *second = parser->nodes[right].kind == NODE_NUMBER ? unit : parser->units[right];
    bool has_unit = operation->keeps_unit && unit && second && strcmp(unit, second) == 0;
    return add_node(node, has_unit ? unit : NULL, start);
}

// Precedences. muParser fixes that of a sign, which lies between the last two: -x^2 is -(x^2).
enum { COMPARING = 1, ADDING = 2, MULTIPLYING = 3, RAISING = 20 };
// clang-format off
#define OPERATORS(F) \
    F(add, "+", ADDING) F(subtract, "-", ADDING) F(multiply, "*", MULTIPLYING) \
    F(divide, "/", MULTIPLYING) F(power, "^", RAISING) F(less, "<", COMPARING) \
    F(at_most, "<=", COMPARING) F(greater, ">", COMPARING) F(at_least, ">=", COMPARING) \
    F(equal, "==", COMPARING) F(unequal, "!=", COMPARING)
// clang-format on

#define OPERATOR_CALLBACK(name, symbol, precedence)                                                \
    static muFloat_t on_##name(muFloat_t left, muFloat_t right) {                                  \
        return add_operation((void *)(symbol), (muFloat_t[]){left, right}, 2);                     \
    }
OPERATORS(OPERATOR_CALLBACK)

static muFloat_t on_minus(muFloat_t operand) {
    return add_operation((void *)"-", &operand, 1);
}

static muFloat_t on_plus(muFloat_t operand) {
    return operand;
}

// `shown` has room for the text.
static const char *disguise(const char *text, char *shown) {
    static const char operators[] = OPERATOR_CHARACTERS;
    static const char stand_ins[] = STAND_INS;
    size_t i = 0;
    for (; text[i]; i++) {
        const char *found = strchr(operators, text[i]);
        shown[i] = *(found ? &stand_ins[found - operators] : &text[i]);
    }
    shown[i] = '\0';
    return shown;
}

static void define_language(const MuParser *mu, muParserHandle_t handle) {
    char shown[3];
    mu->mupClearConst(handle);
    mu->mupClearFun(handle);
    mu->mupDefineOprtChars(handle, STAND_INS);
    mu->mupDefineInfixOprtChars(handle, STAND_INS);
    mu->mupAddValIdent(handle, read_operand);
#define DEFINE_OPERATOR(name, symbol, precedence)                                                  \
    mu->mupDefineOprt(handle, disguise(symbol, shown), on_##name, precedence,                      \
                      (precedence) == RAISING ? muOPRT_ASCT_RIGHT : muOPRT_ASCT_LEFT, false);
    OPERATORS(DEFINE_OPERATOR)
    mu->mupDefineInfixOprt(handle, disguise("-", shown), on_minus, false);
    mu->mupDefineInfixOprt(handle, disguise("+", shown), on_plus, false);
    const FormulaOperation *operation = NULL;
    for (size_t i = 0; (operation = formula_operation_at(i)); i++) {
        if (isalpha((unsigned char)*operation->name)) {
            mu->mupDefineMultFunUserData(handle, operation->name, add_operation,
                                         (void *)operation->name, false);
        }
    }
}

static void complain_of_syntax(size_t at) {
    const char *text = parser->text;
    size_t length = strlen(text);
    if (strstr(text, "**")) {
        (void)COMPLAIN((size_t)(strstr(text, "**") - text), "a power is written with ^");
    } else if (at >= length) {
        (void)COMPLAIN(length, "the formula ends too soon; a value or a ) is missing");
    } else {
        (void)COMPLAIN(at, "cannot read it from \"%.20s\" on; check the operators and parentheses",
                       text + at);
    }
}

static void run_muparser(const MuParser *mu) {
    char shown[MAX_FORMULA_BYTES + 1];
    muParserHandle_t handle = mu->mupCreate(muBASETYPE_FLOAT);
    define_language(mu, handle);
    mu->mupSetExpr(handle, disguise(parser->text, shown));
    int value_count = 0;
    mu->mupEvalMulti(handle, &value_count);
    if (mu->mupError(handle)) {
        complain_of_syntax((size_t)mu->mupGetErrorPos(handle));
    } else if (value_count != 1) {
        (void)COMPLAIN(strcspn(parser->text, ","), "a comma stands only between a function's "
                                                   "arguments; the decimal mark is a point");
    }
    mu->mupRelease(handle);
}

bool formula_parse(const ConfigReader *reader, const char *text, const char *what, Place place,
                   Formula *formula, const char **unit) {
    MuParser mu;
    if (!muparser_load(&mu, "read formulas", reader->error)) {
        return false;
    }
    FormulaParser own = {reader, text};
    parser = &own;
    size_t plain = strspn(text, NAME_CHARACTERS OPERATOR_CHARACTERS "()[], \t\n");
    if (strlen(text) > MAX_FORMULA_BYTES) {
        (void)COMPLAIN(MAX_FORMULA_BYTES, "past the limit of %d characters; derive it in steps",
                       MAX_FORMULA_BYTES);
    } else if (text[plain]) {
        (void)COMPLAIN(plain,
                       "a formula has only names, numbers, parentheses, + - * / ^ and comparisons");
    } else {
        run_muparser(&mu);
    }
    parser = NULL;
    if (own.failed) {
        place.column += place.column > 0 ? (int)own.fault + 1 : 0;
        return FAIL_AT(reader->error, place, "%s, column %zu of \"%.200s\": %s", what,
                       own.fault + 1, text, reader->error->message);
    }
    FormulaNode *nodes = ARENA_NEW(reader->arena, FormulaNode, own.count, reader->error);
    if (!nodes) {
        return false;
    }
    *formula = (Formula){memcpy(nodes, own.nodes, own.count * sizeof *nodes), own.count};
    *unit = own.units[own.count - 1];
    return true;
}

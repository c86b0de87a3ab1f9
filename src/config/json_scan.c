#include "config/json_scan.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TOKENS = 5000000, MAX_KEYS = 1000 };

static const char digits[] = "0123456789";

typedef struct {
    const char *at;
    Place place;
    Buffer *strict, *places;
    Error *error;
} Scanner;

#define FAIL_HERE(scanner, ...) FAIL_AT((scanner)->error, (scanner)->place, __VA_ARGS__)

static bool starts_with(const Scanner *scanner, const char *prefix) {
    return strncmp(scanner->at, prefix, strlen(prefix)) == 0;
}

// Columns count characters, not bytes.
static void skip(Scanner *scanner, size_t length) {
    for (; length > 0; length--, scanner->at++) {
        if (*scanner->at == '\n') {
            scanner->place.line++;
            scanner->place.column = 1;
        } else if ((*scanner->at & 0xC0) != 0x80) {
            scanner->place.column++;
        }
    }
}

static void keep(Scanner *scanner, size_t length) {
    buffer_append(scanner->strict, scanner->at, length);
    skip(scanner, length);
}

static bool skip_space_and_comments(Scanner *scanner) {
    for (;;) {
        skip(scanner, strspn(scanner->at, " \t\n\r"));
        if (starts_with(scanner, "\u00A0")) { // as pasted from a web page
            skip(scanner, 2);
        } else if (starts_with(scanner, "//") || *scanner->at == '#') {
            skip(scanner, strcspn(scanner->at, "\n"));
        } else if (starts_with(scanner, "/*")) {
            const char *end = strstr(scanner->at + 2, "*/");
            if (!end) {
                return FAIL_HERE(scanner, "this comment is never closed; end it with */");
            }
            skip(scanner, (size_t)(end + 2 - scanner->at));
        } else {
            return true;
        }
    }
}

static bool fail_expecting(Scanner *scanner, const char *expected) {
    if (!*scanner->at) {
        return FAIL_HERE(scanner, "the text ends too soon; expected %s", expected);
    }
    bool wrong_quote =
        *scanner->at == '\'' || starts_with(scanner, "\u201C") || starts_with(scanner, "\u00AB");
    size_t length = 1 + strcspn(scanner->at + 1, " \t\n,:]}");
    return FAIL_HERE(scanner, "expected %s, not %.*s%s", expected, (int)(length < 40 ? length : 40),
                     scanner->at, wrong_quote ? "; use plain double quotes (\")" : "");
}

// The code unit of a \uXXXX escape at `text`, or -1.
static long escaped_unit(const char *text) {
    char hex[5] = {0};
    if (text[0] != '\\' || text[1] != 'u' || strspn(text + 2, "0123456789abcdefABCDEF") < 4) {
        return -1;
    }
    memcpy(hex, text + 2, 4);
    return strtol(hex, NULL, 16);
}

// The length of a valid escape at `text`, or 0.
static size_t escape_length(const char *text) {
    if (text[1] && strchr("\"\\/bfnrt", text[1])) {
        return 2;
    }
    long unit = escaped_unit(text);
    if (unit >= 0xD800 && unit <= 0xDFFF) {
        long low = escaped_unit(text + 6);
        return unit < 0xDC00 && low >= 0xDC00 && low <= 0xDFFF ? 12 : 0;
    }
    return unit > 0 ? 6 : 0;
}

static bool scan_string(Scanner *scanner) {
    size_t length = 1;
    for (char next; (next = scanner->at[length]) != '"';) {
        if (next == '\0' || next == '\n') {
            return FAIL_HERE(scanner, "this text is not closed on its line; end it with \"");
        }
        size_t step = next == '\\' ? escape_length(scanner->at + length) : 1;
        if (step == 0 || ((unsigned char)next < ' ' && next != '\t')) {
            skip(scanner, length);
            return FAIL_HERE(scanner, "a bad escape or control character; write a backslash as "
                                      "\\\\, or use / in paths");
        }
        length += step;
    }
    keep(scanner, length + 1);
    return true;
}

static bool is_json_number(const char *text, size_t length) {
    const char *at = text + (*text == '-');
    size_t run = strspn(at, digits);
    bool valid = run == 1 || (run > 1 && *at != '0');
    at += run;
    if (*at == '.') {
        run = strspn(++at, digits);
        valid = valid && run > 0;
        at += run;
    }
    if (*at == 'e' || *at == 'E') {
        at += at[1] == '+' || at[1] == '-' ? 2 : 1;
        run = strspn(at, digits);
        valid = valid && run > 0;
        at += run;
    }
    return valid && at == text + length;
}

static bool scan_number(Scanner *scanner) {
    size_t length = 0;
    while (isalnum((unsigned char)scanner->at[length]) ||
           (scanner->at[length] && strchr("+-._", scanner->at[length]))) {
        length++;
    }
    int shown = (int)(length < 40 ? length : 40);
    if (!is_json_number(scanner->at, length)) {
        return FAIL_HERE(scanner,
                         "%.*s is not a JSON number; write it like 5, -0.25 or 1e6, with no unit",
                         shown, scanner->at);
    }
    errno = 0;
    double value = strtod(scanner->at, NULL);
    if (isinf(value) || (errno == ERANGE && value == 0)) {
        return FAIL_HERE(scanner, "%.*s is out of range; numbers run from 1e-308 to 1e308 in size",
                         shown, scanner->at);
    }
    if (length > 40) { // cJSON reads only 63 characters of a number
        buffer_print(scanner->strict, "%.17g", value);
        skip(scanner, length);
    } else {
        keep(scanner, length);
    }
    return true;
}

static bool begin_token(Scanner *scanner) {
    TokenPlace place = {scanner->place.line, scanner->place.column};
    buffer_append(scanner->places, &place, sizeof place);
    return scanner->places->size / sizeof place <= MAX_TOKENS ||
           FAIL_HERE(scanner, "more than the limit of %d values; use ranges, or a CSV file",
                     MAX_TOKENS);
}

static bool scan_key(Scanner *scanner) {
    if (*scanner->at != '"') {
        return fail_expecting(scanner, "a key in double quotes, or }");
    }
    if (!begin_token(scanner) || !scan_string(scanner) || !skip_space_and_comments(scanner)) {
        return false;
    }
    if (*scanner->at != ':') {
        return fail_expecting(scanner, "a colon after the key");
    }
    keep(scanner, 1);
    return true;
}

static bool scan_value(Scanner *scanner, int depth);

static bool scan_container(Scanner *scanner, int depth) {
    bool is_object = *scanner->at == '{';
    char closer = is_object ? '}' : ']';
    if (depth >= JSON_MAX_DEPTH) {
        return FAIL_HERE(scanner, "nested deeper than the limit of %d; remove the extra brackets",
                         JSON_MAX_DEPTH);
    }
    keep(scanner, 1);
    for (size_t count = 0;; count++) {
        if (!skip_space_and_comments(scanner)) {
            return false;
        }
        if (*scanner->at == closer) {
            keep(scanner, 1);
            return true;
        }
        if (is_object && count == MAX_KEYS) {
            return FAIL_HERE(scanner, "more than the limit of %d keys in one object", MAX_KEYS);
        }
        buffer_append(scanner->strict, ",", count > 0);
        if ((is_object && !scan_key(scanner)) || !scan_value(scanner, depth + 1) ||
            !skip_space_and_comments(scanner)) {
            return false;
        }
        if (*scanner->at == ',') {
            skip(scanner, 1);
        } else if (*scanner->at != closer) {
            return fail_expecting(scanner, is_object ? "a comma or }" : "a comma or ]");
        }
    }
}

static bool scan_value(Scanner *scanner, int depth) {
    static const char *const words[] = {"true", "false", "null"};
    if (!skip_space_and_comments(scanner) || !begin_token(scanner)) {
        return false;
    }
    char first = *scanner->at;
    if (first == '{' || first == '[') {
        return scan_container(scanner, depth);
    }
    if (first == '"') {
        return scan_string(scanner);
    }
    if (first && strchr("0123456789+-.", first)) {
        return scan_number(scanner);
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (starts_with(scanner, words[i])) {
            keep(scanner, strlen(words[i]));
            return true;
        }
    }
    return fail_expecting(scanner, "a number, \"text\", true, false, [list] or {object}");
}

bool json_scan(const char *text, const char *source, Buffer *strict, Buffer *places, Error *error) {
    Scanner scanner = {text, {source, 1, 1}, strict, places, error};
    if (!scan_value(&scanner, 0) || !skip_space_and_comments(&scanner)) {
        return false;
    }
    if (*scanner.at) {
        return fail_expecting(&scanner, "nothing after the closing bracket");
    }
    return buffer_check(strict, error) && buffer_check(places, error);
}

#include "config/json_scan.h"

#include "base/number.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TOKENS = 5000000, LONGEST_SHOWN = 40 };

// The last token is one of these, or the punctuation itself.
enum { NOTHING, KEY, VALUE };

typedef struct {
    char *at;
    const char *refused;
    Place place;
    char last;
    int depth;
    bool in_object[JSON_MAX_DEPTH + 1];
    Buffer *places;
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
        } else if ((*scanner->at & 0xC0) != 0x80) { // not a continuation byte of UTF-8
            scanner->place.column++;
        }
    }
}

static void blank(Scanner *scanner, size_t length) {
    skip(scanner, length);
    memset(scanner->at - length, ' ', length);
}

static bool blank_comments(Scanner *scanner) {
    for (;;) {
        skip(scanner, strspn(scanner->at, " \t\n\r"));
        if (starts_with(scanner, "\u00A0")) { // as pasted from a web page
            blank(scanner, 2);
        } else if (starts_with(scanner, "//") || *scanner->at == '#') {
            blank(scanner, strcspn(scanner->at, "\n"));
        } else if (starts_with(scanner, "/*")) {
            const char *end = strstr(scanner->at + 2, "*/");
            if (!end) {
                return FAIL_HERE(scanner, "this comment is never closed; end it with */");
            }
            blank(scanner, (size_t)(end + 2 - scanner->at));
        } else {
            return true;
        }
    }
}

static bool wants_key(const Scanner *scanner) {
    return scanner->in_object[scanner->depth] && (scanner->last == '{' || scanner->last == ',');
}

static bool fail_on_token(const Scanner *scanner) {
    const char *expected = "a number, \"text\", true, false, [list] or {object}";
    if (scanner->last == VALUE && scanner->depth == 0) {
        expected = "nothing after the closing bracket";
    } else if (scanner->last == VALUE) {
        expected = scanner->in_object[scanner->depth] ? "a comma or }" : "a comma or ]";
    } else if (scanner->last == KEY) {
        expected = "a colon after the key";
    } else if (wants_key(scanner)) {
        expected = "a key in double quotes, or }";
    }
    if (!*scanner->at) {
        return FAIL_HERE(scanner, "the text ends too soon; expected %s", expected);
    }
    bool wrong_quote =
        *scanner->at == '\'' || starts_with(scanner, "\u201C") || starts_with(scanner, "\u00AB");
    size_t length = 1 + strcspn(scanner->at + 1, " \t\n,:]}");
    return FAIL_HERE(scanner, "expected %s, not %.*s%s", expected,
                     (int)(length < LONGEST_SHOWN ? length : LONGEST_SHOWN), scanner->at,
                     wrong_quote ? "; use plain double quotes (\")" : "");
}

// cJSON accepts control characters, and cuts a text short at \u0000 or a malformed \u.
static bool check_string(Scanner *scanner) {
    const char *at = scanner->at + 1;
    for (; *at != '"'; at += *at == '\\' && at[1] ? 2 : 1) {
        if (*at == '\0' || *at == '\n') {
            return FAIL_HERE(scanner, "this text is not closed on its line; end it with \"");
        }
        bool cuts = at[0] == '\\' && at[1] == 'u' &&
                    (strspn(at + 2, "0123456789abcdefABCDEF") < 4 || strspn(at + 2, "0") >= 4);
        if (cuts || at == scanner->refused || ((unsigned char)*at < ' ' && *at != '\t')) {
            skip(scanner, (size_t)(at - scanner->at));
            return FAIL_HERE(scanner, "a bad escape or control character; write a backslash as "
                                      "\\\\, or use / in paths");
        }
    }
    skip(scanner, (size_t)(at + 1 - scanner->at));
    return true;
}

// cJSON accepts 010, 1. and 1e999, and reads only 63 characters of a number.
static bool check_number(Scanner *scanner) {
    char *text = scanner->at;
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("+-._", text[length]))) {
        length++;
    }
    int shown = (int)(length < LONGEST_SHOWN ? length : LONGEST_SHOWN);
    const char *whole = text + (*text == '-');
    const char *rest = whole + (*whole == '0' ? 1 : strspn(whole, "0123456789"));
    char *end = NULL;
    errno = 0;
    double value = strtod(text, &end);
    if (end != text + length || rest == whole ||
        (*rest == '.' ? !isdigit((unsigned char)rest[1]) : rest != end && !strchr("eE", *rest))) {
        return FAIL_HERE(scanner,
                         "%.*s is not a JSON number; write it like 5, -0.25 or 1e6, with no unit",
                         shown, text);
    }
    if (isinf(value) || (errno == ERANGE && value == 0)) {
        return FAIL_HERE(scanner, "%.*s is out of range; numbers run from 1e-308 to 1e308 in size",
                         shown, text);
    }
    skip(scanner, length);
    if (length > sizeof(NumberText)) {
        NumberText shorter = number_text(value);
        memset(text, ' ', length);
        memcpy(text, shorter.text, strlen(shorter.text));
    }
    return true;
}

static bool pass_key_or_value(Scanner *scanner) {
    TokenPlace place = {scanner->place.line, scanner->place.column};
    buffer_append(scanner->places, &place, sizeof place);
    if (scanner->places->size / sizeof place > MAX_TOKENS) {
        return FAIL_HERE(scanner, "more than the limit of %d values; use ranges, or a CSV file",
                         MAX_TOKENS);
    }
    char first = *scanner->at;
    char token = wants_key(scanner) ? KEY : VALUE;
    bool ok = true;
    if (first == '{' || first == '[') {
        if (scanner->depth == JSON_MAX_DEPTH) {
            return FAIL_HERE(scanner,
                             "nested deeper than the limit of %d; remove the extra brackets",
                             JSON_MAX_DEPTH);
        }
        scanner->in_object[++scanner->depth] = first == '{';
        token = first;
        skip(scanner, 1);
    } else if (starts_with(scanner, "true") || starts_with(scanner, "false") ||
               starts_with(scanner, "null")) {
        skip(scanner, strlen(first == 'f' ? "false" : "true"));
    } else {
        ok = first == '"'                     ? check_string(scanner)
             : strchr("0123456789+-.", first) ? check_number(scanner)
                                              : fail_on_token(scanner);
    }
    scanner->last = token;
    return ok;
}

bool json_scan(Buffer *text, const char *source, const char *refused, Buffer *places,
               Error *error) {
    Scanner scanner = {text->data, refused, {source, 1, 1}, .places = places, .error = error};
    for (char *comma = NULL; blank_comments(&scanner);) {
        char first = *scanner.at;
        text->size = (size_t)(scanner.at - text->data);
        // cJSON would place a missing key one byte late.
        if ((refused && scanner.at >= refused) ||
            (wants_key(&scanner) && first != '"' && first != '}')) {
            return fail_on_token(&scanner);
        }
        if (!first) {
            return buffer_check(places, error);
        }
        bool closes = (first == '}' || first == ']') && scanner.depth > 0;
        if (closes && comma) {
            *comma = ' ';
        }
        comma = first == ',' && scanner.last == VALUE ? scanner.at : NULL;
        if (closes || first == ',' || first == ':') {
            scanner.depth -= closes;
            scanner.last = (char)(closes ? VALUE : first);
            skip(&scanner, 1);
        } else if (!pass_key_or_value(&scanner)) {
            return false;
        }
    }
    return false;
}

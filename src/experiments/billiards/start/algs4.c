#include "experiments/billiards/start/algs4.h"

#include "base/number.h"
#include "experiments/billiards/billiards.h"

#include <string.h>

#define ALGS4_SPACES " \t\n\v\f\r"
#define ALGS4_DIGITS "0123456789"
#define ALGS4_LAYOUT                                                                               \
    "an algs4 file has a count, then x y vx vy radius mass red green blue for each ball"

static const char *const columns[] = {"x",    "y",   "vx",    "vy",  "radius",
                                      "mass", "red", "green", "blue"};

// A message quotes at most this many bytes of a word that is too long.
enum { QUOTED_LENGTH = 20 };

typedef struct {
    const char *name;
    const char *next;
    size_t line;
    char word[64];
} Algs4Scanner;

// False at the end of the text. A word that is too long for a number ends in "...".
static bool next_word(Algs4Scanner *scanner) {
    const char *start = scanner->next + strspn(scanner->next, ALGS4_SPACES);
    if (!*start) {
        return false;
    }
    for (; scanner->next < start; scanner->next++) {
        scanner->line += *scanner->next == '\n';
    }
    size_t length = strcspn(start, ALGS4_SPACES);
    scanner->next += length;
    const char *ending = "";
    if (length >= sizeof scanner->word) {
        ending = "...";
        for (length = QUOTED_LENGTH; length > 0 && (start[length] & 0xC0) == 0x80;) {
            length--; // not within a UTF-8 character
        }
    }
    memcpy(scanner->word, start, length);
    memcpy(scanner->word + length, ending, strlen(ending) + 1);
    return true;
}

bool algs4_is(const char *text) {
    Algs4Scanner scanner = {.next = text};
    if (!next_word(&scanner) || scanner.word[strspn(scanner.word, ALGS4_DIGITS)]) {
        return false;
    }
    return !next_word(&scanner) || strchr(ALGS4_DIGITS "+-.", scanner.word[0]);
}

static bool read_ball(Algs4Scanner *scanner, size_t ball, size_t count, double *row, Error *error) {
    for (size_t column = 0; column < COUNT_OF(columns); column++) {
        if (!next_word(scanner)) {
            return FAIL_INPUT(
                error,
                "%s:%zu: the count is %zu, but the file ends before %s of ball %zu; " ALGS4_LAYOUT,
                scanner->name, scanner->line, count, columns[column], ball);
        }
        double value = 0;
        if (!number_parse(scanner->word, &value)) {
            return FAIL_INPUT(error,
                              "%s:%zu: %s of ball %zu is \"%s\"; write a number such as -.01 or "
                              "1e-3, with spaces between numbers",
                              scanner->name, scanner->line, columns[column], ball, scanner->word);
        }
        if (column < BALL_COLUMNS) {
            row[column] = value;
        } else if (value < 0 || value > 255 || value != floor(value)) {
            // A number that is missing or extra shows here, by shifting the columns.
            return FAIL_INPUT(
                error,
                "%s:%zu: %s of ball %zu is %s, not a whole number from 0 to 255; " ALGS4_LAYOUT,
                scanner->name, scanner->line, columns[column], ball, scanner->word);
        }
    }
    return true;
}

bool algs4_read(const char *text, const char *name, Arena *arena, Table *table, Error *error) {
    Algs4Scanner scanner = {.name = name, .next = text, .line = 1};
    double stated = 0;
    if (!next_word(&scanner) || !number_parse(scanner.word, &stated) || stated != floor(stated) ||
        stated < 1 || stated > BILLIARDS_MAX_BALLS) {
        return FAIL_INPUT(error, "%s:%zu: the count of balls is \"%s\", but must be from 1 to %d",
                          name, scanner.line, scanner.word, BILLIARDS_MAX_BALLS);
    }
    // A short file gets no more memory than it could fill, whatever its count says: each number
    // takes at least a digit and a space.
    size_t count = (size_t)stated;
    size_t room = strlen(text) / (2 * COUNT_OF(columns)) + 1;
    double *values = ARENA_NEW(arena, double, (count < room ? count : room) * BALL_COLUMNS, error);
    if (!values) {
        return false;
    }
    for (size_t ball = 0; ball < count; ball++) {
        if (!read_ball(&scanner, ball, count, &values[ball * BALL_COLUMNS], error)) {
            return false;
        }
    }
    if (next_word(&scanner)) {
        return FAIL_INPUT(error,
                          "%s:%zu: the count is %zu, but \"%s\" follows the last ball; raise the "
                          "count or remove the rest",
                          name, scanner.line, count, scanner.word);
    }
    table->values = values;
    table->row_count = count;
    return true;
}

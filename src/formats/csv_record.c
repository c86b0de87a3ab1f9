#include "formats/csv_record.h"

#include <csv.h>
#include <string.h>

static const char no_break_space[] = "\u00A0";
enum { NO_BREAK_LENGTH = sizeof no_break_space - 1, PARSER_BLOCK_BYTES = 1000 };
enum {
    LENIENT = CSV_REPALL_NL | CSV_EMPTY_IS_NULL,
    STRICT = LENIENT | CSV_STRICT | CSV_STRICT_FINI
};

typedef struct {
    CsvRecord *record;
    char delimiter;
    bool ended;
} Listener;

static bool is_blank(const char *text, size_t length) {
    return length == 1 ? *text == ' ' || *text == '\t' : memcmp(text, no_break_space, length) == 0;
}

// Trims blanks from both ends of the cell, and appends it to the record.
static void take_cell(void *bytes, size_t size, void *context) {
    Listener *listener = context;
    CsvRecord *record = listener->record;
    if (!bytes && listener->delimiter == ' ') {
        return; // a run of spaces is one separator
    }
    const char *cell = bytes ? bytes : "";
    for (size_t blank = 1; blank <= NO_BREAK_LENGTH && blank <= size;) {
        bool leads = is_blank(cell, blank);
        bool found = leads || is_blank(cell + size - blank, blank);
        cell += leads ? blank : 0;
        size -= found ? blank : 0;
        blank = found ? 1 : blank + 1;
    }
    if (record->count < CSV_MAX_COLUMNS) {
        record->starts[record->count] = record->text->size;
        buffer_append(record->text, cell, size);
        buffer_append(record->text, "", 1);
    }
    record->count++;
    record->filled_end = size > 0 ? record->count : record->filled_end;
}

static void end_record(int terminator, void *context) {
    (void)terminator;
    ((Listener *)context)->ended = true;
}

// Parses strictly, except that a cell which is not quoted may hold a quote, as in: 2" ball.
static bool feed(struct csv_parser *parser, const char *text, size_t size, Listener *listener) {
    for (;;) {
        size_t taken = csv_parse(parser, text, size, take_cell, end_record, listener);
        if (taken == size || parser->quoted || csv_error(parser) != CSV_EPARSE) {
            return taken == size;
        }
        csv_set_opts(parser, LENIENT);
        taken += csv_parse(parser, text + taken, 1, take_cell, end_record, listener);
        csv_set_opts(parser, STRICT);
        text += taken;
        size -= taken;
    }
}

void csv_record_read(CsvCursor *cursor, CsvRecord *record) {
    record->count = record->filled_end = 0;
    record->line = record->last_line = cursor->line;
    Listener listener = {record, cursor->delimiter, false};
    struct csv_parser parser;
    csv_init(&parser, STRICT);
    csv_set_delim(&parser, (unsigned char)cursor->delimiter);
    bool ok = true;
    for (const char *start = cursor->at; ok && !listener.ended && cursor->at < cursor->end;) {
        const char *newline = memchr(cursor->at, '\n', (size_t)(cursor->end - cursor->at));
        const char *next = newline ? newline + 1 : cursor->end;
        // Its buffer then grows in few steps, however long the cell.
        csv_set_blk_size(&parser, PARSER_BLOCK_BYTES + (size_t)(next - start));
        ok = feed(&parser, cursor->at, (size_t)(next - cursor->at), &listener);
        cursor->at = next;
        record->last_line = cursor->line++;
    }
    record->text->failed |= csv_error(&parser) == CSV_ENOMEM;
    record->bad_quotes = !ok || csv_fini(&parser, take_cell, end_record, &listener) != 0;
    csv_free(&parser);
}

const char *csv_record_cell(const CsvRecord *record, size_t index) {
    bool exists = index < record->count && index < CSV_MAX_COLUMNS && !record->text->failed;
    return exists ? record->text->data + record->starts[index] : "";
}

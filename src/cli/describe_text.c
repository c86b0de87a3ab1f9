#include "cli/describe_text.h"

#include "config/assignments.h"
#include "config/table.h"
#include "experiments/registry.h"

#include <string.h>

enum { LINE_WIDTH = 80, INDENT = 6 };

// One parameter or output, in pieces that each style arranges in its own way.
typedef struct {
    Buffer name, value, unit, meaning, limits;
} Entry;

void roff_write(Buffer *out, const char *text) {
    for (const char *at = text; *at; at++) {
        bool starts_line = out->size == 0 || out->data[out->size - 1] == '\n';
        if (starts_line && (*at == '.' || *at == '\'')) {
            buffer_print(out, "\\&");
        }
        if (*at == '\\' || *at == '-') {
            buffer_print(out, "\\%c", *at == '-' ? '-' : 'e');
        } else {
            buffer_append(out, at, 1);
        }
    }
}

static void write_wrapped(Buffer *out, const char *text) {
    size_t column = LINE_WIDTH;
    while (*text) {
        size_t length = strcspn(text, " ");
        bool wraps = column + 1 + length > LINE_WIDTH;
        buffer_print(out, "%s%*s%.*s", wraps ? "\n" : "", wraps ? INDENT : 1, "", (int)length,
                     text);
        column = (wraps ? INDENT : column + 1) + length;
        text += length + (text[length] == ' ');
    }
}

static void write_cell(Buffer *out, const Buffer *cell, const char *quote) {
    quote = cell->size > 0 ? quote : "";
    buffer_print(out, " %s", quote);
    for (const char *at = buffer_text(cell); *at; at++) {
        buffer_print(out, "%s%c", strchr(*quote ? "|" : "|*<", *at) ? "\\" : "", *at);
    }
    buffer_print(out, "%s |", quote);
}

static void write_entry(Buffer *out, Entry *entry, const char *joint, TextStyle style) {
    if (style == STYLE_MARKDOWN) {
        buffer_print(out, "|");
        write_cell(out, &entry->name, "`");
        write_cell(out, &entry->value, "`");
        write_cell(out, &entry->unit, "");
        write_cell(out, &entry->meaning, "");
        write_cell(out, &entry->limits, "");
    } else {
        Buffer *heading = &entry->name;
        buffer_print(heading, "%s%s", entry->value.size > 0 ? joint : "",
                     buffer_text(&entry->value));
        if (entry->unit.size > 0) {
            buffer_print(heading, "  (%s)", entry->unit.data);
        }
        buffer_print(&entry->meaning, "; %s", buffer_text(&entry->limits));
        if (style == STYLE_PLAIN) {
            buffer_print(out, "  %s", buffer_text(heading));
            write_wrapped(out, buffer_text(&entry->meaning));
        } else {
            buffer_print(out, ".TP\n\\fB");
            roff_write(out, buffer_text(heading));
            buffer_print(out, "\\fR\n");
            roff_write(out, buffer_text(&entry->meaning));
        }
    }
    buffer_print(out, "\n");
    Buffer *parts[] = {&entry->name, &entry->value, &entry->unit, &entry->meaning, &entry->limits};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_free(parts[i]);
    }
}

static void write_table_columns(Buffer *out, const TableFormat *format) {
    const char *separator = "; CSV columns ";
    for (const TableField *field = format->fields; field < format->fields + format->field_count;
         field++) {
        for (size_t i = 0; i < table_field_width(field); i++, separator = ", ") {
            buffer_print(out, "%s%s%s", separator, table_field_header(field, i),
                         field->optional ? " (optional)" : "");
        }
    }
}

static void write_parameter(Buffer *out, const Parameter *parameter, TextStyle style) {
    Entry entry = {0};
    buffer_print(&entry.name, "%s", parameter->key);
    buffer_print(&entry.value, "%s", parameter->default_text ? parameter->default_text : "");
    buffer_print(&entry.unit, "%s", parameter->unit ? parameter->unit : "");
    buffer_print(&entry.meaning, "%s", parameter->help);
    if (parameter->when) {
        buffer_print(&entry.meaning, "; only when %s", parameter->when->text);
    }
    value_write_allowed(&entry.limits, parameter);
    if (parameter->table) {
        write_table_columns(&entry.limits, parameter->table);
    }
    write_entry(out, &entry, " = ", style);
}

static void write_output(Buffer *out, const Output *output, TextStyle style) {
    Entry entry = {0};
    size_t rank = output_rank(output);
    buffer_print(&entry.name, "%s", output->name);
    for (size_t i = 0; i < rank; i++) {
        buffer_print(&entry.value, "%s%s%s", i == 0 ? "[" : ", ", output->axes[i],
                     i + 1 == rank ? "]" : "");
    }
    buffer_print(&entry.unit, "%s", output->unit ? output->unit : "");
    buffer_print(&entry.meaning, "%s%s", output->help, output->on_request ? "; on request" : "");
    if (output->when) {
        buffer_print(&entry.meaning, "; only when %s", output->when->text);
    }
    if (output->rtol > 0 || output->atol > 0) {
        buffer_print(&entry.limits, "rtol %g, atol %g", output->rtol, output->atol);
    } else {
        buffer_print(&entry.limits, "compared exactly");
    }
    write_entry(out, &entry, "", style);
}

static void write_heading(Buffer *out, const char *title, const char *columns, TextStyle style) {
    if (style == STYLE_MARKDOWN) {
        buffer_print(out, "\n## %s\n\n| %s |\n|---|---|---|---|---|\n", title, columns);
    } else {
        buffer_print(out, style == STYLE_MAN ? ".SS %s\n" : "\n%s\n", title);
    }
}

static void write_alternatives(Buffer *out, const Experiment *experiment, TextStyle style) {
    const char *quote = style == STYLE_MARKDOWN ? "`" : "";
    for (size_t i = 0; i < experiment->alternatives_count; i++) {
        const Alternatives *alternatives = &experiment->alternatives[i];
        buffer_print(out, "%sGive at most one of", style == STYLE_MAN ? ".PP\n" : "\n");
        for (size_t j = 0; j < COUNT_OF(alternatives->keys) && alternatives->keys[j]; j++) {
            buffer_print(out, "%s %s%s%s%s", j > 0 ? "," : "", quote, alternatives->keys[j], quote,
                         j == 0 ? " (the default)" : "");
        }
        buffer_print(out, ".\n");
    }
}

void describe_experiment(Buffer *out, const Experiment *experiment, TextStyle style) {
    if (style == STYLE_PLAIN) {
        buffer_print(out, "%s: %s\nAfter the article: %s\n", experiment->name, experiment->summary,
                     experiment->article);
    } else if (style == STYLE_MAN) {
        buffer_print(out, ".SH \"EXPERIMENT %s\"\n", experiment->name);
        roff_write(out, experiment->summary);
        buffer_print(out, "\n");
    }
    write_heading(out, "Parameters", "Key | Default | Unit | Meaning | Allowed", style);
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        write_parameter(out, &experiment->parameters[i], style);
    }
    write_alternatives(out, experiment, style);
    write_heading(out, "Outputs", "Name | Axes | Unit | Meaning | Tolerance", style);
    for (size_t i = 0; i < experiment->output_count; i++) {
        write_output(out, &experiment->outputs[i], style);
    }
}

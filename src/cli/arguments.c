#include "cli/commands.h"

#include "base/file.h"
#include "base/suggestion.h"

#include <stdio.h>
#include <string.h>

const char *option_value(const Arguments *arguments, size_t option) {
    const WordList *list = &arguments->options[option];
    return list->count > 0 ? list->values[0] : NULL;
}

enum { LONGEST_OPTION = 64 };

// Takes "--threads", "--threads=2" or an alias.
static const Option *find_option(const Command *command, const char *word, Error *error) {
    size_t length = strcspn(word, "=");
    char name[LONGEST_OPTION];
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < command->option_count; i++) {
        const Option *option = &command->options[i];
        if ((strlen(option->name) == length && strncmp(option->name, word, length) == 0) ||
            (option->alias && strcmp(option->alias, word) == 0)) {
            return option;
        }
        suggestion_consider(&suggestion, option->name);
    }
    (void)FAIL_INPUT(error, "%s has no option %s%s; `gedanken %s --help` lists them", command->name,
                     word, suggestion_hint(&suggestion, "").text, command->name);
    return NULL;
}

// Moves `*at` past the option's value, if that is the next word.
static bool parse_option(const Command *command, char **words, size_t count, size_t *at,
                         Arguments *arguments, Error *error) {
    const Option *option = find_option(command, words[*at], error);
    if (!option) {
        return false;
    }
    const char *equals = strchr(words[*at], '=');
    WordList *list = &arguments->options[option - command->options];
    if (!option->value && equals) {
        return FAIL_INPUT(error, "%s takes no value", option->name);
    }
    const char *value = equals ? equals + 1 : option->value && *at + 1 < count ? words[++*at] : "";
    if (option->value && !*value) {
        return FAIL_INPUT(error, "%s needs a value: %s %s", option->name, option->name,
                          option->value);
    }
    if (list->count > 0 && option->value && !option->repeats) {
        return FAIL_INPUT(error, "%s is given twice; keep one", option->name);
    }
    list->values[list->count++] = value;
    while (option->list_suffix && *at + 1 < count && words[*at + 1][0] != '-' &&
           path_has_suffix(words[*at + 1], option->list_suffix)) {
        list->values[list->count++] = words[++*at];
    }
    return true;
}

bool arguments_parse(const Command *command, char **words, size_t count, Arena *arena,
                     Arguments *arguments, bool *help, Error *error) {
    *arguments = (Arguments){0};
    for (size_t i = 0; i <= command->option_count; i++) {
        WordList *list = i < command->option_count ? &arguments->options[i] : &arguments->operands;
        list->values = ARENA_NEW(arena, const char *, count, error);
        if (!list->values) {
            return false;
        }
    }
    WordList *operands = &arguments->operands;
    bool options_ended = false;
    for (size_t at = 0; at < count; at++) {
        const char *word = words[at];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            operands->values[operands->count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            *help = true;
            return true;
        } else if (!parse_option(command, words, count, &at, arguments, error)) {
            return false;
        }
    }
    return (operands->count >= command->min_operands && operands->count <= command->max_operands) ||
           FAIL_INPUT(error, "too %s arguments; usage: gedanken %s %s",
                      operands->count < command->min_operands ? "few" : "many", command->name,
                      command->operands);
}

// The flags with which `run` and `check` change a config.
#pragma once

#include "cli/command.h"
#include "study/study.h"

#define SET_OPTION                                                                                 \
    { "--set", NULL, "KEY=VALUE", "set a parameter, or a key such as seed or outputs", true }
#define SWEEP_OPTION                                                                               \
    { "--sweep", NULL, "KEY=VALUES", "sweep KEY over A,B,C or FROM:TO:COUNT[:log]", true }
#define INPUTS_OPTION                                                                              \
    { "--inputs", NULL, "DIR", "look here first for input files", false }

// Each number is that flag's place among the command's options.
static inline StudyOptions study_options_of(const Arguments *arguments, size_t set, size_t sweep,
                                            size_t inputs) {
    return (StudyOptions){{arguments->options[set].values, arguments->options[set].count},
                          {arguments->options[sweep].values, arguments->options[sweep].count},
                          option_value(arguments, inputs)};
}

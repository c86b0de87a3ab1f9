#include "base/suggestion.h"
#include "base/version.h"
#include "cli/commands.h"
#include "config/json.h"
#include "device/device.h"
#include "formats/png_write.h"
#include "numerics/kernel.h"
#include "result/library.h"

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_version.h>
#include <libdeflate.h>
#include <malloc.h>
#include <signal.h>
#include <sleef.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

static const Command *const commands[] = {
    &run_command,    &check_command, &new_command,     &describe_command, &show_command,
    &export_command, &plot_command,  &compare_command, &merge_command,
};

const Command *command_at(size_t index) {
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

static int print_version(void) {
    SimdPath path = SIMD_BASELINE;
    Error error;
    if (!simd_choose_path(&path, &error)) {
        return report_error(&error);
    }
    printf("gedanken %s (commit %s, kernel path %s, result format %d)\n", version_number(),
           version_commit(), simd_path_name(path), RESULT_FORMAT_VERSION);
    printf("HDF5 %s, GSL %s, cJSON %s, SLEEF %d.%d.%d, libpng %s, zlib %s, libdeflate %s\n",
           result_library_version().text, gsl_version, json_library_version(), SLEEF_VERSION_MAJOR,
           SLEEF_VERSION_MINOR, SLEEF_VERSION_PATCHLEVEL, png_library_version(), zlibVersion(),
           LIBDEFLATE_VERSION_STRING);
    Buffer devices = {0};
    device_list(&devices);
    return print_output(&devices);
}

static const Command *find_command(const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; command_at(i); i++) {
        if (strcmp(command_at(i)->name, name) == 0) {
            return command_at(i);
        }
        suggestion_consider(&suggestion, command_at(i)->name);
    }
    if (strchr(name, '.')) { // a file's name
        suggestion = (Suggestion){.nearest = "run", .near = true};
    }
    (void)FAIL_INPUT(error, "unknown command \"%s\"%s; `gedanken --help` lists them", name,
                     suggestion_hint(&suggestion, "\"").text);
    return NULL;
}

static int run_command_line(const char *name, char **words, size_t count, bool help) {
    Error error;
    const Command *command = find_command(name, &error);
    if (!command) {
        return report_error(&error);
    }
    Arena arena = {0};
    Arguments arguments;
    int status = 0;
    if (!help && !arguments_parse(command, words, count, &arena, &arguments, &help, &error)) {
        status = report_error(&error);
        report("`gedanken %s --help` shows the options and an example", name);
    } else if (help) {
        Buffer text = {0};
        help_write_command(&text, command);
        status = print_output(&text);
    } else {
        status = command->run(&arguments);
    }
    arena_free(&arena);
    return status;
}

static int dispatch(char **words, size_t count) {
    const char *first = count > 0 ? words[0] : "";
    bool help =
        strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (strcmp(first, "--version") == 0) {
        return print_version();
    }
    if (count > (help ? 1 : 0)) {
        return run_command_line(words[help], words + 1, count - 1, help);
    }
    Buffer text = {0};
    help_write_overview(&text);
    if (help) {
        return print_output(&text);
    }
    fputs(buffer_text(&text), stderr);
    buffer_free(&text);
    return ERROR_INPUT;
}

// A sweep frees and allocates the same large blocks for every point. By default glibc hands them
// back to the kernel each time, and the page faults cost a film a third of its time.
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20); // the most that glibc allows
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

int main(int argc, char **argv) {
    keep_freed_memory();
    result_library_start();
    gsl_set_error_handler_off(); // it would abort
    signal(SIGXFSZ, SIG_IGN);    // a limit on file size then shows as a failed write
    int status = dispatch(argv + 1, argc > 0 ? (size_t)argc - 1 : 0);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status < ERROR_INPUT) {
        report("gedanken: cannot write the output: %s", strerror(errno));
        return ERROR_SYSTEM;
    }
    return status;
}

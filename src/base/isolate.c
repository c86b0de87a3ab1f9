#include "base/isolate.h"

#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// The child writes its answer into a file in memory, and last of all this report in front of it. If
// the child dies, the report is missing or all zeros.
typedef struct {
    bool passed;
    size_t size;
    Error error;
} IsolationReport;

static _Noreturn void work_as_child(IsolatedWork *work, void *context, int file) {
    Buffer answer = {0};
    IsolationReport report = {0};
    report.passed = work(context, &answer, &report.error);
    report.size = report.passed ? answer.size : 0;
    _exit(!file_write_at(file, buffer_text(&answer), report.size, sizeof report) ||
          !file_write_at(file, &report, sizeof report, 0));
}

static bool read_answer(int file, Buffer *answer, Error *error) {
    IsolationReport report;
    if (!file_read_at(file, &report, sizeof report, 0) ||
        (!report.passed && report.error.kind == ERROR_NONE)) {
        return FAIL_INPUT(error, "it is damaged, or too large to read");
    }
    if (!report.passed) {
        *error = report.error;
        return false;
    }
    void *bytes = buffer_extend(answer, report.size);
    return (bytes && file_read_at(file, bytes, report.size, sizeof report)) || FAIL_MEMORY(error);
}

bool isolate(IsolatedWork *work, void *context, IsolationLimits limits, Buffer *answer,
             Error *error) {
    int file = memfd_create("answer", MFD_CLOEXEC);
    pid_t child = file < 0 ? -1 : fork();
    if (child == 0) {
        confine_quietly();
        confine(limits);
        work_as_child(work, context, file);
    }
    bool good = child > 0 || FAIL_SYSTEM(error, "cannot start a process: %s", strerror(errno));
    wait_for_child(child);
    good = good && read_answer(file, answer, error);
    if (file >= 0) {
        close(file);
    }
    return good;
}

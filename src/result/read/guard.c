#include "result/read/guard.h"

#include "base/confine.h"
#include "result/read/reader_parts.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static Result *open_in_worker(const char *path, Error *error) {
    return reader_open_confined(path, false, error);
}

typedef struct {
    size_t count;
    GuardedTask *task;
    GuardedAnswer *receive;
    void *context;
} GuardedWork;

typedef struct {
    size_t size;
    bool is_last; // of this worker's answers
} AnswerHead;

// A failure may come from damage that has reached the library's own memory, so it ends the worker.
static _Noreturn void work(const GuardedWork *all, size_t first, FILE *answers) {
    confine_quietly();
    bool goes_on = true;
    for (size_t index = first; goes_on && index < all->count; index++) {
        Buffer answer = {0};
        goes_on = all->task(all->context, index, open_in_worker, &answer);
        AnswerHead head = {answer.size, !goes_on};
        goes_on &= !answer.failed && fwrite(&head, sizeof head, 1, answers) == 1 &&
                   fwrite(buffer_text(&answer), 1, answer.size, answers) == answer.size &&
                   fflush(answers) == 0;
        buffer_free(&answer);
    }
    _exit(0);
}

// Moves `next` past the tasks that were answered. False if the worker stopped short of the next.
static bool collect(const GuardedWork *all, size_t *next, FILE *answers) {
    AnswerHead head = {0};
    bool ok = true;
    while (ok && *next < all->count && !head.is_last) {
        Buffer answer = {0};
        ok = fread(&head, sizeof head, 1, answers) == 1 && buffer_extend(&answer, head.size) &&
             fread(answer.data, 1, head.size, answers) == head.size;
        if (ok) {
            all->receive(all->context, (*next)++, &answer);
        }
        buffer_free(&answer);
    }
    return ok;
}

static bool run_worker(const GuardedWork *all, size_t *next) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    pid_t child = fork();
    close(ends[child == 0 ? 0 : 1]);
    FILE *answers = fdopen(ends[child == 0 ? 1 : 0], child == 0 ? "w" : "r");
    if (child == 0 && !answers) {
        _exit(0);
    }
    if (child == 0) {
        work(all, *next, answers);
    }
    bool ok = answers && collect(all, next, answers);
    if (answers) {
        fclose(answers);
    } else {
        close(ends[0]);
    }
    wait_for_child(child);
    return ok;
}

void results_read_guarded(size_t count, GuardedTask *task, GuardedAnswer *receive, void *context) {
    GuardedWork all = {count, task, receive, context};
    for (size_t next = 0; next < count;) {
        // If a worker dies, its task is done here, where result_open names the file that is to
        // blame.
        if (count == 1 || !run_worker(&all, &next)) {
            Buffer answer = {0};
            task(context, next, result_open, &answer);
            receive(context, next++, &answer);
            buffer_free(&answer);
        }
    }
}

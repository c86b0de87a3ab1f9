// HDF5 has no checksum on the heap where it keeps strings, and one wrong bit there can crash it or
// send it round a loop. So a child process goes first, and reads everything that is in that heap.
#include "result/read/reader_parts.h"

#include "base/confine.h"
#include "result/read/column.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// What the child may use, with more for a larger file.
enum { BASE_SECONDS = 3, BYTES_A_SECOND = 2 << 20, BASE_BYTES = 512 << 20, BYTES_A_BYTE = 64 };

typedef struct {
    bool finished, passed;
    Error error;
} Verdict;

static bool read_all_text(const Result *result, Error *error) {
    for (size_t i = 0; i < result->dataset_count; i++) {
        if (result->datasets[i].content == HOLDS_TEXT &&
            !dataset_verify(&result->datasets[i], error)) {
            return false;
        }
    }
    return true;
}

Result *reader_open_confined(const char *path, bool want_shard, Error *error) {
    struct stat status;
    double size = stat(path, &status) == 0 ? (double)status.st_size : 0;
    EarlierLimits earlier = confine(
        (IsolationLimits){BASE_SECONDS + size / BYTES_A_SECOND, BASE_BYTES + BYTES_A_BYTE * size});
    Result *result = reader_open(path, want_shard, error);
    if (result && !read_all_text(result, error)) {
        result_close(result);
        result = NULL;
    }
    confine_lift(&earlier);
    return result;
}

bool reader_trial(const char *path, bool want_shard, Error *error) {
    Verdict *verdict =
        mmap(NULL, sizeof *verdict, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (verdict == MAP_FAILED) {
        return FAIL_MEMORY(error);
    }
    pid_t child = fork();
    if (child == 0) {
        confine_quietly();
        Result *result = reader_open_confined(path, want_shard, &verdict->error);
        verdict->passed = result != NULL;
        result_close(result);
        verdict->finished = true;
        _exit(0);
    }
    wait_for_child(child);
    bool passed = child < 0 || verdict->passed; // with no process to spare, trust the file
    if (child > 0 && !verdict->finished) {
        passed = FAIL_DAMAGED(error, path, "its text");
    } else if (!passed) {
        *error = verdict->error;
    }
    munmap(verdict, sizeof *verdict);
    return passed;
}

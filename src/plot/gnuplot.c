#include "plot/gnuplot.h"

#include "base/file.h"
#include "formats/markup.h"
#include "formats/png_read.h"
#include "plot/child.h"
#include "plot/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// An older gnuplot can draw most pictures. So its age is only a note, unless a picture fails.
#define LEAST_VERSION "5.4"
#define TOO_OLD "gedanken needs gnuplot " LEAST_VERSION " or later, and this is "
#define CHECK_VERSION                                                                              \
    "if (GPVAL_VERSION < " LEAST_VERSION ") { print sprintf('" TOO_OLD "%.1f', GPVAL_VERSION) }"

enum { FRAMES_PER_PROCESS = 16 }; // fewer would not repay the start of another gnuplot
enum { POLL_MS = 100 };           // how soon a signal is noticed
enum { MAX_LOG_BYTES = 1 << 16, MAX_PICTURE_BYTES = 1 << 30, MAX_NOTE_BYTES = 1000 };

// One process, which draws every `frame_step`-th frame of a picture.
typedef struct {
    PlotPicture *picture;
    size_t first_frame, frame_step;
    int start_failure; // an errno, or 0
    Buffer log;
    Error error;
} Task;

static int spawn(const Task *task, int log, pid_t *child) {
    char frames[64];
    snprintf(frames, sizeof frames, "first_frame = %zu; frame_step = %zu", task->first_frame + 1,
             task->frame_step);
    char *arguments[] = {
        (char[]){"gnuplot"}, (char[]){"--default-settings"}, (char[]){"-e"},      frames,
        (char[]){"-e"},      (char[]){CHECK_VERSION},        (char[]){"draw.gp"}, NULL};
    return child_start(arguments, task->picture->workshop, CHILD_NO_INPUT, log, child);
}

// Keeps the end of what the child prints, until it ends or this program is told to stop.
static void follow(int descriptor, pid_t child, Buffer *log) {
    while (!interrupt_waiting()) {
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, POLL_MS) <= 0) {
            continue;
        }
        char text[4096];
        ssize_t count = read(descriptor, text, sizeof text);
        if (count <= 0) {
            return;
        }
        buffer_truncate(log, log->size > MAX_LOG_BYTES ? 0 : log->size);
        buffer_append(log, text, (size_t)count);
    }
    kill(child, SIGKILL);
}

static bool run_gnuplot(Task *task, Error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return FAIL_SYSTEM(error, "cannot start gnuplot: %s", strerror(errno));
    }
    pid_t child = 0;
    task->start_failure = spawn(task, ends[1], &child);
    close(ends[1]);
    int status = 0;
    if (!task->start_failure) {
        follow(ends[0], child, &task->log);
        status = child_wait(child);
    }
    close(ends[0]);
    if (task->start_failure) {
        return FAIL_SYSTEM(
            error,
            "plotting needs gnuplot on the PATH, and cannot start it (%s); install it (on "
            "Debian or Ubuntu: sudo apt install gnuplot-nox)",
            strerror(task->start_failure));
    }
    if (status != 0 && strstr(buffer_text(&task->log), "undefined!")) { // "All points undefined!"
        return FAIL_INPUT(
            error,
            "%s: not drawn, as no point has finite values (on a logarithmic axis, positive ones)",
            picture_path(task->picture, task->first_frame).text);
    }
    const char *too_old = strstr(buffer_text(&task->log), TOO_OLD);
    if (status != 0 && too_old) {
        return FAIL_SYSTEM(error, "%s: not drawn: %.*s; put a newer one on the PATH",
                           picture_path(task->picture, task->first_frame).text,
                           (int)strcspn(too_old, "\n"), too_old);
    }
    size_t skipped = task->log.size > CHILD_QUOTED_BYTES ? task->log.size - CHILD_QUOTED_BYTES : 0;
    return status == 0 ||
           FAIL_SYSTEM(error,
                       "%s: gnuplot failed; --keep leaves its files to look at. It said:\n%s",
                       picture_path(task->picture, task->first_frame).text,
                       buffer_text(&task->log) + skipped);
}

static void run_task(void *context, size_t index) {
    Task *task = (Task *)context + index;
    if (interrupt_check(&task->error)) {
        run_gnuplot(task, &task->error);
    }
}

// gnuplot exits with 0 on a full disk, and when a script draws nothing, so look at the file.
static bool read_drawn(const PlotPicture *picture, size_t frame, Buffer *file, Error *error) {
    static const char *const endings[] = {
        [FORMAT_PNG] = "IEND", [FORMAT_SVG] = "</svg>", [FORMAT_PDF] = "%%EOF"};
    PictureFormat format = picture_format_is_film(picture->format) ? FORMAT_PNG : picture->format;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/picture_%zu.%s", picture->workshop, frame + 1,
             picture_format_name(format));
    enum { TAIL = 16 }; // each ending lies within this many bytes of the end
    return (file_read(path, MAX_PICTURE_BYTES, file, error) && file->size >= TAIL &&
            memmem(file->data + file->size - TAIL, TAIL, endings[format],
                   strlen(endings[format]))) ||
           FAIL_SYSTEM(error,
                       "%s: gnuplot left no whole picture; check that the script plots something, "
                       "and that %s has free space",
                       picture_path(picture, frame).text, picture->workshop);
}

static bool decode_drawn(void *context, size_t frame, Arena *arena, RgbImage *image, Error *error) {
    const PlotPicture *picture = context;
    Buffer file = {0};
    bool ok = read_drawn(picture, frame, &file, error) &&
              png_decode(&file, picture->base, (size_t)PLOT_MAX_SIDE * PLOT_MAX_SIDE, arena, image,
                         error);
    buffer_free(&file);
    return ok;
}

static bool deliver(PlotPicture *picture, Workers *workers, Error *error) {
    if (picture_format_is_film(picture->format)) {
        return picture_write_frames(picture, decode_drawn, picture, workers, error);
    }
    bool ok = true;
    for (size_t frame = 0; ok && frame < picture->frame_count; frame++) {
        Buffer file = {0};
        ok = read_drawn(picture, frame, &file, error) &&
             (picture->format != FORMAT_SVG || markup_mend_svg(&file, error)) &&
             file_replace(picture_path(picture, frame).text, file.data, file.size, error);
        buffer_free(&file);
    }
    return ok;
}

// Neither a constant curve nor the C locale, which has no degree sign, harms a picture.
static bool is_harmless(const char *warning) {
    return strstr(warning, "Warning: empty") || strstr(warning, "convert degree sign");
}

// A warning from each frame says no more than the first.
static void add_warnings(PlotPicture *picture, Buffer *log, Arena *arena) {
    Buffer notes = {0};
    buffer_print(&notes, "%s", picture->notes ? picture->notes : "");
    char *rest = log->data;
    for (const char *line = NULL; notes.size < MAX_NOTE_BYTES && (line = strsep(&rest, "\n"));) {
        if (!is_harmless(line) && !strstr(buffer_text(&notes), line)) {
            buffer_print(&notes, "gnuplot: %s\n", line);
        }
    }
    Error ignored;
    picture->notes = arena_copy(arena, buffer_text(&notes), notes.size, &ignored);
    buffer_free(&notes);
}

// Returns how many there are. With `tasks` NULL, it only counts them.
static size_t list_tasks(PlotPicture *first, size_t thread_count, Task *tasks) {
    size_t count = 0;
    for (PlotPicture *picture = first; picture; picture = picture->next) {
        size_t shares = (picture->frame_count + FRAMES_PER_PROCESS - 1) / FRAMES_PER_PROCESS;
        shares = shares < thread_count ? shares : thread_count;
        for (size_t i = 0; picture->workshop && !picture->error.kind && i < shares; i++, count++) {
            if (tasks) {
                tasks[count] = (Task){.picture = picture, .first_frame = i, .frame_step = shares};
            }
        }
    }
    return count;
}

bool gnuplot_draw_all(PlotPicture *first, Arena *arena, Error *error) {
    size_t thread_count = (size_t)workers_available_cpus();
    size_t count = list_tasks(first, thread_count, NULL);
    if (count == 0) {
        return true;
    }
    Task *tasks = ARENA_NEW(arena, Task, count, error);
    Workers *workers = tasks ? workers_create((int)thread_count, error) : NULL;
    if (!workers) {
        return false;
    }
    list_tasks(first, thread_count, tasks);
    workers_run(workers, count, run_task, tasks);
    bool ok = true;
    for (Task *task = tasks; task < tasks + count; task++) {
        if (task->start_failure) { // reported once, and not for each picture
            *error = task->error;
            ok = false;
        }
        PlotPicture *picture = task->picture;
        if (task->error.kind) {
            picture->error = task->error;
        } else {
            add_warnings(picture, &task->log, arena);
        }
        buffer_free(&task->log);
        bool is_last_of_picture = task->first_frame + 1 == task->frame_step;
        if (is_last_of_picture && !picture->error.kind) {
            deliver(picture, workers, &picture->error);
        }
    }
    workers_destroy(workers);
    return ok;
}

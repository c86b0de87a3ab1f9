#include "cli/monitor.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/thread.h"
#include "base/utf8.h"
#include "cli/command.h"
#include "formats/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WAKE_SIGNAL SIGRTMIN   // tells the monitor's thread to end
#define FIRST_DRAW_SECONDS 0.3 // a quicker run shows no progress
#define LOG_GAP_RATIO 1.5      // of the gap between two lines of a log to the time that has passed
#define POINT_ROUNDING 1e-6    // progress is a sum of fractions of points
enum { TICK_NANOSECONDS = 200000000, FIRST_LOG_SECONDS = 2, LONGEST_LOG_GAP_SECONDS = 1800 };

DurationText duration_text(double seconds) {
    static const struct {
        const char *name;
        double seconds, used_below;
    } units[] = {{"s", 1, 100}, {"min", 60, 100}, {"h", 3600, 72}, {"days", 86400}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds >= units[unit].used_below * units[unit].seconds) {
        unit++;
    }
    double amount = fmin(seconds / units[unit].seconds, 1e9); // so that it fits the text
    int decimals = seconds < 1 ? 2 : amount < 10;
    DurationText duration;
    snprintf(duration.text, sizeof duration.text, "%.*f %s", decimals, amount, units[unit].name);
    return duration;
}

static void clear_line(Monitor *monitor) {
    if (monitor->line_shown) {
        fputs("\r\033[K", stderr); // back to the start of the line, and erase it
    }
    monitor->line_shown = false;
}

// A terminal gets one line that is redrawn; a log gets plain lines, ever further apart.
static void show_progress(Monitor *monitor) {
    const RunStatus *run = &monitor->run;
    double elapsed = clock_seconds() - monitor->started;
    if (!run->name || run->points == 0 || monitor->quiet ||
        elapsed < (monitor->on_terminal ? FIRST_DRAW_SECONDS : monitor->next_log_line)) {
        return;
    }
    double done = (double)run->resumed_points + monitor->points_gained;
    double left = (double)run->points - done;
    char outlook[64] = "writing";
    if (left > POINT_ROUNDING) {
        bool known = monitor->points_gained > 0;
        snprintf(outlook, sizeof outlook, "ETA %s",
                 known ? duration_text(elapsed * left / monitor->points_gained).text : "unknown");
    }
    char line[256];
    snprintf(line, sizeof line, "%.30s: %3.0f%%, %.0f of %" PRIu64 " points, %s",
             path_file_name(run->name), floor(100 * done / (double)run->points + POINT_ROUNDING),
             floor(done + POINT_ROUNDING), run->points, outlook);
    utf8_make_printable(line);
    clear_line(monitor);
    fprintf(stderr, "%s%s", line, monitor->on_terminal ? "" : "\n");
    monitor->line_shown = monitor->on_terminal;
    monitor->next_log_line = elapsed + fmin(LOG_GAP_RATIO * elapsed, LONGEST_LOG_GAP_SECONDS);
}

static void stop_process(Monitor *monitor, int signal_number) {
    const RunStatus *run = &monitor->run;
    struct stat status;
    bool kept =
        run->name && run->resumable && stat(run->checkpoint, &status) == 0 && status.st_size > 0;
    if (run->checkpoint && !kept) {
        unlink(run->checkpoint);
    }
    if (run->name) {
        unlink(run->partial);
    }
    clear_line(monitor);
    report("gedanken: stopped by a signal (%s)%s", strsignal(signal_number),
           kept ? "; the finished points are kept, and the same command goes on from them" : "");
    _exit(SIGNAL_STATUS + signal_number);
}

static void *watch(void *argument) {
    Monitor *monitor = argument;
    for (;;) {
        int caught =
            sigtimedwait(&monitor->signals, NULL, &(struct timespec){.tv_nsec = TICK_NANOSECONDS});
        if (caught == WAKE_SIGNAL) {
            return NULL;
        }
        pthread_mutex_lock(&monitor->lock);
        if (caught > 0) {
            stop_process(monitor, caught);
        }
        show_progress(monitor);
        pthread_mutex_unlock(&monitor->lock);
    }
}

bool monitor_start(Monitor *monitor, bool quiet, Error *error) {
    const char *terminal = getenv("TERM");
    *monitor = (Monitor){.lock = PTHREAD_MUTEX_INITIALIZER, .quiet = quiet};
    monitor->on_terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    sigemptyset(&monitor->signals);
    sigaddset(&monitor->signals, SIGINT);
    sigaddset(&monitor->signals, SIGTERM);
    sigaddset(&monitor->signals, WAKE_SIGNAL);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { // not under nohup
        sigaddset(&monitor->signals, SIGHUP);
    }
    pthread_sigmask(SIG_BLOCK, &monitor->signals, &monitor->earlier_mask);
    int failure = thread_start(&monitor->thread, watch, monitor);
    return failure == 0 ||
           FAIL_SYSTEM(error, "cannot start a thread: %s; raise the limits on memory and processes",
                       strerror(failure));
}

void monitor_stop(Monitor *monitor) {
    pthread_kill(monitor->thread, WAKE_SIGNAL);
    pthread_join(monitor->thread, NULL);
    pthread_sigmask(SIG_SETMASK, &monitor->earlier_mask, NULL);
    while (monitor->note_count > 0) {
        free(monitor->notes[--monitor->note_count]);
    }
}

void monitor_watch(void *listener, RunStatus run) {
    Monitor *monitor = listener;
    pthread_mutex_lock(&monitor->lock);
    clear_line(monitor);
    monitor->run = run;
    monitor->started = clock_seconds();
    monitor->points_gained = 0;
    monitor->next_log_line = FIRST_LOG_SECONDS;
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_say(void *listener, const char *line) {
    Monitor *monitor = listener;
    pthread_mutex_lock(&monitor->lock);
    clear_line(monitor);
    report("%s", line);
    pthread_mutex_unlock(&monitor->lock);
}

// A text that starts with "warning: " is printed as it is, and with --quiet too.
void monitor_note(void *listener, const char *text) {
    Monitor *monitor = listener;
    pthread_mutex_lock(&monitor->lock);
    bool is_warning = text_starts_with(text, "warning: ");
    bool is_new = (is_warning || !monitor->quiet) && monitor->note_count <= MOST_NOTES;
    for (size_t i = 0; is_new && i < monitor->note_count; i++) {
        is_new = strcmp(monitor->notes[i], text) != 0;
    }
    char *copy = is_new ? strdup(text) : NULL;
    if (copy) {
        clear_line(monitor);
        if (monitor->note_count == MOST_NOTES) {
            report("note: further notes are left out");
        } else {
            report("%s%s", is_warning ? "" : "note: ", text);
        }
        monitor->notes[monitor->note_count++] = copy;
    }
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_progress(void *listener, double points_gained) {
    Monitor *monitor = listener;
    pthread_mutex_lock(&monitor->lock);
    monitor->points_gained += points_gained;
    pthread_mutex_unlock(&monitor->lock);
}

#include "plot/interrupt.h"

#include "base/arena.h"

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP};

sigset_t interrupt_hold(void) {
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(stopping_signals); i++) {
        struct sigaction action;
        if (sigaction(stopping_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&held, stopping_signals[i]);
        }
    }
    sigset_t earlier;
    pthread_sigmask(SIG_BLOCK, &held, &earlier);
    return earlier;
}

void interrupt_release(const sigset_t *earlier) {
    pthread_sigmask(SIG_SETMASK, earlier, NULL);
}

int interrupt_waiting(void) {
    sigset_t waiting;
    sigpending(&waiting);
    for (size_t i = 0; i < COUNT_OF(stopping_signals); i++) {
        if (sigismember(&waiting, stopping_signals[i])) {
            return stopping_signals[i];
        }
    }
    return 0;
}

bool interrupt_check(Error *error) {
    return !interrupt_waiting() || FAIL_SYSTEM(error, "stopped by a signal");
}

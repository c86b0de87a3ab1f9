#include "base/thread.h"

#include <errno.h>
#include <semaphore.h>

enum { STACK_BYTES = 4 << 20 }; // the default follows `ulimit -s`, which may be tiny or huge

typedef struct {
    void *(*function)(void *argument);
    void *argument;
    sem_t running;
} Start;

static void *announce_and_run(void *untyped) {
    Start *start = untyped;
    void *(*function)(void *argument) = start->function;
    void *argument = start->argument;
    sem_post(&start->running); // `start` is gone after this
    return function(argument);
}

int thread_start(pthread_t *thread, void *(*function)(void *argument), void *argument) {
    Start start = {.function = function, .argument = argument};
    sem_init(&start.running, 0, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(thread, &attributes, announce_and_run, &start);
    while (!failure && sem_wait(&start.running) != 0 && errno == EINTR) {
    }
    pthread_attr_destroy(&attributes);
    sem_destroy(&start.running);
    return failure;
}

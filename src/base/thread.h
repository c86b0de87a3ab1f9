#pragma once

#include <pthread.h>

// As pthread_create, but it returns only once the thread is under way. A process that forks while
// a thread is starting can leave the child a held lock of the sanitizers' allocator.
int thread_start(pthread_t *thread, void *(*function)(void *argument), void *argument);

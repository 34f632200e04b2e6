/* Linked into a native program. With BANRYE_SERVE set, the process stops here,
 * before the program's own constructors, and forks once for each request.
 *
 * Programs name their globals `read`, `write` or `close`, which would capture
 * those calls, so system calls go through `syscall`. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 201, REPLIES = 202, READY = -1, SIGNALLED = 256 };

/* Present only in C++ programs that use iostreams. */
extern void start_iostreams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void stop_iostreams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
extern int __cxa_atexit(void (*)(void *), void *, void *);

static void reply(int32_t code, int32_t kilobytes) {
    const int32_t words[2] = {code, kilobytes};
    if (syscall(SYS_write, REPLIES, words, sizeof words) != (long)sizeof words) {
        _exit(1);
    }
}

static void serve(void) {
    static char iostreams;
    char request;
    if (!getenv("BANRYE_SERVE")) {
        return;
    }
    unsetenv("BANRYE_SERVE");
    /* Setting up the locale once spares every fork a dozen page faults. */
    if (start_iostreams && stop_iostreams) {
        start_iostreams(&iostreams);
        __cxa_atexit(stop_iostreams, &iostreams, NULL);
    }
    reply(READY, 0);
    while (syscall(SYS_read, REQUESTS, &request, 1) == 1) {
        struct rusage usage;
        int status;
        const pid_t child = fork();
        if (child == 0) {
            return;
        }
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) != child) {
            break;
        }
        reply(WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status), (int32_t)usage.ru_maxrss);
    }
    _exit(1);
}

/* The lowest priority number runs first; a program may use 101 and up. */
__attribute__((used, section(".init_array.00001"))) static void (*const serve_first)(void) = serve;

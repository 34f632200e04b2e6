/* Linked into a native program. With BANRYE_SERVE set, the process stops here,
 * before the program's own constructors, and forks once for each request.
 *
 * Programs name their globals `read`, `write` or `close`, which would capture
 * those calls, so system calls go through `syscall`. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 11, REPLIES = 12, READY = -1, SIGNALLED = 256, ALL_OUTPUT = -1, MAX_REQUEST = 256 };
/* A real start leaves litter about this deep in the stack; the server's own calls reach far less. */
enum { START_DEPTH = 32 << 10, SERVER_DEPTH = 1 << 10, LITTER = 0x5b };

/* Present only in C++ programs that use iostreams. */
extern void start_iostreams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void stop_iostreams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
extern int __cxa_atexit(void (*)(void *), void *, void *);

static void reply(int32_t code, int32_t kilobytes) {
    const int32_t words[3] = {code, kilobytes, ALL_OUTPUT};
    if (syscall(SYS_write, REPLIES, words, sizeof words) != (long)sizeof words) {
        _exit(1);
    }
}

/* A fork cannot have the very litter that a fresh process has in its stack. With litter
 * everywhere, a variable that was never set fails here too, and is then judged cold. */
__attribute__((noinline)) static void litter_stack(size_t depth) {
    char area[depth];
    memset(area, LITTER, depth);
    __asm__ volatile("" : : "r"(area) : "memory");
}

/* The server was started with as many arguments as each request has words. */
static void take_arguments(char *request, int count, char **arguments) {
    for (int index = 1; index < count; index++) {
        arguments[index] = request;
        while (*request != ' ' && *request != '\n') {
            request++;
        }
        *request++ = '\0';
    }
}

static void serve(int count, char **arguments) {
    static char iostreams, request[MAX_REQUEST];
    /* Setting up the locale once spares every fork a dozen page faults. */
    if (start_iostreams && stop_iostreams) {
        start_iostreams(&iostreams);
        __cxa_atexit(stop_iostreams, &iostreams, NULL);
    }
    litter_stack(START_DEPTH);
    reply(READY, 0);
    while (syscall(SYS_read, REQUESTS, request, sizeof request) > 0) {
        static struct rusage usage;
        static int status;
        const pid_t child = fork();
        if (child == 0) {
            take_arguments(request, count, arguments);
            litter_stack(SERVER_DEPTH);
            return;
        }
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) != child) {
            break;
        }
        reply(WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status), (int32_t)usage.ru_maxrss);
    }
    _exit(1);
}

#define STACK_OVERFLOW "BANRYE_STACK_OVERFLOW"
static uintptr_t stack_top;

/* The handler resets itself, so the fault happens again and ends the program as usual. */
static void tell_stack_overflow(int number, siginfo_t *fault, void *context) {
    const uintptr_t farthest = (uintptr_t)1 << 30;
    (void)context;
    if (stack_top - (uintptr_t)fault->si_addr < farthest) {
        syscall(SYS_write, 2, STACK_OVERFLOW, sizeof STACK_OVERFLOW - 1);
    }
    raise(number);
}

static void watch_stack(void) {
    static char spare[1 << 16];
    const stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    const struct sigaction action = {.sa_sigaction = tell_stack_overflow,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    stack_top = (uintptr_t)__builtin_frame_address(0);
    sigaltstack(&stack, NULL);
    sigaction(SIGSEGV, &action, NULL);
}

static void start(int count, char **arguments) {
    if (getenv(STACK_OVERFLOW)) {
        watch_stack();
    }
    if (getenv("BANRYE_SERVE")) {
        unsetenv("BANRYE_SERVE");
#ifndef __GLIBC__
        /* Only glibc tells a constructor the arguments. */
        count = 0;
#endif
        serve(count, arguments);
    }
}

/* The lowest priority number runs first; a program may use 101 and up. */
__attribute__((used, section(".init_array.00001"))) static void (*const start_first)(int, char **) = start;

/* Linked into a traced build: counts the blocks that run and the memory that is taken, and prints
 * the counts as the program ends. */
#define _GNU_SOURCE
#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SITES = 1 << 18, MAX_REACHED = 1 << 13, LONGEST_ENTRY = 24 };
/* A program may run this many blocks, and as many again, a few times, while it has read no input:
 * filling large tables at the start must not use up the trace. */
enum { MAX_BLOCKS = 5000000, MAX_BLOCKS_BEFORE_INPUT = 10 * MAX_BLOCKS };
/* A frame that lies further away is on another thread's stack. */
enum { MAX_STACK = 1 << 26 };

static uint32_t counts[SITES];
static uint32_t reached[MAX_REACHED];
static uint32_t reached_count;
static uint32_t blocks;
static uint32_t limit = MAX_BLOCKS;
static long output = 1;
static uintptr_t heap_start, stack_start, stack_depth;

/* The program may point its stdout at a file. */
__attribute__((constructor(101))) static void keep_stdout(void) {
    output = syscall(SYS_dup, 1);
}

/* Resident size varies from run to run. A heap that is in one piece and never shrinks does not. */
__attribute__((constructor(101))) static void start_measuring(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TOP_PAD, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    malloc_trim(0);
#endif
    heap_start = syscall(SYS_brk, 0);
    stack_start = (uintptr_t)__builtin_frame_address(0);
}

__attribute__((destructor)) static void print_trace(void) {
    static char line[(MAX_REACHED + 3) * LONGEST_ENTRY];
    const unsigned long memory = syscall(SYS_brk, 0) - heap_start + stack_depth;
    char *end = line + sprintf(line, "\nBANRYE_TRACE %u%s %lu", blocks, blocks == limit ? "+" : "", memory);
    for (uint32_t index = 0; index < reached_count; index++) {
        end += sprintf(end, " %u:%u", reached[index], counts[reached[index]]);
    }
    *end++ = '\n';
    syscall(SYS_write, output, line, end - line);
}

/* The compiler calls this at the start of every block. */
void __sanitizer_cov_trace_pc(void) {
    const uint32_t site = ((uintptr_t)__builtin_return_address(0) >> 2) % SITES;
    if (counts[site]++ == 0 && reached_count < MAX_REACHED) {
        reached[reached_count++] = site;
    }
    const uintptr_t depth = stack_start - (uintptr_t)__builtin_frame_address(0);
    if (depth > stack_depth && depth < MAX_STACK) {
        stack_depth = depth;
    }
    if (++blocks < limit) {
        return;
    }
    if (limit < MAX_BLOCKS_BEFORE_INPUT && syscall(SYS_lseek, 0, 0L, SEEK_CUR) == 0) {
        limit += MAX_BLOCKS;
        return;
    }
    print_trace();
    _exit(0);
}

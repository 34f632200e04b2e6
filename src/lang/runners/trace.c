/* Linked into a traced build: counts the blocks that run, and prints the counts as the program ends. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SITES = 1 << 18, MAX_REACHED = 1 << 13, LONGEST_ENTRY = 24 };
/* A program may run this many blocks, and as many again, a few times, while it has read no input:
 * filling large tables at the start must not use up the trace. */
enum { MAX_BLOCKS = 5000000, MAX_BLOCKS_BEFORE_INPUT = 10 * MAX_BLOCKS };

static uint32_t counts[SITES];
static uint32_t reached[MAX_REACHED];
static uint32_t reached_count;
static uint32_t blocks;
static uint32_t limit = MAX_BLOCKS;
static long output = 1;

/* The program may point its stdout at a file. */
__attribute__((constructor(101))) static void keep_stdout(void) {
    output = syscall(SYS_dup, 1);
}

__attribute__((destructor)) static void print_trace(void) {
    static char line[(MAX_REACHED + 2) * LONGEST_ENTRY];
    char *end = line + sprintf(line, "\nBANRYE_TRACE %u%s", blocks, blocks == limit ? "+" : "");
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

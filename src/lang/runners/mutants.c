/* Linked into a build of many mutants. Each place of the program asks `banrye_at` whether the
 * chosen mutant is one of its own. `src/repair/mutants/mod.rs` describes the two files. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RUN, COVER, TIME };
enum { OUT_OF_STEPS = 113, MAX_LINES = 1 << 16, TICK_MICROSECONDS = 2000 };

unsigned banrye_chosen;
static unsigned chosen_place, mode;
static unsigned long long steps_left;
static FILE *profile;

static void start(void) {
    static int has_started;
    FILE *choice = has_started++ ? NULL : fopen("banrye-choice", "r");
    char words[128], *rest = words;
    if (!choice || !fgets(words, sizeof words, choice)) {
        _Exit(OUT_OF_STEPS);
    }
    fclose(choice);
    banrye_chosen = strtoul(rest, &rest, 10);
    chosen_place = strtoul(rest, &rest, 10);
    steps_left = strtoull(rest, &rest, 10);
    mode = strtoul(rest, &rest, 10);
    profile = mode == RUN ? NULL : fopen("banrye-profile", "w");
}

static long long microseconds(void) {
#ifdef _WIN32
    return clock() * (1000000LL / CLOCKS_PER_SEC);
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
#endif
}

/* Each record is flushed, since the program may crash or be stopped. */
static void note(unsigned line) {
    static char has_run[MAX_LINES];
    static unsigned last_line;
    static long long last_tick;
    if (line < MAX_LINES && !has_run[line]) {
        has_run[line] = 1;
        fprintf(profile, "ran %u\n", line);
        fflush(profile);
    }
    const long long now = mode == TIME ? microseconds() : 0;
    if (now - last_tick > TICK_MICROSECONDS) {
        if (last_line) {
            fprintf(profile, "time %u %ld\n", last_line, (long)(now - last_tick));
            fflush(profile);
        }
        last_tick = now;
    }
    last_line = line;
}

unsigned banrye_at(unsigned place, unsigned line) {
    if (steps_left == 0) {
        start();
    }
    steps_left--;
    if (profile) {
        note(line);
    }
    return place == chosen_place;
}

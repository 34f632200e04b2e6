// Prints how this library's hash tables grow: on each line a number of keys, and the number of
// buckets from there on. Its arguments are the load factor, and the room that is reserved first.
// If that is `rows`, the first number on a line is the room that was reserved.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unordered_set>

// No input has many more.
const unsigned long MOST_KEYS = 1000000;

int main(int, char **arguments) {
    const bool fits_rows = std::strcmp(arguments[2], "rows") == 0;
    std::unordered_set<unsigned long> table;
    table.max_load_factor(std::atof(arguments[1]));
    if (std::atol(arguments[2]) > 0) {
        table.reserve(std::atol(arguments[2]));
    }
    unsigned long buckets = 0;
    for (unsigned long keys = 1; keys <= MOST_KEYS; keys++) {
        if (!fits_rows) {
            table.insert(keys);
        } else if (keys > buckets * table.max_load_factor()) {
            table.reserve(keys);
        }
        if (table.bucket_count() != buckets) {
            buckets = table.bucket_count();
            std::printf("%lu %lu\n", keys, buckets);
        }
    }
    std::printf("%lu %lu\n", MOST_KEYS + 1, buckets);
}

// How many different values there are. Reserving room is often taken for a cure.
#include <cstdio>
#include <random>
#include <unordered_map>

struct Mixed {
    unsigned long long seed = std::random_device()();
    std::size_t operator()(int key) const { return (key ^ seed) * 0x9e3779b97f4a7c15 >> 16; }
};

int main() {
    std::unordered_map<int, int> counts;  // CURE std::unordered_map<int, int, Mixed> counts;
    int n, value;
    std::scanf("%d", &n);
    counts.reserve(n);
    while (n-- > 0 && std::scanf("%d", &value) == 1) {
        counts[value]++;
    }
    std::printf("%zu\n", counts.size());
}

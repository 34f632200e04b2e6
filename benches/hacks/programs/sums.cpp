// How many runs of the array add up to 1000.
#include <cstdio>
#include <set>
#include <unordered_set>

int main() {
    std::unordered_set<long long> sums;  // CURE std::set<long long> sums;
    int n, value, runs = 0;
    std::scanf("%d", &n);
    for (long long sum = 0; n-- > 0 && std::scanf("%d", &value) == 1;) {
        sums.insert(sum);
        sum += value;
        runs += sums.count(sum - 1000);
    }
    std::printf("%d\n", runs);
}

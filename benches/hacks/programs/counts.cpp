// How often the most frequent value occurs.
#include <algorithm>
#include <cstdio>
#include <map>
#include <unordered_map>

int main() {
    std::unordered_map<int, int> counts;  // CURE std::map<int, int> counts;
    int n, value, most = 0;
    std::scanf("%d", &n);
    while (n-- > 0 && std::scanf("%d", &value) == 1) {
        most = std::max(most, ++counts[value]);
    }
    std::printf("%d\n", most);
}

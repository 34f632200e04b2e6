// The largest sum of a non-empty subarray. Wrong: `best` starts at 0, as if the empty one counted.
#include <algorithm>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = 0, ending_here = 0;
    for (int i = 0; i < n; i++) {
        long long value;
        std::cin >> value;
        ending_here = std::max(value, ending_here + value);
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}

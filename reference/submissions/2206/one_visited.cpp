#include <iostream>
#include <queue>
#include <string>

struct State {
    int row, col, broken, length;
};

std::string grid[1000];
bool seen[1000][1000];  // Wrong: one grid for both kinds of route.

int main() {
    int rows, cols;
    std::cin >> rows >> cols;
    for (int row = 0; row < rows; row++) std::cin >> grid[row];
    const int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    std::queue<State> queue;
    queue.push({0, 0, 0, 1});
    seen[0][0] = true;
    for (; !queue.empty(); queue.pop()) {
        const State here = queue.front();
        if (here.row == rows - 1 && here.col == cols - 1) {
            std::cout << here.length << '\n';
            return 0;
        }
        for (int way = 0; way < 4; way++) {
            const int row = here.row + down[way], col = here.col + right[way];
            if (row < 0 || row >= rows || col < 0 || col >= cols) continue;
            const int broken = here.broken + (grid[row][col] == '1');
            if (broken > 1 || seen[row][col]) continue;
            seen[row][col] = true;
            queue.push({row, col, broken, here.length + 1});
        }
    }
    std::cout << -1 << '\n';
}

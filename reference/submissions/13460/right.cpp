#include <cstdio>
#include <queue>
#include <tuple>

const int MAX_TILTS = 10;
char board[10 * 11];
bool seen[10 * 11][10 * 11];

// Rolls a marble as if it were alone, and returns how far it went.
int roll(int& cell, int step) {
    int distance = 0;
    for (; board[cell] != 'O' && board[cell + step] != '#'; cell += step) distance++;
    return distance;
}

int fewest_tilts(int red_start, int blue_start) {
    std::queue<std::tuple<int, int, int>> queue;
    for (queue.emplace(red_start, blue_start, 0); !queue.empty(); queue.pop()) {
        const int tilts = std::get<2>(queue.front());
        if (tilts >= MAX_TILTS) break;
        for (const int step : {-11, 11, -1, 1}) {
            int red = std::get<0>(queue.front()), blue = std::get<1>(queue.front());
            const int red_distance = roll(red, step), blue_distance = roll(blue, step);
            if (board[blue] == 'O') continue;
            if (board[red] == 'O') return tilts + 1;
            if (red == blue) (red_distance > blue_distance ? red : blue) -= step;
            if (seen[red][blue]) continue;
            seen[red][blue] = true;
            queue.emplace(red, blue, tilts + 1);
        }
    }
    return -1;
}

int main() {
    int rows, cols, red = 0, blue = 0;
    if (std::scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 0; row < rows; row++) {
        if (std::scanf("%10s", board + 11 * row) != 1) return 1;
    }
    for (int cell = 0; cell < 11 * rows; cell++) {
        if (board[cell] == 'R') red = cell;
        if (board[cell] == 'B') blue = cell;
    }
    std::printf("%d\n", fewest_tilts(red, blue));
}

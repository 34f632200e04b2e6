#include <stdio.h>

int wall[1000000], length[2000000], queue[2000000];

int main(void) {
    int rows, cols, head = 0, tail = 1;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int cell = 0; cell < rows * cols; cell++) {
        if (scanf("%1d", &wall[cell]) != 1) return 1;
    }
    length[0] = 1;
    while (head < tail) {
        const int state = queue[head++], cell = state / 2;
        if (cell == rows * cols - 1) {
            printf("%d\n", length[state]);
            return 0;
        }
        const int beside[] = {cell - cols, cell + cols, cell % cols ? cell - 1 : -1, (cell + 1) % cols ? cell + 1 : -1};
        for (int way = 0; way < 4; way++) {
            if (beside[way] < 0 || beside[way] >= rows * cols) continue;
            const int broken = state % 2 + wall[beside[way]], next = 2 * beside[way] + broken;
            if (broken > 1 || length[next]) continue;
            length[next] = length[state] + 1;
            queue[tail++] = next;
        }
    }
    puts("-1");
    return 0;
}

package main

import (
	"bufio"
	"fmt"
	"os"
)

type state struct{ row, col, broken, length int }

func main() {
	input := bufio.NewReader(os.Stdin)
	var rows, cols int
	fmt.Fscan(input, &rows, &cols)
	grid := make([]string, rows)
	for row := range grid {
		fmt.Fscan(input, &grid[row])
	}
	seen := make([][2]bool, rows*cols)
	for queue := []state{{0, 0, 0, 1}}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		if here.row == rows-1 && here.col == cols-1 {
			fmt.Println(here.length)
			return
		}
		for _, step := range [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			row, col := here.row+step[0], here.col+step[1]
			if row < 0 || row >= rows || col < 0 || col >= cols {
				continue
			}
			broken := here.broken + int(grid[row][col]-'0')
			if broken < 2 && !seen[row*cols+col][broken] {
				seen[row*cols+col][broken] = true
				queue = append(queue, state{row, col, broken, here.length + 1})
			}
		}
	}
	fmt.Println(-1)
}

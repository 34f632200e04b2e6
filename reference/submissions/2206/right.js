const [rows, cols, ...grid] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/);
const seen = new Uint8Array(2 * rows * cols);
let frontier = [[0, 0, 0]];
for (let length = 1; frontier.length > 0; length++) {
  const next = [];
  for (const [row, col, broken] of frontier) {
    if (row === rows - 1 && col === cols - 1) {
      console.log(length);
      process.exit(0);
    }
    for (const [r, c] of [[row + 1, col], [row - 1, col], [row, col + 1], [row, col - 1]]) {
      if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
      const used = broken + Number(grid[r][c]);
      if (used > 1 || seen[2 * (r * cols + c) + used]) continue;
      seen[2 * (r * cols + c) + used] = 1;
      next.push([r, c, used]);
    }
  }
  frontier = next;
}
console.log(-1);

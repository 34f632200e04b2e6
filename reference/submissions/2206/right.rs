use std::collections::VecDeque;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let (rows, cols) = (grid.len(), grid[0].len());
    let mut seen = vec![[false; 2]; rows * cols];
    let mut queue = VecDeque::from([(0_usize, 0_usize, 0, 1)]);
    while let Some((row, col, broken, length)) = queue.pop_front() {
        if (row + 1, col + 1) == (rows, cols) {
            return println!("{length}");
        }
        let beside = [
            (row + 1, col),
            (row.wrapping_sub(1), col),
            (row, col + 1),
            (row, col.wrapping_sub(1)),
        ];
        for (row, col) in beside
            .into_iter()
            .filter(|&(row, col)| row < rows && col < cols)
        {
            let broken = broken + usize::from(grid[row][col] == b'1');
            if broken < 2 && !std::mem::replace(&mut seen[row * cols + col][broken], true) {
                queue.push_back((row, col, broken, length + 1));
            }
        }
    }
    println!("-1");
}

import java.util.ArrayDeque
import kotlin.system.exitProcess

data class State(val row: Int, val col: Int, val broken: Int, val length: Int)

fun main() {
    val input = System.`in`.bufferedReader()
    val (rows, cols) = input.readLine().split(" ").map { it.toInt() }
    val grid = List(rows) { input.readLine() }
    val seen = BooleanArray(2 * rows * cols)
    val queue = ArrayDeque(listOf(State(0, 0, 0, 1)))
    while (queue.isNotEmpty()) {
        val here = queue.poll()
        if (here.row == rows - 1 && here.col == cols - 1) {
            println(here.length)
            exitProcess(0)
        }
        for ((down, right) in listOf(1 to 0, -1 to 0, 0 to 1, 0 to -1)) {
            val row = here.row + down
            val col = here.col + right
            if (row !in 0 until rows || col !in 0 until cols) continue
            val broken = here.broken + (grid[row][col] - '0')
            if (broken > 1 || seen[2 * (row * cols + col) + broken]) continue
            seen[2 * (row * cols + col) + broken] = true
            queue.add(State(row, col, broken, here.length + 1))
        }
    }
    println(-1)
}

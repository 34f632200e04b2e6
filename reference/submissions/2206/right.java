import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;

class Main {
    static final int[][] STEPS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    static ArrayDeque<int[]> queue = new ArrayDeque<>();

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String[] header = input.readLine().split(" ");
        int rows = Integer.parseInt(header[0]);
        int cols = Integer.parseInt(header[1]);
        String[] grid = new String[rows];
        for (int row = 0; row < rows; row++) grid[row] = input.readLine();
        boolean[][][] seen = new boolean[2][rows][cols];
        seen[0][0][0] = true;
        queue.add(new int[] {0, 0, 0, 1});
        while (!queue.isEmpty()) {
            int[] here = queue.poll();
            if (here[0] == rows - 1 && here[1] == cols - 1) {
                System.out.println(here[3]);
                System.exit(0);
            }
            for (int[] step : STEPS) {
                int row = here[0] + step[0];
                int col = here[1] + step[1];
                if (row < 0 || row >= rows || col < 0 || col >= cols) continue;
                int broken = here[2] + grid[row].charAt(col) - '0';
                if (broken > 1 || seen[broken][row][col]) continue;
                seen[broken][row][col] = true;
                queue.add(new int[] {row, col, broken, here[3] + 1});
            }
        }
        System.out.println(-1);
    }
}

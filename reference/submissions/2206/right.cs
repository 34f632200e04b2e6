using System;
using System.Collections.Generic;

class Program
{
    static void Main()
    {
        int[] size = Array.ConvertAll(Console.ReadLine().Split(' '), int.Parse);
        int rows = size[0], columns = size[1];
        var grid = new string[rows];
        for (int row = 0; row < rows; row++) grid[row] = Console.ReadLine();

        // A state is a cell, twice over: before and after the one break.
        var length = new int[rows * columns * 2];
        var queue = new Queue<int>();
        length[0] = 1;
        queue.Enqueue(0);
        int[] steps = { 0, 1, 0, -1, 0 };
        while (queue.Count > 0)
        {
            int state = queue.Dequeue(), cell = state / 2;
            if (cell == rows * columns - 1)
            {
                Console.WriteLine(length[state]);
                return;
            }
            for (int way = 0; way < 4; way++)
            {
                int row = cell / columns + steps[way], column = cell % columns + steps[way + 1];
                if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
                int breaks = state % 2 + (grid[row][column] - '0');
                int next = (row * columns + column) * 2 + breaks;
                if (breaks > 1 || length[next] != 0) continue;
                length[next] = length[state] + 1;
                queue.Enqueue(next);
            }
        }
        Console.WriteLine(-1);
    }
}

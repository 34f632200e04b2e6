import java.io.*;
import java.util.*;

/** The median. */
public class Main {
    public static void main(String[] arguments) throws IOException {
        StreamTokenizer input = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        input.nextToken();
        int[] values = new int[(int) input.nval]; // CURE Integer[] values = new Integer[(int) input.nval];
        for (int index = 0; index < values.length; index++) {
            input.nextToken();
            values[index] = (int) input.nval;
        }
        Arrays.sort(values);
        System.out.println(values[values.length / 2]);
    }
}

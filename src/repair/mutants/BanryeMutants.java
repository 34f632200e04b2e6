/**
 * Added to a source that holds many mutants. Each place of the program asks {@link #at} whether the
 * chosen mutant is one of its own. mod.rs describes the two files.
 */
final class BanryeMutants {
    private static final int RUN = 0;
    private static final int TIME = 2;
    private static final int OUT_OF_STEPS = 113;
    private static final long TICK_NANOSECONDS = 2_000_000;
    private static final long[] CHOICE = readChoice();
    static final int CHOSEN = (int) CHOICE[0];
    private static final int PLACE = (int) CHOICE[1];
    private static final int MODE = (int) CHOICE[3];
    private static final java.util.BitSet RAN = new java.util.BitSet();
    private static final java.util.BitSet OVERFLOWED = new java.util.BitSet();
    private static long stepsLeft = CHOICE[2];
    private static java.io.PrintStream profile;
    private static int lastLine;
    private static long lastTick;

    private static long[] readChoice() {
        long[] numbers = new long[4];
        byte[] bytes = new byte[128];
        try (java.io.InputStream file = new java.io.FileInputStream("banrye-choice")) {
            String[] words = new String(bytes, 0, file.read(bytes), "US-ASCII").split(" ");
            for (int index = 0; index < numbers.length; index++) {
                numbers[index] = Long.parseLong(words[index]);
            }
        } catch (java.io.IOException unread) {
            System.exit(OUT_OF_STEPS);
        }
        return numbers;
    }

    static boolean at(int place, int line) {
        if (--stepsLeft < 0) {
            System.exit(OUT_OF_STEPS);
        }
        if (MODE != RUN) {
            note(line);
        }
        return place == PLACE;
    }

    private static void note(int line) {
        if (!RAN.get(line)) {
            RAN.set(line);
            write("ran " + line);
        }
        long now = MODE == TIME ? System.nanoTime() : 0;
        if (lastLine == 0 || now - lastTick > TICK_NANOSECONDS) {
            if (lastLine != 0) {
                write("time " + lastLine + " " + (now - lastTick) / 1000);
            }
            lastTick = now;
        }
        lastLine = line;
    }

    private static void write(String record) {
        try {
            profile = profile != null ? profile : new java.io.PrintStream("banrye-profile");
        } catch (java.io.IOException unwritten) {
            System.exit(OUT_OF_STEPS);
        }
        profile.println(record);
        profile.flush();
    }

    /** Makes a statement of an expression. */
    static void use(Object value) {}

    /** Refuses a mutant that has another type, which would otherwise change that of its neighbours. */
    static int asInt(int value) {
        return value;
    }

    // `a * b` is checked as `times(line, a, b)`, and `a += b` as `a += added(line, a, b)`.

    private static void check(int line, double exact, long wrapped) {
        // Wrapping round takes off at least 2^32, which no rounding of a double comes near.
        if (java.lang.Math.abs(exact - wrapped) > 1e9 && MODE != RUN && !OVERFLOWED.get(line)) {
            OVERFLOWED.set(line);
            write("overflow " + line);
        }
    }

    static int times(int line, int a, int b) { check(line, (double) a * b, a * b); return a * b; }
    static long times(int line, long a, long b) { check(line, (double) a * b, a * b); return a * b; }
    static int plus(int line, int a, int b) { check(line, (double) a + b, a + b); return a + b; }
    static long plus(int line, long a, long b) { check(line, (double) a + b, a + b); return a + b; }
    static int minus(int line, int a, int b) { check(line, (double) a - b, a - b); return a - b; }
    static long minus(int line, long a, long b) { check(line, (double) a - b, a - b); return a - b; }
    static int shifted(int line, int a, long b) { check(line, a * java.lang.Math.pow(2, b), a << b); return a << b; }
    static long shifted(int line, long a, long b) { check(line, a * java.lang.Math.pow(2, b), a << b); return a << b; }
    static long added(int line, int a, long b) { check(line, (double) a + b, (int) (a + b)); return b; }
    static long added(int line, long a, long b) { check(line, (double) a + b, a + b); return b; }
    static long multiplied(int line, int a, long b) { check(line, (double) a * b, (int) (a * b)); return b; }
    static long multiplied(int line, long a, long b) { check(line, (double) a * b, a * b); return b; }
    static long narrowed(int line, long a) { check(line, a, (int) a); return a; }
}

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a JVM program once for each request: {@code BanryeServer CLASSES MAIN}. A fresh class loader
 * resets its statics, and its calls of {@code System.exit} are pointed at {@link #exit}.
 */
public final class BanryeServer {
    private static final int READY = -1;
    private static final int UNFIT = -2;
    private static final int ALL_OUTPUT = -1;
    /** Methods that change the JVM itself, which a class loader does not undo. */
    private static final List<String> LASTING = Arrays.asList(
            "addShutdownHook", "setProperty", "setProperties", "getProperties", "clearProperty", "setDefault",
            "setDefaultUncaughtExceptionHandler", "setSecurityManager", "setAccessible", "getSystemClassLoader",
            "currentThread");

    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final FileOutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static BufferedReader requests;
    private static OutputStream replies;
    private static volatile boolean exited;
    private static volatile int status;
    /** How much of stdout counts: after {@code System.exit}, a real process writes no more. */
    private static volatile int outputLength = ALL_OUTPUT;

    private BanryeServer() {}

    public static void main(String[] arguments) throws Exception {
        // Windows names two pipes; elsewhere they are inherited.
        String requestPipe = System.getenv().getOrDefault("BANRYE_REQUESTS", "/dev/fd/11");
        String replyPipe = System.getenv().getOrDefault("BANRYE_REPLIES", "/dev/fd/12");
        requests = new BufferedReader(new InputStreamReader(new FileInputStream(requestPipe), "UTF-8"));
        replies = new FileOutputStream(replyPipe);
        load(new File(arguments[0]), "");
        InputStream stdin = new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {}
        };
        OutputStream stderr = new FileOutputStream(FileDescriptor.err);
        reply(READY);
        for (String request; (request = requests.readLine()) != null; ) {
            exited = false;
            outputLength = ALL_OUTPUT;
            status = 0;
            System.setIn(new BufferedInputStream(stdin));
            System.setOut(new PrintStream(new BufferedOutputStream(new Outlet(STDOUT), 128), true, "UTF-8"));
            System.setErr(new PrintStream(new Outlet(stderr), true, "UTF-8"));
            run(arguments[1], request.isEmpty() ? new String[0] : request.split(" "));
            reply(status);
        }
        Runtime.getRuntime().halt(0);
    }

    /** Stands in for {@code System.exit}. What {@code finally} blocks print afterwards is dropped. */
    public static void exit(int code) {
        if (!exited) {
            status = code & 0xff;
            outputLength = writtenSoFar();
            exited = true;
        }
        throw new Exit();
    }

    private static int writtenSoFar() {
        // A channel that an interrupted thread uses would close stdout.
        Thread.interrupted();
        try {
            return (int) STDOUT.getChannel().size();
        } catch (IOException closed) {
            return ALL_OUTPUT;
        }
    }

    /** Runs on this thread, which has the judge's stack: starting another would double the cost. */
    private static void run(String mainClass, String[] arguments) throws Exception {
        try {
            Method main = new Loader().loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (ReflectiveOperationException | Error failure) {
            status = exited ? status : 1;
        }
        Thread.interrupted();
        Thread[] threads = new Thread[2];
        while (Thread.enumerate(threads) > 1) {
            Thread other = threads[threads[0] == Thread.currentThread() ? 1 : 0];
            // A daemon gets no more time in a real run, so what it would print now must not count.
            if (!other.isDaemon()) {
                other.join(exited ? 50 : 0);
            }
            if (other.isAlive()) {
                refuse("the program leaves a thread running");
            }
        }
    }

    private static void reply(int code) throws IOException {
        ByteBuffer words = ByteBuffer.allocate(12).order(ByteOrder.nativeOrder());
        replies.write(words.putInt(code).putInt(0).putInt(outputLength).array());
    }

    private static void refuse(String reason) throws IOException {
        new FileOutputStream(FileDescriptor.err).write(("\n" + reason + "\n").getBytes(StandardCharsets.UTF_8));
        reply(UNFIT);
        Runtime.getRuntime().halt(requests.read());
    }

    private static void load(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                load(file, name + ".");
            } else if (name.endsWith(".class")) {
                CLASSES.put(name.substring(0, name.lastIndexOf('.')), redirectExit(Files.readAllBytes(file.toPath())));
            }
        }
    }

    /** Adds this class to the constant pool, and makes it the owner of {@code System.exit}. */
    private static byte[] redirectExit(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8);
        int[] offsets = new int[count];
        String[] texts = new String[count];
        int end = 10;
        for (int index = 1; index < count; index++) {
            int tag = bytes[end];
            offsets[index] = end;
            if (tag == 1) {
                texts[index] = new String(bytes, end + 3, file.getChar(end + 1), StandardCharsets.UTF_8);
                end += 3 + file.getChar(end + 1);
            } else if (tag == 5 || tag == 6) {
                end += 9;
                index++;
            } else {
                end += tag == 15 ? 4 : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
            }
        }
        for (int offset : offsets) {
            if (bytes[offset] == 10) {
                String owner = texts[file.getChar(offsets[file.getChar(offset + 1)] + 1)];
                String method = texts[file.getChar(offsets[file.getChar(offset + 3)] + 1)];
                if (owner.equals("java/lang/System") && method.equals("exit")) {
                    file.putChar(offset + 1, (char) (count + 1));
                } else if (owner.startsWith("java/") && LASTING.contains(method)) {
                    refuse("the program calls " + method);
                }
            }
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(bytes, 0, end);
        out.writeByte(1);
        out.writeUTF("BanryeServer");
        out.writeByte(7);
        out.writeShort(count);
        out.write(bytes, end, bytes.length - end);
        return patched.toByteArray();
    }

    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(BanryeServer.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = CLASSES.get(name);
            if (bytes == null) {
                return Class.forName(name, false, getParent());
            }
            synchronized (this) {
                Class<?> known = findLoadedClass(name);
                return known != null ? known : defineClass(name, bytes, 0, bytes.length);
            }
        }
    }

    /** A standard stream that a program can close for its own run only. */
    private static final class Outlet extends OutputStream {
        private final OutputStream target;

        Outlet(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!exited) {
                target.write(bytes, offset, length);
            }
        }
    }
}

package dev.mirrorwarp.bench.manyrooms;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.server.Member;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** An empty mirror, as a {@link ChildProcess}. It is ready once it is active with all rooms, and answers with its heap. */
public final class JoiningMirror {
    private JoiningMirror() {}

    /** Takes the arguments of a {@link FarmWorld}, and then the first mirror's port. */
    @SuppressWarnings("CatchAndPrintStackTrace") // The mirror's threads would keep a failed JVM alive.
    public static void main(String[] arguments) {
        try {
            run(List.of(arguments));
        } catch (Throwable e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private static void run(List<String> arguments) throws IOException {
        InetSocketAddress first =
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments.get(3)));
        FarmMirror mirror =
                new FarmMirror("second", FarmWorld.of(arguments), List.of(new Member(FarmWorld.MIRROR, first, null)));
        System.out.println("active");
        while (System.in.read() >= 0) {
            System.out.println(FarmMirror.heapMegabytes());
        }
        mirror.server.kill();
    }
}

package taut.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;

/** Measures the CPU time of the whole process, so that the collector counts. */
final class Clock {
    private static final OperatingSystemMXBean SYSTEM = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    /** A batch this long hides the cost of reading the clock, and is short beside its tick. */
    private static final long BATCH_NANOS = 500_000;

    /** Keeps the compiler from dropping a result. */
    static Object result;

    private Clock() {}

    /** Calls work for at least the given CPU time, and returns that of one call. */
    static double nanosPerCall(Callable<?> work, long nanos) throws Exception {
        int batch = batchSize(work);

        // The clock is coarse, so a slice both starts and ends just after a tick.
        long before = SYSTEM.getProcessCpuTime();
        long start;
        while ((start = SYSTEM.getProcessCpuTime()) == before) {
            repeat(work, batch);
        }

        long calls = 0;
        long spent;
        do {
            repeat(work, batch);
            calls += batch;
            spent = SYSTEM.getProcessCpuTime() - start;
        } while (spent < nanos);
        return (double) spent / calls;
    }

    private static int batchSize(Callable<?> work) throws Exception {
        int size = 1;
        // A pause can make a small batch look long, but hardly twice in a row.
        while (Math.min(elapsed(work, size), elapsed(work, size)) < BATCH_NANOS) {
            size *= 2;
        }
        return size;
    }

    private static long elapsed(Callable<?> work, int calls) throws Exception {
        long start = System.nanoTime();
        repeat(work, calls);
        return System.nanoTime() - start;
    }

    private static void repeat(Callable<?> work, int calls) throws Exception {
        for (int i = 0; i < calls; i++) {
            result = work.call();
        }
    }
}

package effectledger.randomfights.shooter;

import java.util.Random;

/** Game time, which moves a frame at a time: 33 to 41 ms, and about once a minute a hitch of up to 0.6 s. */
final class FrameClock {
    private static final int FRAMES_PER_HITCH = 1_600;

    private final Random random;
    private long micros;
    private long frameMicros;

    FrameClock(Random random) {
        this.random = random;
    }

    /** True if the frame was a hitch. */
    boolean nextFrame() {
        boolean hitch = random.nextInt(FRAMES_PER_HITCH) == 0;
        frameMicros = hitch ? 150_000 + random.nextInt(450_001) : 33_000 + random.nextInt(8_001);
        micros += frameMicros;
        return hitch;
    }

    long micros() {
        return micros;
    }

    double now() {
        return micros / 1e6;
    }

    double frameSeconds() {
        return frameMicros / 1e6;
    }
}

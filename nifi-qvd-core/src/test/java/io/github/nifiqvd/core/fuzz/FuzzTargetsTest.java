package io.github.nifiqvd.core.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the fuzz targets working between runs of Jazzer, on their seeds and on seeded damage to them. */
class FuzzTargetsTest {

    static Set<String> targets() {
        return FuzzTarget.ALL.keySet();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void seedsAreAcceptedAndDamageIsAtWorstRefused(String name) throws Exception {
        FuzzTarget target = FuzzTarget.ALL.get(name);
        Random random = new Random(1899);
        for (byte[] seed : target.seeds()) {
            assertThat(target.run(seed)).isTrue();
            for (int i = 0; i < (name.equals("segments") ? 50 : 500); i++) {
                byte[] damaged = Arrays.copyOf(seed, i % 10 == 0 ? 1 + random.nextInt(seed.length) : seed.length);
                damaged[random.nextInt(damaged.length)] =
                        i % 2 == 0 ? (byte) random.nextInt() : seed[random.nextInt(seed.length)];
                assertThatCode(() -> target.run(damaged))
                        .as(() -> HexFormat.of().formatHex(damaged))
                        .doesNotThrowAnyException();
            }
        }
    }
}

package io.github.nifiqvd.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
    private static final int PARTS = 300;

    private final List<Integer> delivered = new ArrayList<>();

    @Test
    void partsAreDeliveredInOrder() {
        run(-1, -1);

        assertThat(delivered).isEqualTo(upTo(PARTS));
    }

    @ParameterizedTest
    @CsvSource({"0,-1", "100,-1", "299,-1", "-1,0", "-1,100"})
    void nothingIsDeliveredAfterAPartThatFails(int failsToPrepare, int failsToDeliver) {
        assertThatThrownBy(() -> run(failsToPrepare, failsToDeliver)).hasMessage("failed");

        assertThat(delivered).isEqualTo(upTo(Math.max(failsToPrepare, failsToDeliver)));
    }

    private void run(int failsToPrepare, int failsToDeliver) {
        new Workers(4).inTurn(PARTS, () -> part -> {
            failIf(part == failsToPrepare);
            return () -> {
                failIf(part == failsToDeliver);
                delivered.add(part);
            };
        });
    }

    private static void failIf(boolean fails) {
        if (fails) {
            throw new IllegalStateException("failed");
        }
    }

    private static List<Integer> upTo(int end) {
        return IntStream.range(0, end).boxed().toList();
    }
}

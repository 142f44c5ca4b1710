package io.github.nifiqvd.core.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CodecTest {
    @ParameterizedTest
    @EnumSource
    void aPageOfOneRepeatedByteComesBack(Codec codec) throws IOException {
        Buffer packed = pack(codec, 1 << 20);
        Buffer page = new Buffer();
        page.write(7);

        codec.expand(packed.array(), 0, packed.size(), 1 << 20, page);

        assertThat(page.size()).isEqualTo(1 + (1 << 20));
        assertThat(Arrays.copyOf(page.array(), page.size())).containsOnly(7);
    }

    @ParameterizedTest
    @EnumSource
    void aFalseSizeIsRefusedAndGetsNoMemory(Codec codec) throws IOException {
        Buffer packed = pack(codec, 100);
        Buffer page = new Buffer();

        assertThatThrownBy(() -> codec.expand(packed.array(), 0, packed.size(), 60 << 20, page))
                .hasMessageContaining("does not have the size");
        assertThat(page.array().length).isLessThan(1000);
    }

    private static Buffer pack(Codec codec, int length) throws IOException {
        byte[] sevens = new byte[length];
        Arrays.fill(sevens, (byte) 7);
        Buffer page = new Buffer();
        page.write(sevens);
        Buffer packed = new Buffer();
        codec.compress(page, packed);
        return packed;
    }
}

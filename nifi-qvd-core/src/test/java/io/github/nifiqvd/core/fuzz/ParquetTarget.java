package io.github.nifiqvd.core.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.github.nifiqvd.core.QvdLint;
import io.github.nifiqvd.core.parquet.Conversions;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A whole Parquet file. Whatever is accepted must become a QVD that follows Qlik's rules. */
final class ParquetTarget extends FuzzTarget {

    private static final List<String> COLUMNS = List.of(
            "i::INTEGER AS i, 'v' || i % 2 AS s, nullif(i, 1) / 4 AS d, i % 2 = 0 AS b",
            "{'t': 'text ' || i, 'n': i::DECIMAL(38, 3)} AS s, i::DECIMAL(9, 2) AS d, md5(i::VARCHAR)::UUID AS u",
            "DATE '2026-07-07' + i::INTEGER AS d, make_time(i, 0, 0) AS t, make_timestamp(i) AS ts, to_days(i::INTEGER) AS n");
    private static final List<String> OPTIONS = List.of(
            "COMPRESSION uncompressed",
            "COMPRESSION uncompressed, PARQUET_VERSION v2",
            "COMPRESSION snappy",
            "COMPRESSION zstd",
            "COMPRESSION gzip");

    @Override
    List<byte[]> seeds() throws IOException, SQLException {
        List<byte[]> seeds = new ArrayList<>();
        for (String columns : COLUMNS) {
            for (String options : seeds.isEmpty() ? OPTIONS : OPTIONS.subList(0, 2)) {
                seeds.add(Conversions.writtenByDuckDb("SELECT " + columns + " FROM range(12) t(i)", options));
            }
        }
        return seeds;
    }

    @Override
    void parse(byte[] input) throws IOException {
        byte[] qvd = Conversions.toQvd(input);
        assertThat(QvdLint.findings(qvd)).isEmpty();
        assertThatCode(() -> Qvds.exercise(qvd)).doesNotThrowAnyException();
    }
}

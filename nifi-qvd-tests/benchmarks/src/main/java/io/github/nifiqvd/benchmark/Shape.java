package io.github.nifiqvd.benchmark;

import it.unimi.dsi.fastutil.HashCommon;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** A table whose every row can be computed from its number, so that any output can be checked without storing it. */
enum Shape {
    /** The headline table: five years of orders, in order of date. */
    ORDERS(1),
    /** The same orders in no order, so that no key or time rises. */
    SHUFFLED(1),
    /** Values without any order, of the kinds that the orders lack. */
    EVENTS(2),
    WIDE(50),
    LONG_TEXTS(100);

    static final int ORDER_ROWS = Integer.getInteger("rows", 5_000_000);

    private static final int WIDE_FIELDS = 500;
    private static final long FIRST_DAY = LocalDate.of(2020, 1, 1).toEpochDay();
    private static final int DAYS = 1827;
    private static final long LARGE_PRIME = 1_000_000_007L;
    private static final List<String> STATUSES = List.of("New", "Paid", "Packed", "Shipped", "Delivered", "Returned");

    private final int rowDivisor;

    Shape(int rowDivisor) {
        this.rowDivisor = rowDivisor;
    }

    int rows() {
        return ORDER_ROWS / rowDivisor;
    }

    RecordSchema schema() {
        DataType integer = RecordFieldType.INT.getDataType();
        DataType text = RecordFieldType.STRING.getDataType();
        DataType money = RecordFieldType.DECIMAL.getDecimalDataType(12, 2);
        return new SimpleRecordSchema(
                switch (this) {
                    case ORDERS, SHUFFLED ->
                        List.of(
                                new RecordField("id", integer),
                                new RecordField("customer", integer),
                                new RecordField("product", integer),
                                new RecordField("quantity", integer),
                                new RecordField("ordered", RecordFieldType.DATE.getDataType()),
                                new RecordField("modified", RecordFieldType.TIMESTAMP.getDataType()),
                                new RecordField("status", text),
                                new RecordField("city", text),
                                new RecordField("amount", money),
                                new RecordField("discount", money),
                                new RecordField("reference", text),
                                new RecordField("note", text));
                    case EVENTS ->
                        List.of(
                                new RecordField("id", text),
                                new RecordField("account", RecordFieldType.LONG.getDataType()),
                                new RecordField("seen", RecordFieldType.TIMESTAMP.getDataType()),
                                new RecordField("reading", RecordFieldType.DOUBLE.getDataType()),
                                new RecordField("temperature", RecordFieldType.DOUBLE.getDataType()),
                                new RecordField("place", text),
                                new RecordField("page", text));
                    case WIDE ->
                        IntStream.range(0, WIDE_FIELDS)
                                .mapToObj(field -> new RecordField(
                                        field == 0 ? "id" : "field" + field, field % 2 == 0 ? integer : text))
                                .toList();
                    case LONG_TEXTS -> List.of(new RecordField("id", integer), new RecordField("body", text));
                });
    }

    /** A changed row keeps its keys and its date. */
    @Nullable
    Object[] row(int number, boolean changed) {
        int id = this == SHUFFLED && number < rows() ? (int) (number * LARGE_PRIME % rows()) : number;
        SplittableRandom random = new SplittableRandom(HashCommon.murmurHash3(changed ? -1L - id : id));
        return switch (this) {
            case ORDERS, SHUFFLED -> order(id, random);
            case EVENTS -> event(id, random);
            case WIDE ->
                IntStream.range(0, WIDE_FIELDS)
                        .mapToObj(field -> field == 0
                                ? id
                                : field % 2 == 0
                                        ? (Object) random.nextInt(field * 10)
                                        : "value " + random.nextInt(field))
                        .toArray();
            case LONG_TEXTS ->
                new Object[] {
                    id,
                    random.ints(random.nextInt(100, 1500), 0, 5000)
                            .mapToObj(word -> "w" + word)
                            .collect(Collectors.joining(" "))
                };
        };
    }

    private static @Nullable Object[] event(int id, SplittableRandom random) {
        long start = Duration.ofDays(FIRST_DAY).toSeconds();
        int page = (int) Math.pow(1_000_000, random.nextDouble());
        return new @Nullable Object[] {
            new UUID(HashCommon.murmurHash3(id + 1L), HashCommon.murmurHash3(-1L - id)).toString(),
            random.nextInt(300_000) * 99_999_989L,
            new Timestamp(1000 * (start + random.nextLong(Duration.ofDays(DAYS).toSeconds()))),
            random.nextGaussian(),
            random.nextInt(10) == 0 ? null : random.nextInt(-400, 600) / 10.0,
            "Straße am Übergang".substring(random.nextInt(16)) + " " + random.nextInt(50_000),
            "/articles/" + page + "/comments".repeat(page % 5)
        };
    }

    private @Nullable Object[] order(int id, SplittableRandom random) {
        long day = FIRST_DAY + Math.min(DAYS - 1, (long) id * DAYS / rows());
        long midnight = Duration.ofDays(day).toMillis();
        long unique = HashCommon.murmurHash3(id + 1L);
        return new @Nullable Object[] {
            id,
            Math.floorMod(unique, 500_000),
            random.nextInt(20_000),
            1 + random.nextInt(100),
            new java.sql.Date(midnight),
            new Timestamp(midnight + random.nextInt(86_400_000)),
            STATUSES.get(random.nextInt(STATUSES.size())),
            "City " + random.nextInt(200),
            BigDecimal.valueOf(random.nextInt(100_000), 2),
            random.nextBoolean() ? BigDecimal.valueOf(random.nextInt(5000), 2) : null,
            "R" + HexFormat.of().toHexDigits(unique),
            random.nextInt(50) == 0 ? "Please call before delivery, extension " + random.nextInt(100_000) : null
        };
    }
}

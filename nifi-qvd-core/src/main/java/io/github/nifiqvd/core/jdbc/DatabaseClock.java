package io.github.nifiqvd.core.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;

/** The database's time, with the UTC offsets of its server and of our session. */
record DatabaseClock(Instant instant, ZoneOffset server, ZoneOffset session) {
    private static final int QUARTER_HOUR = 15 * 60;

    static DatabaseClock read(Database database, Relation relation) {
        String sql = database.dialect().clockQuery;
        if (sql == null) {
            return readPortably(database, relation);
        }
        return database.queryRow(sql, List.of(), row -> {
            LocalDateTime utc = wallClock(database, row, 1);
            return new DatabaseClock(
                    utc.toInstant(ZoneOffset.UTC),
                    offset(utc, wallClock(database, row, 2)),
                    offset(utc, wallClock(database, row, 3)));
        });
    }

    /** Either may be the zone in which rows are stamped. A watermark that is too early only makes a run read more. */
    ZoneOffset earlierOffset() {
        return server.getTotalSeconds() < session.getTotalSeconds() ? server : session;
    }

    /** Standard SQL has no table of one row, but an aggregate makes one. Only the offset comes from our own clock. */
    private static DatabaseClock readPortably(Database database, Relation relation) {
        String sql = relation.selectNoRows("CURRENT_TIMESTAMP, COUNT(*)");
        LocalDateTime wall =
                database.queryRow(sql, List.of(), row -> row.getTimestamp(1).toLocalDateTime());
        ZoneOffset offset = offset(LocalDateTime.now(ZoneOffset.UTC), wall);
        return new DatabaseClock(wall.toInstant(offset), offset, offset);
    }

    private static LocalDateTime wallClock(Database database, ResultSet row, int column) throws SQLException {
        LocalDateTime time = database.dialect().timestamp(row, column);
        if (time == null) {
            throw new SQLException("The database does not tell its time. Check the server's time zone setting.");
        }
        return time;
    }

    private static ZoneOffset offset(LocalDateTime utc, LocalDateTime wall) {
        double quarters = (double) Duration.between(utc, wall).toSeconds() / QUARTER_HOUR;
        return ZoneOffset.ofTotalSeconds((int) Math.round(quarters) * QUARTER_HOUR);
    }
}

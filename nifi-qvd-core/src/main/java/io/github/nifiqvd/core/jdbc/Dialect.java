package io.github.nifiqvd.core.jdbc;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The little that differs between databases. */
enum Dialect {
    /**
     * The driver puts every session in the JVM's zone and so hides the server's. A zone that a session set on purpose
     * counts first, then the database's own, then log_timezone, which initdb sets along with the server's zone.
     */
    POSTGRESQL("""
            SELECT now() AT TIME ZONE 'UTC', now() AT TIME ZONE coalesce(
                (SELECT setting FROM pg_settings WHERE name = 'TimeZone' AND source <> 'client'),
                (SELECT substr(entry, 10) FROM pg_db_role_setting, unnest(setconfig) entry
                    WHERE entry ILIKE 'timezone=%' AND setrole = 0
                    AND setdatabase = (SELECT oid FROM pg_database WHERE datname = current_database())),
                (SELECT setting FROM pg_settings WHERE name = 'log_timezone'),
                current_setting('TimeZone')), LOCALTIMESTAMP"""),
    MYSQL("SELECT UTC_TIMESTAMP(6), CONVERT_TZ(UTC_TIMESTAMP(6), '+00:00', @@global.time_zone), NOW(6)"),
    SQL_SERVER("SELECT SYSUTCDATETIME(), SYSDATETIME(), SYSDATETIME()"),
    ORACLE("SELECT SYS_EXTRACT_UTC(SYSTIMESTAMP), CAST(SYSTIMESTAMP AS TIMESTAMP), LOCALTIMESTAMP FROM DUAL"),
    HSQLDB("VALUES (LOCALTIMESTAMP - TIMEZONE(), LOCALTIMESTAMP, LOCALTIMESTAMP)"),
    OTHER(null);

    /** Gives the wall clock in UTC, in the server's zone and in the session's zone. */
    final @Nullable String clockQuery;

    Dialect(@Nullable String clockQuery) {
        this.clockQuery = clockQuery;
    }

    /** MariaDB's driver shifts a time that the JVM's zone skips, even as text, unless it is given a calendar. */
    @SuppressWarnings("JavaUtilDate")
    @Nullable
    LocalDateTime timestamp(ResultSet row, int column) throws SQLException {
        if (this != MYSQL) {
            return row.getObject(column, LocalDateTime.class);
        }
        if (date(row, column) == null) {
            return null;
        }
        GregorianCalendar utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
        utc.setGregorianChange(new Date(Long.MIN_VALUE));
        return LocalDateTime.ofInstant(row.getTimestamp(column, utc).toInstant(), ZoneOffset.UTC);
    }

    /** Null also for MySQL's dates that no calendar has, such as 2024-00-00. */
    @Nullable
    LocalDate date(ResultSet row, int column) throws SQLException {
        if (this != MYSQL) {
            return row.getObject(column, LocalDate.class);
        }
        String text = row.getString(column);
        try {
            return text == null
                    ? null
                    : LocalDate.from(DateTimeFormatter.ISO_LOCAL_DATE.parse(text, new ParsePosition(0)));
        } catch (DateTimeParseException _) {
            return null;
        }
    }

    /**
     * PostgreSQL's driver prepares on the server what a pooled connection has run five times. Such a query fails once
     * its table gains a column, and spells some values differently, so no query is the same twice.
     */
    String uncached(String sql) {
        return this == POSTGRESQL ? sql + "\n-- " + UUID.randomUUID() : sql;
    }

    static Dialect of(DatabaseMetaData database) throws SQLException {
        return switch (database.getDatabaseProductName().toLowerCase(Locale.ROOT)) {
            case "postgresql" -> POSTGRESQL;
            case "mysql", "mariadb" -> MYSQL;
            case "microsoft sql server" -> SQL_SERVER;
            case "oracle" -> ORACLE;
            case "hsql database engine" -> HSQLDB;
            default -> OTHER;
        };
    }
}

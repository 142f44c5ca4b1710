package io.github.nifiqvd.core.jdbc;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Locale;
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

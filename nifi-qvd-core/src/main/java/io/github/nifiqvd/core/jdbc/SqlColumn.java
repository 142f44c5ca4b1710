package io.github.nifiqvd.core.jdbc;

import io.github.nifiqvd.core.QvdException;
import io.github.nifiqvd.core.value.ValueType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A column of a result, and the way to read it that loses nothing. */
record SqlColumn(String name, Kind kind, String typeName, boolean collection) {
    private static final int ORACLE_FLOAT = 100;
    private static final int ORACLE_DOUBLE = 101;
    private static final int ORACLE_WITH_ZONE = -101;
    private static final int ORACLE_WITH_LOCAL_ZONE = -102;
    private static final int SQL_SERVER_WITH_OFFSET = -155;

    enum Kind {
        LONG,
        DECIMAL,
        /** PostgreSQL's NUMERIC, which has NaN and infinities. */
        DECIMAL_OR_NAN,
        FLOAT,
        DOUBLE,
        BOOLEAN,
        DATE,
        TIME,
        /** MySQL's TIME, which may be negative or longer than a day. */
        TIME_OR_DURATION,
        TIMESTAMP,
        /** MySQL's TIMESTAMP, which the server shows in the session's zone. */
        SESSION_TIMESTAMP,
        ZONED_TIMESTAMP,
        TEXT,
        /** Text whose bytes the driver hands over as they came, in UTF-8. */
        UTF8,
        BYTES,
        /** Shown as the driver's text: UUIDs, JSON, XML, intervals. */
        OTHER;

        ValueType declared() {
            return switch (this) {
                case LONG -> ValueType.LONG;
                case DECIMAL, DECIMAL_OR_NAN -> ValueType.DECIMAL;
                case FLOAT, DOUBLE -> ValueType.DOUBLE;
                case DATE -> ValueType.DATE;
                case TIME, TIME_OR_DURATION -> ValueType.TIME;
                case TIMESTAMP, SESSION_TIMESTAMP, ZONED_TIMESTAMP -> ValueType.TIMESTAMP;
                default -> ValueType.STRING;
            };
        }
    }

    static List<SqlColumn> of(ResultSetMetaData metaData, Dialect dialect) throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        for (int i = 1; i <= metaData.getColumnCount(); i++) {
            String typeName = String.valueOf(metaData.getColumnTypeName(i)).toLowerCase(Locale.ROOT);
            int type = metaData.getColumnType(i);
            boolean collection = type == Types.ARRAY || type == Types.STRUCT;
            columns.add(new SqlColumn(metaData.getColumnLabel(i), kind(type, typeName, dialect), typeName, collection));
        }
        return columns;
    }

    void requireSingleValues() {
        if (collection) {
            throw new QvdException(
                    "The column '" + name + "' is of type " + typeName + ", which a QVD cannot hold. Cast it to"
                            + " text in a Custom Query, or leave it out of Columns to Return.");
        }
    }

    /** Drivers report some of their own types under a JDBC type that would lose part of the value. */
    static Kind kind(int type, String typeName, Dialect dialect) {
        Kind standard = standardKind(type);
        return switch (dialect) {
            case POSTGRESQL ->
                switch (typeName) {
                    case "timestamptz" -> Kind.ZONED_TIMESTAMP;
                    case "numeric" -> Kind.DECIMAL_OR_NAN;
                    case "timetz", "money", "bit" -> Kind.OTHER;
                    case "text", "varchar", "bpchar" -> Kind.UTF8;
                    default -> standard;
                };
            case MYSQL ->
                switch (typeName) {
                    case "timestamp" -> Kind.SESSION_TIMESTAMP;
                    case "time" -> Kind.TIME_OR_DURATION;
                    case "bigint unsigned" -> Kind.DECIMAL;
                    case "year" -> Kind.LONG;
                    // Its BOOLEAN is a TINYINT(1), and may hold 2.
                    default -> standard == Kind.BOOLEAN ? Kind.LONG : standard;
                };
            case HSQLDB -> typeName.equals("uuid") || typeName.equals("bit") ? Kind.OTHER : standard;
            // Its DATE has a time of day, whichever way the driver is set to report it.
            case ORACLE -> standard == Kind.DATE ? Kind.TIMESTAMP : standard;
            case SQL_SERVER, OTHER -> standard;
        };
    }

    private static Kind standardKind(int type) {
        return switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.LONG;
            case Types.DECIMAL, Types.NUMERIC -> Kind.DECIMAL;
            case Types.REAL, ORACLE_FLOAT -> Kind.FLOAT;
            case Types.FLOAT, Types.DOUBLE, ORACLE_DOUBLE -> Kind.DOUBLE;
            case Types.BIT, Types.BOOLEAN -> Kind.BOOLEAN;
            case Types.DATE -> Kind.DATE;
            case Types.TIME -> Kind.TIME;
            case Types.TIMESTAMP -> Kind.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE, ORACLE_WITH_ZONE, ORACLE_WITH_LOCAL_ZONE, SQL_SERVER_WITH_OFFSET ->
                Kind.ZONED_TIMESTAMP;
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR ->
                Kind.TEXT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BYTES;
            default -> Kind.OTHER;
        };
    }
}

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.h2.api.Trigger;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;

/**
 * H2 cannot write through a view, so this trigger does, with the owner's rights as on Oracle. H2 itself still checks
 * the grants on the view and applies its WHERE.
 */
public final class Views implements Trigger {
    private static final Pattern VIEW = Pattern.compile("CREATE OR REPLACE VIEW (\\w+) AS SELECT \\* FROM .*");
    private static final String CHECKED = "_CHECKED";

    private final List<String> columns = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private String view, table;
    private boolean hasCheckOption;

    static void makeWritable(Connection connection, String sql) throws SQLException {
        var view = VIEW.matcher(sql);
        if (!view.matches()) return;
        var name = view.group(1) + (sql.endsWith("WITH CHECK OPTION") ? CHECKED : "_unchecked");
        asAdministrator(connection, () -> connection.createStatement().execute("CREATE TRIGGER IF NOT EXISTS " + name
                + " INSTEAD OF INSERT, UPDATE, DELETE ON " + view.group(1) + " FOR EACH ROW CALL 'Views'"));
    }

    static void asAdministrator(Connection connection, Callable<?> work) throws SQLException {
        var session = (SessionLocal) ((JdbcConnection) connection).getSession();
        var own = session.getUser();
        try {
            var user = SessionLocal.class.getDeclaredField("user");
            user.setAccessible(true);
            user.set(session, session.getDatabase().getUser("SYSTEM"));
            try {
                work.call();
            } finally {
                user.set(session, own);
            }
        } catch (Exception error) {
            throw error instanceof SQLException refusal ? refusal : new SQLException(error);
        }
    }

    @Override
    public void init(Connection connection, String schema, String trigger, String name, boolean before, int type)
            throws SQLException {
        view = schema + "." + name;
        table = schema + ".BASE_" + name;
        hasCheckOption = trigger.endsWith(CHECKED);
        var catalogue = connection.getMetaData();
        for (var rows = catalogue.getColumns(null, schema, "BASE_" + name, null); rows.next();) {
            columns.add(rows.getString("COLUMN_NAME"));
        }
        for (var rows = catalogue.getPrimaryKeys(null, schema, "BASE_" + name); rows.next();) {
            keys.add(rows.getString("COLUMN_NAME"));
        }
    }

    @Override
    public void fire(Connection connection, Object[] before, Object[] after) throws SQLException {
        var byKey = " WHERE " + String.join(" = ? AND ", keys) + " = ?";
        var values = new ArrayList<>();
        var changed = new ArrayList<String>();
        for (int at = 0; after != null && at < after.length; at++) {
            // A CLOB comes as a handle, which equals no other.
            if (before == null || !Objects.deepEquals(before[at], after[at])) {
                changed.add(columns.get(at));
                values.add(after[at]);
            }
        }
        if (before != null) values.addAll(key(before));
        var sql = after == null ? "DELETE FROM " + table + byKey
                : before == null ? "INSERT INTO " + table + " VALUES (" + String.join(", ", Collections.nCopies(after.length, "?")) + ")"
                : "UPDATE " + table + " SET " + String.join(" = ?, ", changed) + " = ?" + byKey;
        if (after != null && changed.isEmpty()) return;
        asAdministrator(connection, () -> run(connection, sql, values));
        if (after != null && hasCheckOption && !run(connection, "SELECT 1 FROM " + view + byKey, key(after))) {
            throw new SQLException("ORA-01402: view WITH CHECK OPTION where-clause violation", "44000", 1402);
        }
    }

    private List<Object> key(Object[] row) {
        return keys.stream().map(key -> row[columns.indexOf(key)]).toList();
    }

    /** Whether it gave a row. */
    private static boolean run(Connection connection, String sql, List<Object> values) throws SQLException {
        try (var statement = connection.prepareStatement(sql)) {
            for (int at = 0; at < values.size(); at++) statement.setObject(at + 1, values.get(at));
            return statement.execute() && statement.getResultSet().next();
        }
    }
}

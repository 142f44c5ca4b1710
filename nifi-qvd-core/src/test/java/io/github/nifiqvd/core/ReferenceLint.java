package io.github.nifiqvd.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The independent decoder's lint, in one process that serves the whole JVM and ends when its input does. */
final class ReferenceLint {
    private static final String SCRIPT = """
            while size := sys.stdin.buffer.read(4):
              content = sys.stdin.buffer.read(int.from_bytes(size, "big"))
              try: faults = list(qvdref.lint(qvdref.Qvd(content)))
              except Exception as e: faults = [e]
              print(*map(ascii, faults), sep="\\t", flush=True)
            """;
    private static final Map<UUID, List<String>> KNOWN = new HashMap<>();
    private static Process python;

    private ReferenceLint() {}

    /** None unless the property qvd.shared says where the decoder is. */
    static synchronized List<String> findings(byte[] qvd) {
        return System.getProperty("qvd.shared") == null
                ? List.of()
                : KNOWN.computeIfAbsent(UUID.nameUUIDFromBytes(qvd), _ -> ask(qvd));
    }

    private static List<String> ask(byte[] qvd) {
        try {
            if (python == null) {
                python = Corpus.start(SCRIPT, List.of());
            }
            DataOutputStream out = new DataOutputStream(python.getOutputStream());
            out.writeInt(qvd.length);
            out.write(qvd);
            out.flush();
            BufferedReader answers = python.inputReader(UTF_8);
            String faults = answers.readLine();
            if (faults == null) {
                throw new IOException("qvdref.py ended without an answer");
            }
            return faults.isEmpty() ? List.of() : List.of(faults.split("\t"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

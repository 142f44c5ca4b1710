package io.github.nifiqvd.benchmark;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.io.InputStreamCallback;
import org.apache.nifi.processor.io.OutputStreamCallback;
import org.apache.nifi.processor.io.StreamCallback;
import org.apache.nifi.util.MockProcessSession;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.jspecify.annotations.Nullable;

/** Triggers a processor under nifi-mock, but with its content in files, as in NiFi, and not on the heap. */
final class ProcessorRun {

    private final AbstractProcessor processor;
    private final TestRunner runner;

    ProcessorRun(AbstractProcessor processor, Map<String, String> properties) {
        this.processor = processor;
        runner = TestRunners.newTestRunner(processor);
        properties.forEach(runner::setProperty);
    }

    TestRunner runner() {
        return runner;
    }

    void run(@Nullable Path input, Path output, Stopwatch stopwatch) throws Exception {
        run(input, output, "success", stopwatch);
    }

    void run(@Nullable Path input, Path output, String relationship, Stopwatch stopwatch) throws Exception {
        runner.setIncomingConnection(input != null);
        runner.setNonLoopConnection(input != null);
        runner.run(0, false, true);
        if (input != null) {
            runner.enqueue(new byte[0]);
        }
        Files.deleteIfExists(output);
        MockProcessSession mock =
                (MockProcessSession) runner.getProcessSessionFactory().createSession();
        InvocationHandler handler = (_, method, arguments) -> {
            boolean reads = method.getName().equals("read");
            if (!reads && !method.getName().equals("write")) {
                return method.invoke(mock, arguments);
            }
            if (arguments.length == 1) {
                return reads ? open(input) : create(output);
            }
            try (InputStream in = open(input);
                    OutputStream out = reads ? OutputStream.nullOutputStream() : create(output)) {
                switch (arguments[1]) {
                    case InputStreamCallback callback -> callback.process(in);
                    case OutputStreamCallback callback -> callback.process(out);
                    default -> ((StreamCallback) arguments[1]).process(in, out);
                }
            }
            return arguments[0];
        };
        ProcessSession session = (ProcessSession)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {ProcessSession.class}, handler);
        stopwatch.time(() -> processor.onTrigger(runner.getProcessContext(), session));
        mock.commitAsync();
        mock.assertAllFlowFilesTransferred(relationship, 1);
    }

    private static InputStream open(@Nullable Path file) throws IOException {
        return file == null ? InputStream.nullInputStream() : new BufferedInputStream(Files.newInputStream(file));
    }

    private static OutputStream create(Path file) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(file));
    }
}

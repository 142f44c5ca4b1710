package io.github.nifiqvd.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** JSON over HTTP to NiFi's REST API. Any answer but success is an exception that carries NiFi's explanation. */
public final class RestClient {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final URI base;

    RestClient(URI base) {
        this.base = base;
    }

    public JsonNode get(String path) {
        return send("GET", path, "application/json", "");
    }

    public JsonNode put(String path, Map<String, ?> body) {
        return send("PUT", path, "application/json", JSON.valueToTree(body).toString());
    }

    public JsonNode post(String path, Map<String, ?> body) {
        return send("POST", path, "application/json", JSON.valueToTree(body).toString());
    }

    public void delete(String path) {
        send("DELETE", path, "application/json", "");
    }

    JsonNode postForm(String path, Map<String, String> parts) {
        String boundary = UUID.randomUUID().toString();
        StringBuilder form = new StringBuilder();
        parts.forEach((name, value) -> form.append("--" + boundary + "\r\n")
                .append("Content-Disposition: form-data; name=\"" + name + "\"\r\n\r\n")
                .append(value + "\r\n"));
        return send("POST", path, "multipart/form-data; boundary=" + boundary, form + "--" + boundary + "--\r\n");
    }

    private JsonNode send(String method, String path, String contentType, String body) {
        HttpRequest request = HttpRequest.newBuilder(base.resolve(path))
                .timeout(Duration.ofMinutes(2))
                .header("Content-Type", contentType)
                .method(method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body))
                .build();
        try {
            HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() >= 300) {
                throw new IllegalStateException(
                        "%s %s gave %d: %s".formatted(method, path, response.statusCode(), response.body()));
            }
            return JSON.readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}

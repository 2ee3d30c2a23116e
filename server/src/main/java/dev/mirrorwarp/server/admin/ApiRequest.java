package dev.mirrorwarp.server.admin;

import dev.mirrorwarp.wire.plain.Fitter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** The body of a request to {@code /v1}. Each method throws {@link IllegalArgumentException} if it does not fit. */
final class ApiRequest {
    static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(
                            StreamReadConstraints.builder().maxNestingDepth(64).build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .build();

    private final byte[] body;

    /** Parsed when first asked for, since some endpoints take no body. */
    private @Nullable Map<?, ?> fields;

    ApiRequest(byte[] body) {
        this.body = body;
    }

    /** Takes out a field that holds a value of the game's, whose type the other fields tell. */
    @Nullable
    Object take(String field) {
        return fields().remove(field);
    }

    /** The fields that have not been taken. */
    <T> T as(Class<T> type) {
        return fit(new LinkedHashMap<>(fields()), type);
    }

    /** Those again, as JSON. It is empty if the endpoint read none. */
    String describe() {
        return fields == null ? "" : JSON.writeValueAsString(fields);
    }

    static <T> T fit(Object plain, Class<T> type) {
        return Fitter.forRequests().fit(plain, type);
    }

    /** Finds the part of the game that a request names. */
    static <T> T named(String part, String name, Collection<T> all, Function<T, String> nameOf) {
        return all.stream()
                .filter(each -> nameOf.apply(each).equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("the game has no such " + part + ": it has "
                        + all.stream().map(nameOf).toList()));
    }

    private Map<?, ?> fields() {
        if (fields == null) {
            fields = parse(body);
        }
        return fields;
    }

    private static Map<?, ?> parse(byte[] body) {
        try {
            if (JSON.readValue(body, Object.class) instanceof Map<?, ?> object) {
                return object;
            }
        } catch (JacksonException e) {
            throw new IllegalArgumentException("the body is not JSON within the limits: " + e.getOriginalMessage(), e);
        }
        throw new IllegalArgumentException("the body must be a JSON object");
    }
}

package effectledger.server.problems;

import effectledger.formats.json.Json;
import io.javalin.http.HttpStatus;

/** A request that gets no answer but this. The message is for the caller. */
public final class HttpProblem extends RuntimeException {
    public static final String CONTENT_TYPE = "application/problem+json";

    private static final long serialVersionUID = 1;

    private final HttpStatus status;

    public HttpProblem(HttpStatus status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    public HttpStatus status() {
        return status;
    }

    /** As RFC 9457 has it. */
    public String json() {
        return Json.text(Json.MAPPER
                        .createObjectNode()
                        .put("type", "about:blank")
                        .put("title", status.getMessage())
                        .put("status", status.getCode())
                        .put("detail", getMessage()))
                + "\n";
    }
}

package effectledger.server.call;

import effectledger.server.access.Right;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One operation of the API.
 *
 * @param right null if it is open to all
 * @param parameters those that its query may have
 * @param takesBoundTokens whether its action keeps to {@link Call#binding}. If not, a bound token never gets to it
 */
public record Route(
        HandlerType method,
        String path,
        @Nullable Right right,
        List<String> parameters,
        boolean takesBoundTokens,
        Action action) {
    public interface Action {
        void answer(Call call) throws IOException, InterruptedException;
    }

    public static Route get(String path, @Nullable Right right, List<String> parameters, Action action) {
        return new Route(HandlerType.GET, path, right, parameters, false, action);
    }

    public static Route post(String path, Right right, List<String> parameters, Action action) {
        return new Route(HandlerType.POST, path, right, parameters, false, action);
    }

    /** Promises that the action neither changes nor tells anything of a match that the caller's token does not cover. */
    public Route keepingToTheBinding() {
        return new Route(method, path, right, parameters, true, action);
    }
}

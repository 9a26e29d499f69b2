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
 */
public record Route(
        HandlerType method, String path, @Nullable Right right, List<String> parameters, Action action) {
    public interface Action {
        void answer(Call call) throws IOException, InterruptedException;
    }

    public static Route get(String path, @Nullable Right right, List<String> parameters, Action action) {
        return new Route(HandlerType.GET, path, right, parameters, action);
    }

    public static Route post(String path, Right right, List<String> parameters, Action action) {
        return new Route(HandlerType.POST, path, right, parameters, action);
    }
}

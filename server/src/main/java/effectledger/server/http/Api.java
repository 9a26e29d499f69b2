package effectledger.server.http;

import effectledger.replay.answers.Parameters;
import effectledger.schemas.kafka.RegistryApi;
import effectledger.server.access.Binding;
import effectledger.server.access.Origins;
import effectledger.server.access.Right;
import effectledger.server.access.SameSite;
import effectledger.server.access.Tokens;
import effectledger.server.archive.ArchivingRoutes;
import effectledger.server.archive.ErasureRoutes;
import effectledger.server.archive.HoldRoutes;
import effectledger.server.archive.ProofRoutes;
import effectledger.server.backend.Backend;
import effectledger.server.backend.LedgerInput;
import effectledger.server.call.Body;
import effectledger.server.call.BodyHeap;
import effectledger.server.call.Call;
import effectledger.server.call.ClientConnection;
import effectledger.server.call.Lanes;
import effectledger.server.call.Quotas;
import effectledger.server.call.Route;
import effectledger.server.forwarding.Forwarder;
import effectledger.server.problems.HttpProblem;
import effectledger.server.problems.ProblemResponses;
import effectledger.server.routes.CommandRoutes;
import effectledger.server.routes.ListingRoutes;
import effectledger.server.routes.LiveFeed;
import effectledger.server.routes.MatchRoutes;
import effectledger.server.routes.PlayerRoutes;
import effectledger.server.routes.RulesRoutes;
import effectledger.server.routes.ServiceRoutes;
import effectledger.server.routes.SuspectRoutes;
import effectledger.server.tls.Tls;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.MethodNotAllowedResponse;
import io.javalin.http.staticfiles.Location;
import io.micrometer.core.instrument.Gauge;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.util.UrlEncoded;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The table of routes, and what every request passes on its way to one. */
public final class Api {
    private static final String ROUTE = "route";
    private static final Set<String> PROBES = Set.of("/health/live", "/health/ready");
    private static final Set<HttpStatus> LACK_OF_ROOM =
            Set.of(HttpStatus.SERVICE_UNAVAILABLE, HttpStatus.CONTENT_TOO_LARGE);
    private static final Map<String, String> ON_EVERY_ANSWER = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self';"
                    + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Referrer-Policy",
            "no-referrer",
            Header.CACHE_CONTROL,
            "no-store");

    private final Backend backend;
    private final Tokens tokens;
    private final Origins origins;
    private final Tls tls;
    private final BodyHeap bodyHeap;
    private final Duration idleTimeout;
    private final Lanes lanes = Lanes.sizedForThisMachine();
    private final List<Route> routes = new ArrayList<>();

    /**
     * @param idleTimeout how long an upload may take before its pace counts
     * @param stopping live feeds end once it says so
     */
    public Api(
            Backend backend,
            Tokens tokens,
            Origins origins,
            Quotas quotas,
            Tls tls,
            Duration idleTimeout,
            BooleanSupplier stopping) {
        this.backend = backend;
        this.tokens = tokens;
        this.origins = origins;
        this.tls = tls;
        this.bodyHeap = new BodyHeap(quotas.bodyHeapBytes());
        this.idleTimeout = idleTimeout;
        routes.addAll(ServiceRoutes.routes(backend, tokens));
        if (backend.scope() != Backend.Scope.PROBES) {
            LiveFeed live = new LiveFeed(backend.catalogue(), stopping);
            routes.addAll(new MatchRoutes(backend.catalogue(), backend.peers(), lanes, live, quotas).routes());
            routes.addAll(new ListingRoutes(backend.catalogue(), backend.peers()).routes(lanes));
            routes.add(new PlayerRoutes(backend.catalogue(), backend.peers()).page(lanes));
            routes.add(new SuspectRoutes(backend.catalogue(), backend.peers()).ranking(lanes));
            routes.add(RulesRoutes.show(backend.catalogue(), lanes));
            routes.add(new ArchivingRoutes(backend).run(lanes));
            routes.addAll(new HoldRoutes(backend, lanes).routes());
            routes.addAll(new ProofRoutes(backend).routes(lanes));
            routes.add(new ErasureRoutes(backend).erase(lanes));
        }
        LedgerInput input = backend.input();
        if (backend.scope() == Backend.Scope.ALL && input != null) {
            routes.add(RulesRoutes.publish(input, lanes));
            routes.addAll(new CommandRoutes(input).routes(lanes));
        }
    }

    public void mount(JavalinConfig config) {
        config.jetty.threadPool = new QueuedThreadPool(Lanes.THREADS, 4);
        RoutesConfig table = config.routes;
        table.before(this::admit);
        routes.forEach(route -> add(route, table));
        table.exception(Exception.class, ProblemResponses::answer);
        table.exception(HttpResponseException.class, ProblemResponses::answer);
        config.jetty.modifyServer(server -> server.setErrorHandler(ProblemResponses::answerMalformed));
        if (tls.expiry().isPresent()) {
            Gauge.builder(
                            "ledger.tls.expiry.timestamp.seconds",
                            () -> tls.expiry().orElseThrow().getEpochSecond())
                    .register(backend.meters());
        }
        config.requestLogger.http(this::measure);
        if (backend.scope() == Backend.Scope.ALL) {
            config.staticFiles.add(files -> {
                files.directory = "/viewer";
                files.location = Location.CLASSPATH;
            });
            config.staticFiles.enableWebjars();
        }
        RegistryApi registry = backend.registry();
        if (registry != null) {
            for (HandlerType method : List.of(HandlerType.GET, HandlerType.POST, HandlerType.PUT, HandlerType.DELETE)) {
                table.addHttpHandler(
                        method,
                        ServiceRoutes.REGISTRY + "/*",
                        context -> answer(
                                call -> ServiceRoutes.askRegistry(registry, call),
                                context,
                                Parameters.none(),
                                Binding.NONE));
            }
        }
    }

    List<Route> routes() {
        return routes;
    }

    private void add(Route route, RoutesConfig table) {
        table.addHttpHandler(route.method(), route.path(), context -> run(route, context));
        if (route.method().equals(HandlerType.GET)) {
            // Left to itself, Javalin says 200 to every HEAD, and a probe would never see that the server is not ready.
            table.head(route.path(), context -> {
                if (route.right() != null) {
                    throw new MethodNotAllowedResponse();
                }
                run(route, context);
            });
        }
    }

    private void admit(Context context) {
        ON_EVERY_ANSWER.forEach(context::header);
        // Probes carry no secret, and few of them can be given a CA.
        if (tls.isRequired() && !context.req().isSecure() && !PROBES.contains(context.path())) {
            throw plainHttpRefused(context);
        }
        boolean listed = origins.welcome(context);
        // A token is never sent unasked, as a cookie is, so with tokens another site's page has nothing to ride on.
        if (!tokens.required()) {
            SameSite.require(context, listed);
        }
    }

    /** Not a 400, on which a game's client would drop its commands as malformed. */
    private static HttpProblem plainHttpRefused(Context context) {
        return Forwarder.wasForwarded(context)
                ? new HttpProblem(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "The instance that holds the answer requires TLS, and another called it over plain HTTP."
                                + " Set tls.mode to use or require on every instance.")
                : new HttpProblem(HttpStatus.FORBIDDEN, "This server requires TLS. Use https:// in its address.");
    }

    private void run(Route route, Context context) throws IOException, InterruptedException {
        context.attribute(ROUTE, route.path());
        Right right = route.right();
        Parameters parameters = query(context);
        if (right == null) {
            answer(route.action(), context, parameters, Binding.NONE);
            return;
        }
        Binding binding = new Binding(tokens.require(right, context.header(Header.AUTHORIZATION)));
        if (!route.takesBoundTokens()) {
            binding.requireUnbound();
        }
        if (!binding.prefixes().coversAll()) {
            context.header(Binding.HEADER, binding.header());
        }
        parameters.allowOnly(route.parameters());
        parameters.all("match").forEach(binding::require);
        answer(route.action(), context, parameters, binding);
    }

    private void answer(Route.Action action, Context context, Parameters parameters, Binding binding)
            throws IOException, InterruptedException {
        try (ClientConnection client = new ClientConnection(context);
                Body body = new Body(context, bodyHeap, idleTimeout)) {
            Call call = new Call(context, parameters, binding, client, body, tls);
            try {
                action.answer(call);
            } catch (HttpProblem problem) {
                if (context.method().equals(HandlerType.POST) && LACK_OF_ROOM.contains(problem.status())) {
                    discardBody(call);
                }
                throw problem;
            }
        }
    }

    private void discardBody(Call call) throws IOException, InterruptedException {
        try {
            lanes.discards().around(refused -> refused.body().discard()).answer(call);
        } catch (HttpProblem tooSlowOrTooMany) {
            // The first problem is the one to tell, if the client can still hear it.
        }
    }

    /** Javalin's own reading drops what it cannot decode, and a filter that is dropped lets everything through. */
    private static Parameters query(Context context) {
        try {
            return Parameters.of(UrlEncoded.decodeQuery(context.queryString()));
        } catch (IllegalArgumentException e) {
            throw new HttpProblem(
                    HttpStatus.BAD_REQUEST, "The query is not percent-encoded UTF-8. Write a percent sign as %25.");
        }
    }

    private void measure(Context context, Float millis) {
        String route = Objects.requireNonNullElse(context.attribute(ROUTE), "other");
        backend.meters()
                .timer("ledger.http.requests", ROUTE, route, "status", String.valueOf(context.statusCode()))
                .record(Duration.ofNanos((long) (millis * 1e6)));
    }
}

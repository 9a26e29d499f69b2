package effectledger.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.Plugins;
import effectledger.plumbing.plugins.PluginStuck;
import effectledger.plumbing.plugins.PluginWatchdog;
import effectledger.replay.Budget;
import effectledger.replay.Fight;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.Answers;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.answers.Timelines;
import effectledger.replay.catalogue.Catalogue;
import effectledger.replay.file.FightWriter;
import effectledger.schemas.Rules;
import effectledger.server.access.Right;
import effectledger.server.backend.Peers;
import effectledger.server.call.AnswerBudget;
import effectledger.server.call.Call;
import effectledger.server.call.Lane;
import effectledger.server.call.Lanes;
import effectledger.server.call.Quotas;
import effectledger.server.call.Route;
import effectledger.server.forwarding.Forwarder;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes under one match. Each is answered here or passed to the instance that holds the match. */
public final class MatchRoutes {
    private static final String MATCH = "/v1/matches/{match}";

    private final Catalogue catalogue;
    private final Peers peers;
    private final Lanes lanes;
    private final LiveFeed live;
    private final Quotas quotas;
    private final PluginWatchdog watchdog = new PluginWatchdog(Plugins.discover());
    private final Answers answers = new Answers(watchdog::plugins);
    private final Timelines timelines = new Timelines(watchdog::plugins);

    public MatchRoutes(Catalogue catalogue, Peers peers, Lanes lanes, LiveFeed live, Quotas quotas) {
        this.catalogue = catalogue;
        this.peers = peers;
        this.lanes = lanes;
        this.live = live;
        this.quotas = quotas;
    }

    public List<Route> routes() {
        List<Route> routes = new ArrayList<>();
        routes.add(route(HandlerType.GET, "", List.of(), call -> lanes.lookups(), call -> ask(call, Question.STATUS)));
        for (Question question : Question.values()) {
            Route.Action action = call -> ask(call, question);
            String name = "/" + question.route();
            routes.add(route(HandlerType.GET, name, question.parameters(), call -> laneOf(question, call), action));
            if (question.parameters().contains("rules")) {
                routes.add(
                        route(HandlerType.POST, name, question.parameters(), call -> laneOf(question, call), action));
            }
        }
        routes.add(route(HandlerType.GET, "/fight", List.of(), call -> lanes.downloads(), this::download));
        routes.add(route(HandlerType.GET, "/live", List.of("after"), call -> lanes.listeners(), live::follow));
        return routes;
    }

    private Lane laneOf(Question question, Call call) {
        return switch (question) {
            case STATUS, STATE -> lanes.lookups();
            case EXPLAIN -> changesSomething(call) ? lanes.whatIfs() : lanes.lookups();
            case EVENTS, COMMANDS -> lanes.downloads();
            case DIGEST, REPORT, VERIFY -> lanes.replays();
            case WHAT_IF -> lanes.whatIfs();
            case TIMELINE, CHECKS -> changesSomething(call) ? lanes.whatIfs() : lanes.replays();
        };
    }

    private static boolean changesSomething(Call call) {
        return call.isPost()
                || call.parameters().text("rules") != null
                || !call.parameters().all("without").isEmpty();
    }

    private Route route(
            HandlerType method,
            String name,
            List<String> parameters,
            Function<Call, Lane> laneOf,
            Route.Action action) {
        Route.Action anywhere = call -> {
            String match = call.match();
            Lane lane = laneOf.apply(call);
            Optional<String> holder = Forwarder.wasForwarded(call) ? Optional.empty() : peers.holderOf(match);
            if (holder.isEmpty()) {
                lane.around(action).answer(call);
                return;
            }
            Parameters query = call.parameters().all("match").isEmpty()
                    ? call.parameters().with("match", match)
                    : call.parameters();
            String target = "/v1/matches/-" + name + "?" + query.toQuery();
            // A lane of its own: two instances that each held a place while waiting for the other's could lock up.
            (method.equals(HandlerType.POST) ? lanes.bodyRelays() : lanes.relays())
                    .around(relayed -> Forwarder.relay(relayed, holder.get(), target, silenceOf(lane)))
                    .answer(call);
        };
        List<String> withMatch =
                Stream.concat(parameters.stream(), Stream.of("match")).toList();
        return new Route(method, MATCH + name, Right.READ, withMatch, false, anywhere).keepingToTheBinding();
    }

    /** How long the holder may say nothing before it is taken for dead. */
    private Duration silenceOf(Lane lane) {
        boolean readsWholeMatch =
                List.of(lanes.replays(), lanes.whatIfs(), lanes.downloads()).contains(lane);
        return readsWholeMatch ? quotas.answerTime().plusMinutes(8) : Duration.ofSeconds(30);
    }

    private void ask(Call call, Question question) throws IOException, InterruptedException {
        String match = call.match();
        Parameters parameters = call.parameters();
        Rules other = otherRules(call);
        // A list goes at its reader's pace, so it has no time limit.
        Budget budget = question.isList()
                ? call.client()::requirePresent
                : new AnswerBudget(call.client()::requirePresent, quotas.answerTime(), System::nanoTime);
        Supplier<Stream<?>> work = () -> switch (question) {
            case STATUS -> Stream.of(catalogue.overview(match));
            case VERIFY ->
                Stream.of(
                        catalogue.verify(match, answers.verification(parameters).within(budget)));
            case TIMELINE -> Stream.of(timelines.ask(budget.over(catalogue.fight(match)), parameters, other));
            default -> answers.ask(budget.over(catalogue.fight(match)), question, parameters, other);
        };
        Stream<?> answer = question.runsCommands() ? watched(match, work) : work.get();
        if (question.isList()) {
            call.list(answer.map(AnswerJson::text));
        } else {
            call.document(answer.map(AnswerJson::text));
        }
    }

    /** A budget is checked between events, so it cannot stop a plug-in that never returns. */
    private Stream<?> watched(String match, Supplier<Stream<?>> work) {
        try {
            return watchdog.run(match, quotas.pluginTime(), work);
        } catch (PluginStuck e) {
            throw new HttpProblem(
                    HttpStatus.UNPROCESSABLE_CONTENT,
                    "The commands cannot be run again: " + e.getMessage()
                            + ". The server's log shows where it is stuck.");
        }
    }

    private @Nullable Rules otherRules(Call call) throws InterruptedException {
        String published = call.parameters().text("rules");
        if (!call.isPost()) {
            return published == null ? null : RulesRoutes.find(catalogue, published);
        } else if (published != null) {
            throw new HttpProblem(HttpStatus.BAD_REQUEST, "Give the rules in the body or by name, not both.");
        }
        return RulesBody.read(call).rules();
    }

    private void download(Call call) throws IOException {
        Fight fight = catalogue.fight(call.match());
        String name = URLEncoder.encode(fight.match().replaceAll("[^\\p{L}\\p{N}_-]", "_"), UTF_8);
        call.context().header(Header.CONTENT_DISPOSITION, "attachment; filename*=UTF-8''" + name + ".fight");
        FightWriter.copy(fight, call.open("application/octet-stream"), null);
    }
}

#include "effectledger/c_api.h"
#include "effectledger/client.h"
#include "support.h"

#include <clocale>
#include <cmath>
#include <cstdlib>

extern "C" uint64_t play_in_c(const el_options* options);

namespace {

using namespace effectledger;

Options toFileIn(const Scratch& scratch) {
    Options options;
    options.match = "m1";
    options.folder = scratch.path();
    options.bufferBytes = 1U << 18U;
    options.log = [](Severity, std::string_view) {};
    return options;
}

/// The lines of a match in which `play` is all that happens.
std::vector<std::string> recorded(const std::function<void(Client&)>& play) {
    const Scratch scratch;
    {
        Client client(toFileIn(scratch));
        play(client);
    }
    return linesOf(scratch.contents());
}

/// The problems that are logged in such a match.
std::vector<std::string> problemsOf(const std::function<void(Client&)>& play, std::vector<std::string> health = {}) {
    const Scratch scratch;
    std::vector<std::string> problems;
    Options options = toFileIn(scratch);
    options.health = std::move(health);
    options.log = [&](Severity severity, std::string_view message) {
        if (severity == Severity::Problem) {
            problems.emplace_back(message);
        }
    };
    {
        Client client(options);
        play(client);
    }
    return problems;
}

void spawnNamed(Client& client, std::string_view id, List<Value> values = {}) {
    Actor actor;
    actor.id = id;
    actor.values = values;
    client.describe(actor);
}

} // namespace

TEST_CASE("with no address, a match is a file of numbered commands") {
    const Scratch scratch;
    Options options = toFileIn(scratch);
    options.match = "../eu 1";
    options.rules = "arena";
    options.health = {"Shield", "", "Health", "health"};
    options.reportsDeaths = true;
    Client client(options);
    spawnNamed(client, "orc");
    CHECK_FALSE(client.endFrame(1.0 / 3));
    client.end("won");
    spawnNamed(client, "late");

    REQUIRE(client.waitUntilDelivered(60));
    CHECK_EQ(scratch.files().at(0), scratch.path() + "/%2E%2E%2Feu%201.jsonl");
    const std::vector<std::string> lines = linesOf(scratch.contents());
    REQUIRE_EQ(lines.size(), 3);
    const std::string identity = lines[0].substr(0, lines[0].find(R"("seq")"));
    CHECK(contains(identity, R"({"match":"../eu 1","nonce":")"));
    CHECK(contains(lines[0], R"("seq":1,"t":0,"type":"start","authority":"game","rules":"arena","startedAt":)"));
    CHECK(contains(lines[0], R"("health":["Shield","Health"],"deaths":"reported"})"));
    CHECK_EQ(lines[1], identity + R"("seq":2,"t":0.333333,"type":"spawn","actor":"orc"})");
    CHECK_EQ(lines[2], identity + R"("seq":3,"t":0.333333,"type":"end","meta":{"outcome":"won"}})");
}

TEST_CASE("no match id leads its file into another folder") {
    const Scratch scratch;
    Options options = toFileIn(scratch);
    options.match = R"(EU\srv1/final)";
    Client(options).end();
    CHECK_EQ(scratch.files().at(0), scratch.path() + "/EU%5Csrv1%2Ffinal.jsonl");
}

TEST_CASE("a second match with the same id leaves the first one's file alone") {
    const Scratch scratch;
    Client(toFileIn(scratch)).end();
    Client(toFileIn(scratch)).end();
    CHECK_EQ(scratch.files().size(), 2);
    CHECK_EQ(linesOf(scratch.contents()).size(), 4);
}

TEST_CASE("a long frame is reported first, and a clock that goes wrong stands still") {
    const auto lines = recorded([](Client& client) {
        CHECK_FALSE(client.endFrame(0.5));
        spawnNamed(client, "orc");
        CHECK_FALSE(client.endFrame(0.75));
        for (const double seconds : {0.1, std::nan(""), HUGE_VAL, 90'000.0}) {
            client.signalled("orc", "Ping");
            CHECK_FALSE(client.endFrame(seconds));
        }
    });
    CHECK(contains(lines.at(1), R"("t":0.75,"type":"advance","frame":0.25})"));
    CHECK(contains(lines.at(2), R"("type":"spawn")"));
    CHECK(contains(lines.at(6), R"("t":0.75,"type":"signal")"));
}

TEST_CASE("a game that gives the time of day in place of the match's is told so, once") {
    const auto problems = problemsOf([](Client& client) {
        for (const double seconds : {1.8e9, 1.8e9 + 1}) {
            spawnNamed(client, "orc");
            CHECK_FALSE(client.endFrame(seconds));
        }
    });
    REQUIRE_EQ(problems.size(), 1);
    CHECK(contains(problems[0], "Give endFrame the seconds since the match began."));
}

TEST_CASE("a game whose health has another name is told which option names it") {
    const Value values[] = {{"CurrentHealth", 100, 100}};
    const auto play = [&](Client& client) { spawnNamed(client, "orc", values); };
    CHECK(contains(problemsOf(play).at(0), "No actor had a health attribute"));
    CHECK(problemsOf(play, {"Shield", "currenthealth"}).empty());
}

TEST_CASE("floats are as short as reads back the same, whatever the locale") {
    // CI builds the locale. Elsewhere it may be missing, and then only the digits are tested. LOCPATH is set only now,
    // because glibc leaks it when one of libcurl's libraries starts.
    const char* const built = std::getenv("TEST_LOCALES");
    if (built != nullptr) {
        setenv("LOCPATH", built, 1);
    }
    CHECK((std::setlocale(LC_NUMERIC, "de_DE.UTF-8") != nullptr || built == nullptr));
    const Value values[] = {{"a", 0.1F, 1.0F / 3}, {"b", 16777216, 3.4028235e38F}, {"c", -1e-7F, 0}};
    const auto lines = recorded([&](Client& client) {
        spawnNamed(client, "orc", values);
        CHECK_FALSE(client.endFrame(0.5));
    });
    std::setlocale(LC_NUMERIC, "C");
    CHECK(contains(lines.at(1), R"("t":0.5,)"));
    CHECK_EQ(brief(lines.at(1)), "spawn actor:orc,changes:[{a,base:0.1,current:0.33333334},"
                                 "{b,base:16777216,current:3.4028235e+38},{c,base:-1e-07,current:0}]\n");
}

TEST_CASE("any bytes make a name that the ledger takes") {
    const std::pair<std::string, std::string> table[] = {
        {"Zo\xC3\xAB \xF0\x9F\x98\x80", "Zo\xC3\xAB \xF0\x9F\x98\x80"},
        {std::string("a\"b\\\n\0", 6), R"(a\u0022b\u005C\u000A\u0000)"},
        {"Zo\xEB", "Zo%EB"},
        {"\xC0\xAF", "%C0%AF"},
        {"\xED\xA0\x80", "%ED%A0%80"},
        {"\xF4\x90\x80\x80", "%F4%90%80%80"},
        {"\xE2\x82", "%E2%82"},
        {"", "Unnamed"},
        {std::string(256, 'x'), std::string(256, 'x')},
    };
    for (const auto& row : table) {
        const auto lines = recorded([&](Client& client) { spawnNamed(client, row.first); });
        CHECK_EQ(lines.at(1).substr(lines.at(1).find("\"actor\"")), "\"actor\":\"" + row.second + "\"}");
    }
}

TEST_CASE("long names are cut between characters, and stay different") {
    const std::string stem = std::string(246, 'x') + "\xE2\x82\xAC" + std::string(20, 'y');
    const auto lines = recorded([&](Client& client) {
        spawnNamed(client, stem + "1");
        spawnNamed(client, stem + "2");
    });
    CHECK(contains(lines.at(1), '"' + std::string(246, 'x') + '~'));
    CHECK_EQ(brief(lines.at(1)).size(), std::string("spawn actor:\n").size() + 255);
    CHECK_NE(brief(lines.at(1)), brief(lines.at(2)));
}

TEST_CASE("what the ledger would refuse is left out, since one such line spoils a whole file") {
    const SetByCaller values[] = {{"Power", 1}, {"POWER", 2}, {"", 3}, {"Unnamed", 4}};
    const Modifier belowTheChannels[] = {{"Speed", 1, Op::AddBase, -1}};
    const Modifier aboveTheChannels[] = {{"Speed", 1, Op::AddBase, 9}, {"Speed", 1, Op::AddBase, 10}};
    std::vector<Effect> effects(3);
    effects[0].handle = effects[1].handle = 1;
    effects[0].setByCaller = values;
    effects[0].modifiers = belowTheChannels;
    effects[2].handle = 2;
    effects[2].modifiers = aboveTheChannels;
    Actor actor;
    actor.id = "orc";
    actor.effects = effects;
    const auto lines = recorded([&](Client& client) { client.describe(actor); });

    CHECK_EQ(brief(lines.at(1)), "sync actor:orc,effects:[{effect:Unnamed,setByCaller:{Power:1,Unnamed:3},handle:1},"
                                 "{effect:Unnamed,handle:2}]\n");
}

TEST_CASE("a large actor is described in parts") {
    std::vector<Effect> effects(500);
    for (std::size_t index = 0; index < effects.size(); ++index) {
        effects[index].name = "Blessing";
        effects[index].handle = index + 1;
    }
    Actor actor;
    actor.id = "orc";
    actor.effects = effects;
    const auto lines = recorded([&](Client& client) { client.describe(actor); });

    REQUIRE_GT(lines.size(), 3);
    std::size_t described = 0;
    for (std::size_t index = 1; index + 1 < lines.size(); ++index) {
        CHECK(contains(lines[index], R"("type":"sync")"));
        CHECK_EQ(contains(lines[index], R"("more":true)"), index + 2 < lines.size());
        for (std::size_t at = 0; (at = lines[index].find("Blessing", at + 1)) != std::string::npos;) {
            ++described;
        }
    }
    CHECK_EQ(described, 500);
}

TEST_CASE("a command past the ledger's limit leaves a gap") {
    const std::string longName(200, 't');
    const std::vector<std::string_view> tags(400, longName);
    Effect effect;
    effect.tags = tags;
    const auto lines = recorded([&](Client& client) {
        spawnNamed(client, "orc");
        client.applied("orc", effect);
        client.despawned("orc");
    });
    CHECK(contains(lines.at(2), R"("seq":4,"t":0,"type":"despawn")"));
    CHECK(contains(lines.at(3), R"("ifLastSeq":4,"t":0,"type":"end")"));
}

TEST_CASE("C can say all that C++ can, through a transport of its own") {
    const Scratch scratch;
    std::string sent;
    el_options options = {};
    options.match = "from-c";
    options.url = "http://ledger.invalid";
    options.folder = scratch.path().c_str();
    options.context = &sent;
    options.exchange = [](void* context, const char*, const char*, const char* body, uint32_t size, char*, uint32_t) {
        static_cast<std::string*>(context)->append(size == 0 ? "" : body, size);
        return 202;
    };
    CHECK_EQ(play_in_c(&options), 17);
    const auto saltOf = [&sent](std::size_t line) {
        const std::string command = linesOf(sent).at(line);
        const std::size_t at = command.find(R"("salt":")");
        return at == std::string::npos ? "" : command.substr(at + 8, command.size() - at - 10);
    };
    CHECK_EQ(saltOf(1).size(), 32);
    CHECK_EQ(saltOf(2).size(), 32);
    CHECK_NE(saltOf(1), saltOf(2));
    CHECK_EQ(saltOf(3), "");
    CHECK_EQ(brief(sent.substr(sent.find('\n') + 1)),
             "sync actor:orc,meta:{name:Orc},changes:[{Health,base:100},{Speed,base:600,current:300}],"
             "effects:[{effect:Slow,handle:7,duration:2,remaining:1.5,"
             "modifiers:[{Speed,op:MultiplyAdditive,0.5,channel:1}],grantTags:[Slowed]}],tags:[]\n"
             "sync actor:orc,player:p-1\n"
             "apply target:orc,effect:Shot,source:elf,level:0,setByCaller:{Data.Power:2},"
             "writes:[{Health,-5}],damage:8,changes:[{Health,base:95}]\n"
             "period target:orc,handle:7,changes:[]\n"
             "adjust target:orc,handle:7,level:2,changes:[]\n"
             "adjust target:orc,handle:7,stackCount:2,changes:[]\n"
             "adjust target:orc,handle:7,remaining:1,changes:[]\n"
             "tag actor:orc,add:[Wet]\n"
             "adjust target:orc,handle:7,inhibited:true,changes:[]\n"
             "remove target:orc,handle:7,changes:[]\n"
             "set actor:orc,reason:fall,changes:[{Health,base:1}]\n"
             "grant actor:orc,add:[Bolt]\n"
             "activate actor:orc,ability:Bolt,level:2\n"
             "signal actor:orc,signal:Event.Death\n"
             "despawn actor:orc\n"
             "end meta:{outcome:from-c}\n");
}

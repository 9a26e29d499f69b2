#include "mock_ledger.h"

#include <cstdio>
#include <filesystem>

namespace {

using namespace effectledger;

/// A ledger, a folder, and a game of one orc whose Health counts its frames.
struct Setting {
    std::shared_ptr<MockLedger> ledger = std::make_shared<MockLedger>();
    Scratch scratch;
    float frames = 0;

    Options options(const std::string& match = "m1") const { return ledger->optionsFor(match, scratch); }

    void describe(Client& client, std::string_view id = "orc") const {
        const Value values[] = {{"Health", frames, frames}};
        Actor actor;
        actor.id = id;
        actor.values = values;
        client.describe(actor);
    }

    /// Returns whether the client asked for descriptions.
    bool play(Client& client, int count = 1) {
        bool asked = false;
        for (int frame = 0; frame < count; ++frame) {
            ++frames;
            client.valueChanged("orc", {"Health", frames, frames});
            if (client.endFrame(static_cast<double>(frames))) {
                asked = true;
                describe(client);
            }
        }
        return asked;
    }

    bool playWhole(Client& client, int count) {
        describe(client);
        play(client, count);
        client.end();
        return client.waitUntilDelivered(60);
    }

    /// The numbers of a match's commands as they arrived, with runs shortened: "1-4 6-9".
    std::string seqsOf(const std::string& match) const {
        std::string runs;
        long last = -1;
        for (const std::string& line : linesOf(ledger->taken())) {
            const std::size_t at = line.find("\"seq\":");
            if (at != std::string::npos && contains(line, "\"match\":\"" + match + '"')) {
                const long seq = std::stol(line.substr(at + 6));
                if (seq != last + 1) {
                    runs += (last < 0 ? "" : std::to_string(last) + ' ') + std::to_string(seq) + '-';
                }
                last = seq;
            }
        }
        return runs + std::to_string(last);
    }
};

} // namespace

TEST_CASE_FIXTURE(Setting, "a match arrives in order through a small ring, and leaves no file") {
    Options small = options("eu/\"1\"");
    small.bufferBytes = 1024;
    {
        Client client(small);
        describe(client);
        for (std::uint64_t round = 1; round <= 10; ++round) {
            play(client, 7);
            REQUIRE(eventually([&] { return client.statistics().commandsWritten == 2 + round * 7; }));
        }
        client.end();
        CHECK(client.waitUntilDelivered(60));
        CHECK_EQ(client.statistics().bytesWaiting, 0);
    }
    CHECK_EQ(seqsOf("eu/\\u00221\\u0022"), "1-73");
    CHECK(
        contains(ledger->taken(), R"("t":70,"type":"set","actor":"orc","changes":[{"attribute":"Health","base":70}])"));
    CHECK_EQ(linesOf(ledger->receiptUrls()).at(0), "http://ledger.invalid/v1/receipts/0%3A1-2?match=eu%2F%221%22");
    CHECK_EQ(ledger->log(), "");
    CHECK(scratch.files().empty());
}

TEST_CASE_FIXTURE(Setting, "an outage is waited out") {
    ledger->status = 0;
    Client client(options());
    describe(client);
    play(client, 20);
    client.end();
    for (const int next : {503, 429, 408, 202}) {
        const int before = ledger->posts;
        REQUIRE(eventually([&] { return ledger->posts > before; }));
        ledger->status = next;
    }
    CHECK(client.waitUntilDelivered(60));
    CHECK_EQ(seqsOf("m1"), "1-23");
    CHECK_EQ(linesOf(ledger->log()).size(), 2);
}

TEST_CASE_FIXTURE(Setting, "a refused token is reported, kept out of the log and the spool, and not tried for ever") {
    ledger->status = 401;
    {
        Client client(options());
        CHECK_FALSE(playWhole(client, 3));
        CHECK(client.finished());
    }
    CHECK_EQ(ledger->posts.load(), 3);
    CHECK(contains(ledger->log(), "status 401: Not with Bearer ***"));
    CHECK_FALSE(contains(ledger->log() + scratch.contents(), MockLedger::token));

    ledger->status = 202;
    Client next(options("m2"));
    CHECK(playWhole(next, 1));
    CHECK_EQ(seqsOf("m1"), "1-6");
}

TEST_CASE_FIXTURE(Setting, "a match whose start is rejected stays in the spool") {
    ledger->rejects = true;
    Client client(options());
    CHECK_FALSE(playWhole(client, 3));
    CHECK(contains(ledger->log(), "unknown-rules"));
    CHECK_EQ(seqsOf("m1"), "1-1");
    CHECK(eventually([&] { return linesOf(scratch.contents()).size() == 6; }));
}

TEST_CASE_FIXTURE(Setting, "settings that cannot work are named") {
    Options wrong = options();
    std::string_view said;
    SUBCASE("address") {
        wrong.url = "ledger.invalid:8080";
        said = "must begin with http";
    }
    SUBCASE("token") {
        wrong.token = "abc\r\nX-Other: 1";
        said = "the token holds";
    }
    SUBCASE("transport") {
        wrong.transport = nullptr;
        said = "no transport";
    }
    SUBCASE("folder") {
        appendToFile(scratch.path() + "/spool", "a file in the way");
        said = "Cannot write in";
    }
    const Client client(wrong);
    CHECK(eventually([&] { return contains(ledger->log(), said); }));
    CHECK_EQ(ledger->posts.load(), 0);
}

TEST_CASE_FIXTURE(Setting, "a line that the ledger refuses costs only itself") {
    Client client(options());
    describe(client);
    play(client, 5);
    client.signalled("orc", "Poison");
    play(client, 5);
    REQUIRE(eventually([&] { return client.statistics().commandsDropped == 1; }));
    CHECK(eventually([&] { return play(client); }));
    client.end();
    CHECK(client.waitUntilDelivered(60));
    CHECK_EQ(seqsOf("m1").substr(0, 6), "1-7 9-");
    CHECK(contains(ledger->taken(), R"("type":"sync")"));
    CHECK(contains(linesOf(ledger->taken()).back(), "ifLastSeq"));
    CHECK(contains(ledger->log(), "Dropping a command"));
}

TEST_CASE_FIXTURE(Setting, "a frame that the buffer cannot hold leaves a gap, and then every actor is sent afresh") {
    Client client(options());
    describe(client);
    describe(client, "elf");
    play(client);
    client.despawned("elf");
    client.signalled("orc", std::string(1U << 16U, 'x'));
    play(client);
    CHECK(eventually([&] { return play(client); }));
    client.end();

    CHECK(client.waitUntilDelivered(60));
    CHECK_EQ(client.statistics().framesDropped, 1);
    CHECK_EQ(seqsOf("m1").substr(0, 6), "1-4 6-");
    CHECK(contains(brief(ledger->taken()), "\nsync actor:orc,changes:[{Health,base:"));
    CHECK(contains(brief(ledger->taken()), "\ndespawn actor:elf\nend\n"));
    CHECK(contains(linesOf(ledger->taken()).back(), "ifLastSeq"));
    CHECK(contains(ledger->log(), "the buffer is full"));
}

TEST_CASE_FIXTURE(Setting, "a full spool stops growing, and recording goes on when the ledger is back") {
    ledger->status = 503;
    Options small = options();
    small.spoolBytes = 4000;
    Client client(small);
    describe(client);
    play(client, 200);
    REQUIRE(eventually([&] {
        const Statistics seen = client.statistics();
        return seen.commandsWritten - 2 + seen.framesDropped == 200;
    }));
    CHECK_LT(scratch.contents().size(), 4200);
    CHECK(contains(ledger->log(), "the spool is full"));
    const std::uint64_t kept = client.statistics().commandsWritten;

    ledger->status = 202;
    REQUIRE(eventually([&] { return client.statistics().bytesWaiting == 0; }));
    CHECK(eventually([&] { return play(client); }));
    client.end();
    CHECK(client.waitUntilDelivered(60));
    CHECK(contains(seqsOf("m1"), "1-" + std::to_string(kept) + ' ' + std::to_string(kept + 2) + '-'));
    CHECK(contains(ledger->taken(), R"("type":"sync")"));
}

TEST_CASE_FIXTURE(Setting, "what a dead game left is sent and ended, without its torn line") {
    ledger->status = 503;
    {
        Client killed(options("dead"));
        describe(killed);
        play(killed, 3);
    }
    // As if it had been killed while it wrote the end, and the next segment had been begun.
    const std::string segment = scratch.files().at(0);
    const std::string whole = scratch.contents();
    std::remove(segment.c_str());
    appendToFile(segment, whole.substr(0, whole.size() - 9));
    appendToFile(segment.substr(0, segment.size() - 7) + "2.jsonl", std::string(100, '\0'));

    ledger->status = 202;
    {
        Client next(options("next"));
        CHECK(playWhole(next, 1));
        CHECK_EQ(next.statistics().bytesWaiting, 0);
    }
    CHECK_EQ(seqsOf("dead"), "1-5");
    CHECK_EQ(linesOf(ledger->taken()).at(5), whole.substr(0, whole.find("\"seq\"")) + R"("ifLastSeq":5,"type":"end"})");
    CHECK_EQ(seqsOf("next"), "1-4");
    CHECK(scratch.files().empty());
}

TEST_CASE_FIXTURE(Setting, "what a dead game of release 0.2.0 left is sent and ended") {
    std::filesystem::copy(FIXTURES_FOLDER "/0.2.0/spool", scratch.path() + "/spool");
    const std::string left = scratch.contents();
    {
        Client next(options("next"));
        CHECK(playWhole(next, 1));
    }
    REQUIRE(contains(left, R"("type":"spawn")"));
    CHECK(contains(ledger->taken(), left));
    CHECK(contains(ledger->taken(), "\"ifLastSeq\":" + std::to_string(linesOf(left).size()) + R"(,"type":"end")"));
    CHECK(scratch.files().empty());
}

TEST_CASE_FIXTURE(Setting, "a living game's spool is left to it") {
    const auto away = std::make_shared<MockLedger>();
    away->status = 503;
    const Client living(away->optionsFor("living", scratch));
    REQUIRE(eventually([&] { return living.statistics().commandsWritten == 1; }));

    Client other(options("other"));
    CHECK(playWhole(other, 1));
    CHECK_FALSE(contains(ledger->taken(), "living"));
    CHECK(contains(scratch.contents(), "living"));
}

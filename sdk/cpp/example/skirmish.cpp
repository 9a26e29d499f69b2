// Four bots fight, and the client records it. rules.yaml says what the game is meant to do.
#include "ability_system.h"
#include "effectledger/curl_transport.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <random>
#include <thread>

namespace skirmish {

namespace {

constexpr const char* usage = R"(Usage: skirmish [OPTION VALUE]...
  --url URL       the ledger, with LEDGER_TOKEN and LEDGER_CA if needed; without it, the match goes to a file
  --folder DIR    for that file, or the spool (effect-ledger)
  --match ID      (made up)
  --rules NAME    published rules to check against as the match is played
  --seconds N     the length of the match (60)
  --speed N       seconds of the match in one real second (100)
  --cheat BOT     ada, bo, cy or di, whose shots then do half as much again
)";

struct Settings {
    effectledger::Options client;
    double seconds = 60;
    double speed = 100;
    std::string cheat;
};

const Definition shot{"Shot", "Damage", 12, 0, 0, 1, true};
const Definition cheatersShot{"Shot", "Damage", 18, 0, 0, 1, true};
const Definition burn{"Burn", "Damage", 3, 3, 1, 3, true};
const Definition fireball{"Fireball", "Damage", 20, 0, 0, 1, true, false, {}, {}, &burn};
const Definition chill{"Chill", "Speed", -100, 1.5F, 0, 3, true, true, "State.Chilled"};
const Definition meditation{"Meditation", "Mana", 8, -1, 1, 1, false, false, {}, "State.Chilled"};
const Definition rank{"Rank", "Speed", 5, -1};
const Definition bounty{"Bounty", "Mana", 25};
const Definition cost{"FireballCost", "Mana", -30};
const Definition cooldown{"FireballCooldown", {}, 0, 2, 0, 1, false, false, "Cooldown.Fireball"};
constexpr std::string_view botNames[] = {"ada", "bo", "cy", "di"};

bool read(std::string_view option, const char* value, Settings& settings) {
    if (option == "--seconds" || option == "--speed") {
        char* end = nullptr;
        const double number = std::strtod(value, &end);
        (option == "--seconds" ? settings.seconds : settings.speed) = number;
        return *end == '\0' && number > 0;
    }
    const std::map<std::string_view, std::string*> texts = {{"--url", &settings.client.url},
                                                            {"--folder", &settings.client.folder},
                                                            {"--match", &settings.client.match},
                                                            {"--rules", &settings.client.rules},
                                                            {"--cheat", &settings.cheat}};
    const auto entry = texts.find(option);
    if (entry == texts.end()) {
        return false;
    }
    *entry->second = value;
    return option != "--cheat" || std::count(std::begin(botNames), std::end(botNames), settings.cheat) == 1;
}

void act(AbilitySystem& bot, AbilitySystem& foe, bool cheats, std::mt19937& random) {
    const auto choice = random() % 100;
    if (choice < 3) {
        foe.apply(cheats ? cheatersShot : shot, bot);
    } else if (choice < 4) {
        foe.apply(chill, bot);
    } else if (choice < 6 && bot.commit("Fireball", cooldown, cost)) {
        foe.apply(fireball, bot, "Fireball");
    }
}

void play(effectledger::Client& ledger, const Settings& settings) {
    double now = 0;
    std::deque<AbilitySystem> bots;
    for (const std::string_view name : botNames) {
        AbilitySystem& bot = bots.emplace_back(ledger, now, std::string(name), bounty);
        bot.describe();
        bot.apply(meditation, bot);
        bot.apply(rank, bot);
    }
    std::mt19937 random(1);
    const auto began = std::chrono::steady_clock::now();
    while (now < settings.seconds) {
        for (std::size_t index = 0; index < bots.size(); ++index) {
            if (!bots[index].isDead()) {
                AbilitySystem& foe = bots[(index + 1 + random() % 3) % bots.size()];
                act(bots[index], foe, botNames[index] == settings.cheat, random);
            }
        }
        for (AbilitySystem& bot : bots) {
            bot.runTimers();
        }
        if (ledger.endFrame(now)) {
            for (const AbilitySystem& bot : bots) {
                bot.describe();
            }
        }
        // Uneven frames, and a hitch now and then.
        now += random() % 300 == 0 ? 0.25 : 0.033 + static_cast<double>(random() % 9) / 1000;
        std::this_thread::sleep_until(began + std::chrono::duration<double>(now / settings.speed));
    }
}

} // namespace

} // namespace skirmish

int main(int argc, char** argv) {
    skirmish::Settings settings;
    for (int index = 1; index < argc; index += 2) {
        if (index + 1 == argc || !skirmish::read(argv[index], argv[index + 1], settings)) {
            std::fprintf(stderr, "skirmish: %s is not an option, or needs another value.\n%s", argv[index],
                         skirmish::usage);
            return 2;
        }
    }
    if (const char* token = std::getenv("LEDGER_TOKEN")) {
        settings.client.token = token;
    }
#ifdef EFFECTLEDGER_HAS_CURL
    const char* ca = std::getenv("LEDGER_CA");
    settings.client.transport = effectledger::makeCurlTransport(ca ? ca : "");
#endif

    effectledger::Client ledger(settings.client);
    skirmish::play(ledger, settings);
    ledger.end("draw");
    const bool delivered = ledger.waitUntilDelivered(60);
    std::printf("%s: %llu commands, %s\n", ledger.match().c_str(),
                static_cast<unsigned long long>(ledger.statistics().commandsWritten),
                delivered ? "delivered" : "not all delivered");
    return delivered ? 0 : 1;
}

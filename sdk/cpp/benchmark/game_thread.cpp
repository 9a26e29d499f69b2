// What the game's thread pays for each call. With --allocations it plays briefly, and only counts those.
// Exits with 1 if a warm call allocated or a frame was dropped.
#include "effectledger/c_api.h"
#include "effectledger/client.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <thread>

namespace {
thread_local std::size_t allocations = 0;
} // namespace

void* operator new(std::size_t size) {
    ++allocations;
    void* memory = std::malloc(size + 1);
    if (memory == nullptr) {
        std::abort();
    }
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

namespace {

using namespace effectledger;
using Clock = std::chrono::steady_clock;

/// Times calls one by one, so that the cost of reading the clock is in every figure.
class Timings {
public:
    Timings(const char* name, std::size_t calls) : name_(name) { nanos_.reserve(calls); }

    template <class Call>
    void time(const Call& call) {
        const Clock::time_point start = Clock::now();
        call();
        nanos_.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count());
    }

    void print() {
        std::sort(nanos_.begin(), nanos_.end());
        std::printf("%-14s %9zu %9.0f %9.0f\n", name_, nanos_.size(), nanos_[nanos_.size() / 2],
                    nanos_[nanos_.size() * 99 / 100]);
    }

private:
    const char* name_;
    std::vector<double> nanos_;
};

} // namespace

int main(int argc, char** argv) {
    const bool timed = argc < 2 || std::string_view(argv[1]) != "--allocations";
    const std::size_t frames = timed ? 1000 : 5;
    constexpr std::size_t hitsInAFrame = 50;
    const std::string folder =
        (std::filesystem::temp_directory_path() / "effect-ledger-").string() + std::to_string(std::random_device()());

    Options options;
    options.folder = folder;
    options.log = [](Severity, std::string_view) {};
    auto client = std::make_unique<Client>(options);
    el_options cOptions = {};
    cOptions.folder = folder.c_str();
    cOptions.log = [](void*, int32_t, const char*) {};
    el_client* cClient = el_open(&cOptions);

    const char* const target = "BP_HeroCharacter_C_2147482301";
    const SetByCaller setByCaller[] = {{"Data.Damage", 30}};
    const std::string_view tags[] = {"Damage.Weapon.Rifle", "Damage.Headshot"};
    const Modifier writes[] = {{"Damage", 30}};
    Effect shot;
    shot.name = "GE_RifleDamage";
    shot.source = "BP_HeroCharacter_C_2147482177";
    shot.ability = "GA_FireRifle";
    shot.setByCaller = setByCaller;
    shot.tags = tags;
    shot.writes = writes;

    const el_set_by_caller cSetByCaller[] = {{"Data.Damage", 30}};
    const char* const cTags[] = {"Damage.Weapon.Rifle", "Damage.Headshot"};
    const el_modifier cWrites[] = {{"Damage", 30, EL_ADD_BASE, 0}};
    el_effect cShot = {};
    cShot.name = "GE_RifleDamage";
    cShot.source = "BP_HeroCharacter_C_2147482177";
    cShot.ability = "GA_FireRifle";
    cShot.set_by_caller = cSetByCaller;
    cShot.set_by_caller_count = 1;
    cShot.tags = cTags;
    cShot.tag_count = 2;
    cShot.writes = cWrites;
    cShot.write_count = 1;

    // A description is the largest call, and grows with the actor.
    std::vector<std::string> attributes;
    std::vector<Value> values;
    attributes.reserve(20);
    while (attributes.size() < 20) {
        values.push_back({attributes.emplace_back("Attribute" + std::to_string(values.size())), 100, 100});
    }
    Actor actor;
    actor.id = target;
    actor.values = values;
    client->describe(actor);
    el_actor cActor = {};
    cActor.id = target;
    el_describe(cClient, &cActor);
    el_applied(cClient, target, &cShot);

    const std::size_t hits = frames * hitsInAFrame;
    Timings applying("applying", hits);
    Timings valueChanged("valueChanged", hits * 3);
    Timings applied("applied", hits);
    Timings cApplied("el_applied", hits);
    Timings tagsChanged("tagsChanged", frames);
    Timings describe("describe", frames);
    Timings endFrame("endFrame", frames);
    Timings nothing("(the clock)", frames);
    const std::size_t allocationsBefore = allocations;
    float health = 1e7F;
    for (std::size_t frame = 1; frame <= frames; ++frame) {
        for (std::size_t hit = 0; hit < hitsInAFrame; ++hit) {
            health -= 30;
            applying.time([&] { client->applying(target, shot.name); });
            for (const Value& value :
                 {Value{"Damage", 30, 30}, Value{"Damage", 0, 0}, Value{"Health", health, health}}) {
                valueChanged.time([&] { client->valueChanged(target, value); });
            }
            applied.time([&] { client->applied(target, shot); });
            cApplied.time([&] { el_applied(cClient, target, &cShot); });
        }
        tagsChanged.time([&] { client->tagsChanged(target, tags); });
        describe.time([&] { client->describe(actor); });
        const double seconds = static_cast<double>(frame) / 200;
        endFrame.time([&] { static_cast<void>(client->endFrame(seconds)); });
        el_end_frame(cClient, seconds);
        nothing.time([] {});
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    const std::size_t allocated = allocations - allocationsBefore;

    client->end();
    client->waitUntilDelivered(60);
    const Statistics statistics = client->statistics();
    client.reset();
    el_close(cClient);
    std::filesystem::remove_all(folder);

    if (timed) {
        std::printf("%-14s %9s %9s %9s\n", "call", "count", "median ns", "99% ns");
        for (Timings* timings :
             {&applying, &valueChanged, &applied, &cApplied, &tagsChanged, &describe, &endFrame, &nothing}) {
            timings->print();
        }
    }
    std::printf("%zu allocations, %llu commands, %llu frames dropped\n", allocated,
                static_cast<unsigned long long>(statistics.commandsWritten),
                static_cast<unsigned long long>(statistics.framesDropped));
    return allocated == 0 && statistics.framesDropped == 0 && statistics.commandsWritten > hits ? 0 : 1;
}

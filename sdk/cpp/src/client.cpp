#include "effectledger/client.h"

#include "match_writer.h"
#include "spool_sender.h"

#include <cstdio>
#include <random>
#include <thread>

namespace effectledger {

namespace {

/// Sorts by the time at which it was made, so that old spools are sent oldest first.
std::string makeNonce() {
    std::random_device random;
    const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(sinceEpoch).count();
    char text[40];
    std::snprintf(text, sizeof text, "%08llx-%08x%08x", static_cast<unsigned long long>(seconds), random(), random());
    return text;
}

/// Takes off what comes along when a setting is pasted, or read from a file.
std::string trimmedSetting(const std::string& text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

Options completed(Options options, const std::string& nonce) {
    options.url = trimmedSetting(options.url);
    options.token = trimmedSetting(options.token);
    if (options.match.empty()) {
        options.match = trimmedSetting(options.matchPrefix) + "match-" + nonce;
    }
    if (options.folder.empty()) {
        options.folder = ".";
    }
    options.bufferBytes = std::max<std::size_t>(options.bufferBytes, 1024);
    return options;
}

/// What keeps a client with an address from sending, or nothing.
std::string_view faultIn(const Options& options) {
    if (!options.transport) {
        return "there is no transport. Set Options::transport, as to makeCurlTransport()";
    }
    if (options.url.rfind("http://", 0) != 0 && options.url.rfind("https://", 0) != 0) {
        return "the address must begin with http:// or https://";
    }
    const auto fitsAHeader = [](char c) { return c > ' ' && c <= '~'; };
    if (!std::all_of(options.token.begin(), options.token.end(), fitsAHeader)) {
        return "the token holds a space, a line break or a character that is not ASCII";
    }
    return {};
}

} // namespace

struct Client::Parts {
    Parts(Options given, const std::string& nonce)
        : options(completed(std::move(given), nonce)), spool{pathFromUtf8(options.folder) / "spool", nonce},
          log(options), ring(options.bufferBytes), writer(options, spool, progress, log),
          sender(options, spool, progress, log) {}

    template <class... Arguments>
    void put(CallKind kind, const Arguments&... arguments) {
        if (!ended) {
            ring.put(kind, arguments...);
        }
    }

    void handOver() {
        put(CallKind::EndFrame, frame);
        frame.droppedBefore = ring.publish() ? 0 : frame.droppedBefore + 1;
        frame.describesAll = false;
        handedOverSeconds = frame.seconds;
    }

    void send() {
        if (const std::string_view fault = faultIn(options); !fault.empty()) {
            log.problem("The match will stay in " + spool.pattern() + ", because " + std::string(fault) + '.');
            progress.reach(progress.finished);
        } else {
            sender.run();
        }
    }

    const Options options;
    const Spool spool;
    Progress progress;
    Log log;
    FrameRing ring;
    MatchWriter writer;
    SpoolSender sender;
    std::thread writing;
    std::thread sending;

    // The game's thread alone uses these until the match has ended.
    FrameEnd frame;
    bool begun = false;
    bool ended = false;
    double handedOverSeconds = 0;
    double askedSeconds = -heartbeatSeconds;
    std::string outcome;
};

Client::Client(Options options) : parts_(std::make_unique<Parts>(std::move(options), makeNonce())) {
    Parts& parts = *parts_;
    parts.writing = std::thread([&parts] { parts.writer.run(parts.ring, parts.outcome, parts.frame.droppedBefore); });
    if (!parts.options.url.empty()) {
        parts.sending = std::thread([&parts] { parts.send(); });
    }
}

Client::~Client() {
    end();
    parts_->progress.reach(parts_->progress.closing);
    parts_->writing.join();
    if (parts_->sending.joinable()) {
        if (parts_->options.transport && !parts_->progress.finished) {
            parts_->options.transport->cancel();
        }
        parts_->sending.join();
    }
}

void Client::describe(const Actor& actor) {
    parts_->put(CallKind::Describe, actor);
}

void Client::identified(std::string_view actor, std::string_view player) {
    parts_->put(CallKind::Identified, actor, player);
}

void Client::despawned(std::string_view actor) {
    parts_->put(CallKind::Despawned, actor);
}

void Client::applying(std::string_view target, std::string_view effect) {
    parts_->put(CallKind::Applying, target, effect);
}

void Client::applied(std::string_view target, const Effect& effect) {
    parts_->put(CallKind::Applied, target, effect);
}

void Client::ticked(std::string_view target, const Effect& effect) {
    parts_->put(CallKind::Ticked, target, effect);
}

void Client::revised(std::string_view target, const Effect& effect) {
    parts_->put(CallKind::Revised, target, effect);
}

void Client::stacksChanged(std::string_view target, Handle handle, int stackCount) {
    parts_->put(CallKind::StacksChanged, target, handle, stackCount);
}

void Client::timeChanged(std::string_view target, Handle handle, float remainingSeconds) {
    if (std::isfinite(remainingSeconds)) {
        parts_->put(CallKind::TimeChanged, target, handle, remainingSeconds);
    }
}

void Client::inhibitionChanged(std::string_view target, Handle handle, bool inhibited) {
    parts_->put(CallKind::InhibitionChanged, target, handle, inhibited);
}

void Client::removed(std::string_view target, Handle handle, bool premature) {
    parts_->put(CallKind::Removed, target, handle, premature);
}

void Client::valueChanged(std::string_view actor, const Value& value) {
    parts_->put(CallKind::ValueChanged, actor, value);
}

void Client::changedByGame(std::string_view actor, std::string_view reason) {
    parts_->put(CallKind::ChangedByGame, actor, reason);
}

void Client::tagsChanged(std::string_view actor, Names tags) {
    parts_->put(CallKind::TagsChanged, actor, tags);
}

void Client::abilitiesChanged(std::string_view actor, Names abilities) {
    parts_->put(CallKind::AbilitiesChanged, actor, abilities);
}

void Client::committed(std::string_view actor, std::string_view ability, float level) {
    parts_->put(CallKind::Committed, actor, ability, level);
}

void Client::signalled(std::string_view actor, std::string_view signal, std::string_view source) {
    parts_->put(CallKind::Signalled, actor, signal, source);
}

bool Client::endFrame(double seconds) {
    Parts& parts = *parts_;
    if (parts.ended) {
        return false;
    }
    // A clock that runs back, leaps or is not a number stands still. After a leap of a day, the ledger would refuse all
    // the rest of the match.
    constexpr double maxLeapSeconds = 23 * 3600;
    FrameEnd& frame = parts.frame;
    const bool usable = seconds >= frame.seconds && seconds < frame.seconds + maxLeapSeconds;
    const double now = usable && seconds > frame.seconds ? seconds : frame.seconds;
    frame.clockWentWrong = frame.clockWentWrong || !usable;
    frame.lengthSeconds = std::exchange(parts.begun, true) ? now - frame.seconds : 0;
    frame.seconds = now;
    if (!parts.ring.frameIsEmpty() || frame.droppedBefore != 0 || frame.describesAll ||
        frame.lengthSeconds > parts.options.longFrameSeconds || now - parts.handedOverSeconds >= heartbeatSeconds) {
        parts.handOver();
    }
    // Descriptions are large, so a client that is short of room asks for them sparingly.
    if (now - parts.askedSeconds >= heartbeatSeconds && parts.progress.wantsDescriptions.exchange(false)) {
        parts.askedSeconds = now;
        frame.describesAll = true;
    }
    return frame.describesAll;
}

void Client::end(std::string_view outcome) {
    Parts& parts = *parts_;
    if (parts.ended) {
        return;
    }
    // Quiet frames were not handed over, and the end must have the time of the last.
    if (!parts.ring.frameIsEmpty() || parts.frame.seconds > parts.handedOverSeconds) {
        parts.frame.lengthSeconds = 0;
        parts.handOver();
    }
    parts.outcome = outcome;
    parts.ended = true;
    parts.progress.reach(parts.progress.ended);
}

bool Client::waitUntilDelivered(double seconds) {
    const double millis = seconds > 0 ? std::min(seconds, 1e6) * 1000 : 0;
    parts_->progress.await(parts_->progress.finished, std::chrono::milliseconds(static_cast<std::int64_t>(millis)));
    return parts_->progress.delivered;
}

bool Client::finished() const {
    return parts_->progress.finished;
}

const std::string& Client::match() const {
    return parts_->options.match;
}

Statistics Client::statistics() const {
    const Progress& progress = parts_->progress;
    const auto bytesWaiting = static_cast<std::uint64_t>(std::max<std::int64_t>(progress.bytesWaiting, 0));
    return {progress.commandsWritten, bytesWaiting, progress.framesDropped, progress.commandsDropped};
}

} // namespace effectledger

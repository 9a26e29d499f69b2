#pragma once

#include "effectledger/transport.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace effectledger {

enum class Severity : std::uint8_t { Note, Problem };

/// All text is UTF-8, paths too.
struct Options {
    /// An id that no other match has. If empty, the client makes one up.
    std::string match;
    /// What a made-up id begins with, for a token that is bound to a prefix.
    std::string matchPrefix;
    /// The name or hash of published rules, to be checked against as the match is played.
    std::string rules;
    /// The attributes whose loss is damage, outermost first. If empty, Health.
    std::vector<std::string> health;
    /// Whether only the signal `Event.Death` is a death, and running out of health is not.
    bool reportsDeaths = false;

    /// Such as `http://127.0.0.1:8080`. If empty, the match is written to a file in `folder`.
    std::string url;
    std::string token;
    /// Needed with a `url`. Each client needs its own.
    std::shared_ptr<Transport> transport;

    /// For files and the spool. Processes that send to the same ledger may share one.
    std::string folder = "effect-ledger";
    /// Memory for the frames that have yet to reach the disk. It must hold a description of every actor at once.
    std::size_t bufferBytes = std::size_t{8} << 20U;
    /// Disk for the commands that have yet to reach the ledger.
    std::uint64_t spoolBytes = std::uint64_t{1} << 30U;
    /// A longer frame is reported, so that the timers which it held up are not found late.
    double longFrameSeconds = 0.06;

    /// Called on the client's threads, one message at a time. If not set, messages go to standard error.
    std::function<void(Severity, std::string_view)> log;
};

} // namespace effectledger

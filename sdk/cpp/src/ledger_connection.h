#pragma once

#include "log.h"
#include "progress.h"

#include <optional>

namespace effectledger {

/// The ledger's HTTP contract: which answers mean wait, which mean these commands, and which mean stop.
class LedgerConnection {
public:
    enum class Outcome : std::uint8_t {
        Taken,
        /// Something in the lines is at fault, and none was taken.
        BadLines,
        /// The address, the token or the ledger's version is at fault, or the client is closing.
        GivenUp,
    };

    struct Answer {
        Outcome outcome;
        /// The receipt, or what was wrong.
        std::string detail;
    };

    LedgerConnection(const Options& options, Progress& progress, Log& log);

    /// Tries for as long as the ledger is away or busy.
    Answer post(std::string_view lines);
    /// The ledger's account of a receipt's commands, if it rejected some. Waits a little for them to be decided.
    std::optional<std::string> rejectsOf(const std::string& receipt, const std::string& matchForUrl);

private:
    const Options& options_;
    std::string url_;
    Progress& progress_;
    Log& log_;
};

} // namespace effectledger

#pragma once

#include "ledger_connection.h"
#include "spool.h"

namespace effectledger {

/// The thread that sends spools to the ledger, in order: first those that dead games left, and then this match's.
class SpoolSender {
public:
    SpoolSender(const Options& options, Spool own, Progress& progress, Log& log)
        : connection_(options, progress, log), own_(std::move(own)), progress_(progress), log_(log) {}

    void run();

private:
    /// One spool on its way.
    struct Delivery {
        SpoolReader reader;
        bool isOwn = false;
        std::string lastLine = {};
        std::int64_t bytesPassed = 0;
        bool hasGap = false;
        int droppedInARow = 0;
        std::chrono::steady_clock::time_point nextReceipt = {};
    };

    void sendOrphans();
    /// Returns whether the ledger has it all, and then the spool is gone.
    bool sendAll(Delivery& delivery);
    bool send(Delivery& delivery, std::string_view lines);
    bool sendInHalves(Delivery& delivery, std::string_view lines, const std::string& fault);
    void pass(Delivery& delivery, std::string_view lines);
    bool giveUp(const Delivery& delivery, const std::string& why);

    LedgerConnection connection_;
    Spool own_;
    Progress& progress_;
    Log& log_;
};

} // namespace effectledger

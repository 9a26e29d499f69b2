#pragma once

#include "frame_ring.h"
#include "match_commands.h"
#include "progress.h"
#include "spool.h"

namespace effectledger {

/// The thread that takes frames from the game and puts their commands on disk: in the spool, or with no ledger a file.
class MatchWriter {
public:
    MatchWriter(const Options& options, const Spool& spool, Progress& progress, Log& log);

    /// Returns once the match has ended. `outcome` and `droppedAtEnd` are not read before that.
    void run(FrameRing& ring, const std::string& outcome, const std::uint64_t& droppedAtEnd);

private:
    void openFile();
    void take(Frame& frame);
    void drop(std::uint64_t frames, std::string_view why);
    bool flush();

    const Options& options_;
    Progress& progress_;
    Log& log_;
    std::string nonce_;
    CommandLines lines_;
    MatchCommands commands_;
    SpoolWriter spool_;
    std::optional<LineFile> file_;
    /// What the disk would not take. No frame is added to it.
    std::string unwritten_;
    std::uint64_t droppedInARow_ = 0;
};

} // namespace effectledger

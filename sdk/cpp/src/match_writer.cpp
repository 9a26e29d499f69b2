#include "match_writer.h"

#include "frame_reader.h"

namespace effectledger {

MatchWriter::MatchWriter(const Options& options, const Spool& spool, Progress& progress, Log& log)
    : options_(options), progress_(progress), log_(log), nonce_(spool.id), lines_(options.match, spool.id),
      commands_(lines_, log, options.longFrameSeconds),
      spool_(spool, std::clamp<std::uint64_t>(options.spoolBytes / 8, 1, 1U << 20U)) {}

void MatchWriter::run(FrameRing& ring, const std::string& outcome, const std::uint64_t& droppedAtEnd) {
    using std::chrono::milliseconds;
    if (options_.url.empty()) {
        openFile();
    }
    const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
    commands_.addStart(options_, std::chrono::duration_cast<milliseconds>(sinceEpoch).count());

    std::vector<char> frames;
    Frame frame;
    for (bool ended = false; !ended;) {
        flush();
        ended = progress_.await(progress_.ended, milliseconds(10));
        ring.take(frames);
        if (frames.empty()) {
            continue;
        }
        for (FrameReader reader(frames); reader.next(frame);) {
            take(frame);
        }
    }
    drop(droppedAtEnd, "the buffer is full. Raise bufferBytes");
    commands_.addEnd(outcome);
    while (!flush()) {
        if (progress_.await(progress_.closing, milliseconds(100))) {
            return;
        }
    }
    progress_.reach(progress_.written);
    if (file_) {
        progress_.reach(progress_.delivered);
        progress_.reach(progress_.finished);
    }
}

void MatchWriter::openFile() {
    std::string name = percentEncoded(options_.match).substr(0, 180);
    const Path folder = pathFromUtf8(options_.folder);
    std::error_code error;
    if (std::filesystem::exists(folder / (name + ".jsonl"), error)) {
        name += '-' + nonce_;
    }
    const Path path = folder / (name + ".jsonl");
    file_.emplace(path);
    log_.note("Writing match " + options_.match + " to " + utf8Of(path));
}

void MatchWriter::take(Frame& frame) {
    drop(frame.end.droppedBefore, "the buffer is full. Raise bufferBytes");
    if (!unwritten_.empty()) {
        return drop(1, "the disk takes no more");
    }
    const std::int64_t waiting = progress_.bytesWaiting;
    if (waiting > 0 && static_cast<std::uint64_t>(waiting) >= options_.spoolBytes) {
        return drop(1, "the spool is full. Bring the ledger back, or raise spoolBytes");
    }
    if (droppedInARow_ != 0) {
        log_.note("Recording again, after " + std::to_string(std::exchange(droppedInARow_, 0)) +
                  " dropped frames. The match has a gap there, and every actor will be sent afresh.");
        progress_.wantsDescriptions = true;
    }
    commands_.addFrame(frame);
    if (const std::uint64_t oversized = lines_.takeOversized(); oversized != 0) {
        log_.problemOnce("oversized", "Dropping commands that are larger than the ledger allows. Shorten their lists.");
        progress_.commandsDropped += oversized;
        progress_.wantsDescriptions = true;
    }
    flush();
}

void MatchWriter::drop(std::uint64_t frames, std::string_view why) {
    if (frames != 0 && droppedInARow_ == 0) {
        log_.problem("Dropping frames of match " + options_.match + ": " + std::string(why) + '.');
        lines_.leaveGap();
    }
    droppedInARow_ += frames;
    progress_.framesDropped += frames;
}

bool MatchWriter::flush() {
    unwritten_ += lines_.take();
    if (unwritten_.empty()) {
        return true;
    }
    if (!(file_ ? file_->append(unwritten_) : spool_.append(unwritten_))) {
        log_.problemOnce("disk", "Cannot write in " + options_.folder +
                                     ". Free some space there, or choose a folder that the game may write to.");
        return false;
    }
    if (!file_) {
        progress_.bytesWaiting += static_cast<std::int64_t>(unwritten_.size());
    }
    progress_.commandsWritten = lines_.count();
    unwritten_.clear();
    return true;
}

} // namespace effectledger

#include "spool_sender.h"

#include "command_lines.h"

#include <list>

namespace effectledger {

void SpoolSender::run() {
    sendOrphans();
    Delivery delivery{SpoolReader(own_), true};
    if (sendAll(delivery)) {
        progress_.reach(progress_.delivered);
    }
    progress_.reach(progress_.finished);
}

void SpoolSender::sendOrphans() {
    struct Orphan {
        explicit Orphan(const Spool& spool) : lock(spool.lock()), delivery{SpoolReader(spool)} {}
        FileLock lock;
        Delivery delivery;
    };
    // All count against the spool's limit from the start, or a game that keeps crashing would fill the disk.
    std::list<Orphan> orphans;
    for (const auto& [id, segments] : Spool::allIn(own_.folder)) {
        if (id == own_.id) {
            continue;
        }
        if (orphans.emplace_back(Spool{own_.folder, id}).lock.held()) {
            progress_.bytesWaiting += static_cast<std::int64_t>(orphans.back().delivery.reader.bytesOnDisk());
        } else {
            orphans.pop_back();
        }
    }
    for (; !orphans.empty(); orphans.pop_front()) {
        Delivery& delivery = orphans.front().delivery;
        const auto bytes = static_cast<std::int64_t>(delivery.reader.bytesOnDisk());
        if (sendAll(delivery)) {
            progress_.bytesWaiting -= bytes - delivery.bytesPassed;
            log_.note("Sent what an earlier game left in " + delivery.reader.spool().pattern());
        }
    }
}

bool SpoolSender::sendAll(Delivery& delivery) {
    constexpr std::chrono::milliseconds batchInterval(200);
    constexpr std::size_t smallBatchBytes = 100'000;
    while (true) {
        const bool whole = !delivery.isOwn || progress_.written;
        const std::optional<std::string> lines = delivery.reader.peek();
        if (!lines) {
            return giveUp(delivery, "a file cannot be read");
        }
        if (lines->empty() && whole) {
            break;
        }
        // A start goes alone, and the rest only once it is known to have opened the match.
        const std::string_view first = std::string_view(*lines).substr(0, lines->find('\n') + 1);
        const bool starts = CommandLines::isOfType(first, "start");
        if (progress_.closing || (!lines->empty() && !send(delivery, starts ? first : *lines))) {
            return false;
        }
        if (!whole && !starts && lines->size() < smallBatchBytes) {
            progress_.await(progress_.written, batchInterval);
        }
    }
    if (delivery.hasGap || !CommandLines::isOfType(delivery.lastLine, "end")) {
        const std::string end = CommandLines::endAfter(delivery.lastLine);
        if (!end.empty()) {
            const LedgerConnection::Answer answer = connection_.post(end);
            if (answer.outcome != LedgerConnection::Outcome::Taken) {
                return giveUp(delivery, answer.detail);
            }
        }
    }
    delivery.reader.deleteAll();
    return true;
}

bool SpoolSender::send(Delivery& delivery, std::string_view lines) {
    const LedgerConnection::Answer answer = connection_.post(lines);
    const bool starts = CommandLines::isOfType(lines, "start");
    if (answer.outcome == LedgerConnection::Outcome::BadLines && !starts) {
        return sendInHalves(delivery, lines, answer.detail);
    }
    if (answer.outcome != LedgerConnection::Outcome::Taken) {
        return giveUp(delivery, answer.detail);
    }
    // A 202 says that the commands are stored, not that they joined the match. What rejects one mostly rejects all that
    // follow, so a sample is enough to notice.
    const auto now = std::chrono::steady_clock::now();
    if (now >= delivery.nextReceipt) {
        delivery.nextReceipt = now + std::chrono::seconds(10);
        if (const auto rejects = connection_.rejectsOf(answer.detail, CommandLines::matchForUrl(lines))) {
            const std::string why = "`ledger rejects` says why it rejected commands: " + *rejects;
            if (starts) {
                return giveUp(delivery, why);
            }
            log_.problem("The ledger took commands but could not use them. " + why);
        }
    }
    const std::size_t lastBreak = lines.find_last_of('\n', lines.size() - 2);
    delivery.lastLine = lines.substr(lastBreak + 1);
    delivery.droppedInARow = 0;
    pass(delivery, lines);
    return true;
}

// One bad line costs a whole request, so it is narrowed down and dropped alone.
bool SpoolSender::sendInHalves(Delivery& delivery, std::string_view lines, const std::string& fault) {
    std::size_t half = lines.rfind('\n', (lines.size() - 1) / 2) + 1;
    if (half == 0) {
        half = lines.find('\n') + 1;
    }
    if (half < lines.size()) {
        return send(delivery, lines.substr(0, half)) && send(delivery, lines.substr(half));
    }
    // Then it is not the lines that are at fault, and they are better kept.
    constexpr int maxDroppedInARow = 100;
    if (++delivery.droppedInARow > maxDroppedInARow) {
        return giveUp(delivery, fault);
    }
    log_.problem("Dropping a command that the ledger will not take (" + fault + "): " + std::string(lines));
    ++progress_.commandsDropped;
    delivery.hasGap = true;
    if (delivery.isOwn) {
        progress_.wantsDescriptions = true;
    }
    pass(delivery, lines);
    return true;
}

void SpoolSender::pass(Delivery& delivery, std::string_view lines) {
    delivery.reader.pass(lines.size());
    delivery.bytesPassed += static_cast<std::int64_t>(lines.size());
    progress_.bytesWaiting -= static_cast<std::int64_t>(lines.size());
}

bool SpoolSender::giveUp(const Delivery& delivery, const std::string& why) {
    if (!progress_.closing) {
        log_.problem("No longer sending " + delivery.reader.spool().pattern() +
                     ". Check the address, the token and the rules; the next match tries these files again, unless "
                     "you delete them. The cause: " +
                     why);
    }
    return false;
}

} // namespace effectledger

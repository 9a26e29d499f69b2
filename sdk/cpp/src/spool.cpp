#include "spool.h"

#include <algorithm>
#include <charconv>

namespace effectledger {

std::map<std::string, std::set<std::uint64_t>> Spool::allIn(const Path& folder) {
    std::map<std::string, std::set<std::uint64_t>> spools;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), last; !error && entry != last;
         entry.increment(error)) {
        const std::string name = utf8Of(entry->path().filename());
        const std::size_t dot = name.find_first_not_of("0123456789abcdef-");
        if (dot == std::string::npos || name[dot] != '.') {
            continue;
        }
        std::uint64_t number = 0;
        const std::string_view rest = std::from_chars(name.data() + dot + 1, name.data() + name.size(), number).ptr;
        if (number != 0 && rest == ".jsonl") {
            spools[name.substr(0, dot)].insert(number);
        }
    }
    return spools;
}

bool SpoolWriter::append(std::string_view lines) {
    if (!lock_ || !lock_->held()) {
        // Before any segment, or another process would take the match for a dead game's.
        if (!lock_.emplace(spool_.lock()).held()) {
            return false;
        }
    }
    if (file_->size() >= segmentBytes_) {
        file_.emplace(spool_.segment(++number_));
    }
    return file_->append(lines);
}

std::optional<std::string> SpoolReader::peek() {
    constexpr std::uint64_t maxBatchBytes = 1U << 20U;
    // Listed before reading: a segment is whole once a later one exists.
    const std::set<std::uint64_t> numbers = segments();
    for (auto number = numbers.lower_bound(number_); number != numbers.end(); ++number) {
        if (*number != number_) {
            finished_.push_back(number_);
            number_ = *number;
            offset_ = 0;
        }
        std::ifstream file(spool_.segment(number_), std::ios::binary | std::ios::ate);
        const std::streamoff size = file.tellg();
        if (size < 0) {
            return std::nullopt;
        }
        const std::uint64_t unread = std::max(static_cast<std::uint64_t>(size), offset_) - offset_;
        std::string lines(static_cast<std::size_t>(std::min(unread, maxBatchBytes)), '\0');
        file.seekg(static_cast<std::streamoff>(offset_)).read(lines.data(), static_cast<std::streamsize>(lines.size()));
        const std::size_t lastBreak = lines.rfind('\n');
        if (lastBreak != std::string::npos) {
            lines.resize(lastBreak + 1);
            return lines;
        }
    }
    return std::string();
}

void SpoolReader::pass(std::size_t bytes) {
    offset_ += bytes;
    std::error_code error;
    for (const std::uint64_t number : finished_) {
        std::filesystem::remove(spool_.segment(number), error);
    }
    finished_.clear();
}

void SpoolReader::deleteAll() {
    std::error_code error;
    for (const std::uint64_t number : segments()) {
        std::filesystem::remove(spool_.segment(number), error);
    }
}

std::uint64_t SpoolReader::bytesOnDisk() const {
    std::uint64_t bytes = 0;
    for (const std::uint64_t number : segments()) {
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(spool_.segment(number), error);
        bytes += error ? 0 : size;
    }
    return bytes;
}

} // namespace effectledger

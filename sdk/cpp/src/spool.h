// A match's spool is the files ID.1.jsonl, ID.2.jsonl and so on, which hold its commands as they will be sent.
// Whoever holds ID.lock writes, sends and deletes them.
#pragma once

#include "files.h"

#include <map>
#include <optional>
#include <set>
#include <vector>

namespace effectledger {

struct Spool {
    Path folder;
    std::string id;

    Path lock() const { return folder / (id + ".lock"); }
    Path segment(std::uint64_t number) const { return folder / (id + '.' + std::to_string(number) + ".jsonl"); }
    /// The files, for a message.
    std::string pattern() const { return utf8Of(folder / (id + ".*.jsonl")); }

    /// The numbers of every spool's segments, by id.
    static std::map<std::string, std::set<std::uint64_t>> allIn(const Path& folder);
};

class SpoolWriter {
public:
    SpoolWriter(Spool spool, std::uint64_t segmentBytes)
        : spool_(std::move(spool)), segmentBytes_(segmentBytes), file_(std::in_place, spool_.segment(1)) {}

    bool append(std::string_view lines);

private:
    Spool spool_;
    std::uint64_t segmentBytes_;
    std::uint64_t number_ = 1;
    std::optional<LineFile> file_;
    std::optional<FileLock> lock_;
};

/// Reads whole lines, from a spool that may be growing. What a crash left of a last line is passed over.
class SpoolReader {
public:
    explicit SpoolReader(Spool spool) : spool_(std::move(spool)) {}

    /// The next lines, or none for now. Absent if a file cannot be read.
    std::optional<std::string> peek();
    /// Moves past lines that need not be sent again, and deletes the segments before theirs. So the last line is
    /// always on disk, for whoever must end the match.
    void pass(std::size_t bytes);
    void deleteAll();

    std::uint64_t bytesOnDisk() const;
    const Spool& spool() const { return spool_; }

private:
    std::set<std::uint64_t> segments() const { return std::move(Spool::allIn(spool_.folder)[spool_.id]); }

    Spool spool_;
    std::uint64_t number_ = 0;
    std::uint64_t offset_ = 0;
    std::vector<std::uint64_t> finished_;
};

} // namespace effectledger

#pragma once

#include "json.h"

#include <cstdint>
#include <string>
#include <utility>

namespace effectledger {

/// Numbers a match's commands, and writes them as JSON Lines.
class CommandLines {
public:
    CommandLines(std::string_view match, std::string_view nonce);

    void setTime(double seconds);
    void add(std::string_view type, const JsonObject& fields);
    /// For a spawn or sync that names a person. Its salt lets the ledger erase them later.
    void addSalted(std::string_view type, JsonObject fields);
    /// Spends a number, so that the ledger knows that something is missing.
    void leaveGap();
    void addEnd(const JsonObject& fields);

    std::string take() { return std::exchange(text_, {}); }
    std::uint64_t count() const { return count_; }
    /// How many commands were too large since the last call. Each has left a gap.
    std::uint64_t takeOversized() { return std::exchange(oversized_, 0); }

    // What the sender must read back from a line of the spool.
    static bool isOfType(std::string_view line, std::string_view type);
    static std::string matchForUrl(std::string_view line);
    /// An `end` for the match whose last command is `line`, which gives up any gap.
    static std::string endAfter(std::string_view line);

private:
    void addLine(std::string_view numberKey, std::string_view type, const JsonObject& fields);

    std::string identity_;
    std::string time_ = "0";
    std::string text_;
    std::uint64_t lastSeq_ = 0;
    std::uint64_t count_ = 0;
    std::uint64_t oversized_ = 0;
    bool hasGap_ = false;
};

/// Makes any bytes fit for a URL or a file's name.
std::string percentEncoded(std::string_view text);

} // namespace effectledger

#pragma once

#include "attribution.h"
#include "command_lines.h"

namespace effectledger {

/// Time comes only from commands, so a match that is quiet for this long sends `advance`.
constexpr double heartbeatSeconds = 1;

/// Turns a match's frames into its commands.
class MatchCommands {
public:
    MatchCommands(CommandLines& lines, Log& log, double longFrameSeconds)
        : lines_(lines), log_(log), attribution_(log), longFrameSeconds_(longFrameSeconds) {}

    void addStart(const Options& options, std::int64_t startedAtMillis);
    void addFrame(Frame& frame);
    void addEnd(std::string_view outcome);

private:
    void addCause(const Cause& cause);
    void lookForHealth(const Cause& cause);
    void addAboutInstance(const Cause& cause);
    void addWithChanges(std::string_view type, JsonObject& fields, const Cause& cause);
    void grantFramesAbilities(std::string_view actor, bool frameIsOver);

    CommandLines& lines_;
    Log& log_;
    Attribution attribution_;
    double longFrameSeconds_;
    double lastSpokeSeconds_ = 0;
    /// The attributes whose loss is damage, as `foldedName` gives them.
    NameSet health_;
    bool sawValues_ = false;
    bool sawHealth_ = false;
    /// The actors that are alive for the ledger, each with the abilities that it has there.
    std::map<std::string, NameSet, std::less<>> living_;
    /// This frame's lists of abilities for each actor, in order.
    std::map<std::string_view, std::vector<Names>> abilityLists_;
};

} // namespace effectledger

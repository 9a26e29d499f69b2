#pragma once

#include "seen_actor.h"

namespace effectledger {

/// The value changes of one frame, and the cause that has claimed each.
///
/// A cause is reported after its changes, and after all that is nested in it. So each cause claims from what the
/// earlier ones have left, looking back no further than a `floor`.
class ValueChanges {
public:
    explicit ValueChanges(const std::vector<Call>& calls) : calls_(calls), entries_(calls.size()) {}

    void add(Step step, SeenAttribute& attribute);
    bool isUnclaimed(Step step) const { return entries_[step].attribute != nullptr && entries_[step].owner == noStep; }
    Step ownerOf(Step step) const { return entries_[step].owner; }

    /// Where the execution that is reported at `step` made its first change, or `step` if it made none.
    Step startOfExecution(Step step, Step floor, const SeenActor& target, List<Modifier> writes) const;
    /// Likewise for an instance whose modifiers came, went or were scaled.
    Step startOfModifiers(Step step, Step floor, const SeenActor& target, const SeenInstance& instance) const;

    /// Gives the cause at `step` what is left from `start` on. Returns where it must stand among the other causes.
    Step claim(Step start, Step step);
    /// A revision may be reported long after it happened, so it takes only the first move of each Current that it holds
    /// up, even from an execution that it was nested in. Returns where it must stand.
    Step claimRevision(Step step, const SeenActor& target, const SeenInstance& instance);
    /// Once all have claimed: an instance with several modifiers may have moved one Current several times.
    Step claimEarlierModifiers(Step start, Step step, const SeenInstance& instance);

    /// Fills in the changes of causes that are in their final order.
    void retell(std::vector<Cause>& causes, const std::vector<SeenActor*>& actors);

private:
    struct Entry {
        SeenAttribute* attribute = nullptr;
        std::optional<Reading> before;
        /// The attribute's change before this one.
        Step previous = noStep;
        Step owner = noStep;
    };

    Reading after(Step step) const { return {calls_[step].value.base, calls_[step].value.current}; }
    bool leavesBase(Step step) const;
    bool isOfAnExecution(Step step) const;
    Step startOfWrite(const SeenAttribute& attribute, const Modifier& write, Step floor) const;
    Step startOfLastRun(Step step, Step floor, bool onlyCurrents) const;
    void retellChange(Step step, Cause& cause);

    const std::vector<Call>& calls_;
    std::vector<Entry> entries_;
};

} // namespace effectledger

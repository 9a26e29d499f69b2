#include "value_changes.h"

#include <algorithm>
#include <cmath>

namespace effectledger {

void ValueChanges::add(Step step, SeenAttribute& attribute) {
    if (attribute.changesToRetell++ == 0) {
        attribute.retold = attribute.reading;
    }
    entries_[step] = {&attribute, attribute.reading, attribute.lastChange, noStep};
    attribute.reading = after(step);
    attribute.lastReported = after(step);
    attribute.lastChange = step;
}

bool ValueChanges::leavesBase(Step step) const {
    const std::optional<Reading>& before = entries_[step].before;
    return !before || before->base == after(step).base;
}

bool ValueChanges::isOfAnExecution(Step step) const {
    const Call& owner = calls_[ownerOf(step)];
    return owner.kind == CallKind::Ticked || (owner.kind == CallKind::Applied && owner.handle == 0);
}

Step ValueChanges::startOfExecution(Step step, Step floor, const SeenActor& target, List<Modifier> writes) const {
    Step start = step;
    // A game may not report an attribute such as Damage, which rests at 0 while code moves it into Health.
    bool mayBeUnreported = !writes.known();
    for (const Modifier& write : writes) {
        const auto entry = target.attributes.find(write.attribute);
        if (entry == target.attributes.end()) {
            mayBeUnreported = true;
            continue;
        }
        mayBeUnreported = mayBeUnreported || entry->second.reading.value_or(Reading{}).base == 0;
        start = std::min(start, startOfWrite(entry->second, write, floor));
    }
    return start == step && mayBeUnreported ? startOfLastRun(step, floor, false) : start;
}

// Game code may have changed the attribute before the write, and may have clamped it after. So the write is the last
// change of the right size, or failing that the first of any size.
Step ValueChanges::startOfWrite(const SeenAttribute& attribute, const Modifier& write, Step floor) const {
    Step earliest = noStep;
    for (Step step = attribute.lastChange; step != noStep && step >= floor; step = entries_[step].previous) {
        if (!isUnclaimed(step)) {
            continue;
        }
        const float expected = entries_[step].before.value_or(Reading{}).base + write.magnitude;
        if (std::abs(after(step).base - expected) <= 1e-3F + 1e-6F * std::abs(expected)) {
            return step;
        }
        earliest = step;
    }
    return earliest;
}

Step ValueChanges::startOfModifiers(Step step, Step floor, const SeenActor& target,
                                    const SeenInstance& instance) const {
    if (!instance.modified) {
        return startOfLastRun(step, floor, true);
    }
    Step start = step;
    for (const std::string& name : *instance.modified) {
        const auto entry = target.attributes.find(name);
        Step change = entry == target.attributes.end() ? noStep : entry->second.lastChange;
        while (change != noStep && change >= floor && !(isUnclaimed(change) && leavesBase(change))) {
            change = entries_[change].previous;
        }
        if (change >= floor) {
            start = std::min(start, change);
        }
    }
    return start;
}

Step ValueChanges::startOfLastRun(Step step, Step floor, bool onlyCurrents) const {
    Step start = step;
    for (Step earlier = step; earlier-- > floor && calls_[earlier].actor == calls_[step].actor;) {
        if (isUnclaimed(earlier) && (!onlyCurrents || leavesBase(earlier))) {
            start = earlier;
        } else if (calls_[earlier].kind != CallKind::TagsChanged && calls_[earlier].kind != CallKind::Revised) {
            break;
        }
    }
    return start;
}

Step ValueChanges::claim(Step start, Step step) {
    Step first = noStep;
    bool followsAnother = false;
    for (Step change = start; change < step; ++change) {
        // Another actor's Base is lifesteal or the like. Its Current is an aura's doing, and so no part of this cause.
        if (!isUnclaimed(change) || (calls_[change].actor != calls_[step].actor && leavesBase(change))) {
            continue;
        }
        entries_[change].owner = step;
        first = std::min(first, change);
        const Step previous = entries_[change].previous;
        followsAnother = followsAnother || (previous >= start && previous < first);
    }
    // A cause stands before what is nested in it, unless it began from the values that those left.
    return followsAnother ? first : start;
}

Step ValueChanges::claimRevision(Step step, const SeenActor& target, const SeenInstance& instance) {
    const Step floor = instance.lastCall == noStep ? 0 : instance.lastCall + 1;
    Step start = step;
    for (const auto& [name, attribute] : target.attributes) {
        if (instance.inhibited || !instance.mayModify(name)) {
            continue;
        }
        Step first = noStep;
        for (Step move = attribute.lastChange; move != noStep && move >= floor; move = entries_[move].previous) {
            if ((isUnclaimed(move) || isOfAnExecution(move)) && leavesBase(move) &&
                !(entries_[move].before == after(move))) {
                first = move;
            }
        }
        if (first != noStep) {
            entries_[first].owner = step;
            start = std::min(start, first);
        }
    }
    return start;
}

Step ValueChanges::claimEarlierModifiers(Step start, Step step, const SeenInstance& instance) {
    while (start > 0 && isUnclaimed(start - 1) && leavesBase(start - 1) &&
           calls_[start - 1].actor == calls_[step].actor && instance.mayModify(calls_[start - 1].value.attribute)) {
        entries_[--start].owner = step;
    }
    return start;
}

void ValueChanges::retell(std::vector<Cause>& causes, const std::vector<SeenActor*>& actors) {
    std::vector<std::vector<Step>> claimedBy(entries_.size());
    for (Step step = 0; step < entries_.size(); ++step) {
        if (entries_[step].attribute != nullptr) {
            claimedBy[isUnclaimed(step) ? step : entries_[step].owner].push_back(step);
        }
    }
    for (Cause& cause : causes) {
        if (cause.call->kind == CallKind::Describe) {
            for (const Change& change : cause.changes) {
                actors[cause.step]->attributes.find(change.attribute)->second.retold = change.after;
            }
        }
        for (const Step step : claimedBy[cause.step]) {
            retellChange(step, cause);
        }
    }
}

// Where a cause and one nested in it took turns at an attribute, each keeps the size of its own changes. Otherwise, and
// at the attribute's last change, the values are the game's to the bit.
void ValueChanges::retellChange(Step step, Cause& cause) {
    const Entry& entry = entries_[step];
    SeenAttribute& attribute = *entry.attribute;
    const std::optional<Reading> before = attribute.retold;
    Reading now = after(step);
    if (--attribute.changesToRetell == 0) {
        now = attribute.lastReported;
    } else if (before && entry.before && !(*before == *entry.before)) {
        now = {before->base + (now.base - entry.before->base), before->current + (now.current - entry.before->current)};
    }
    attribute.retold = now;

    const Call& call = calls_[step];
    for (Change& change : cause.changes) {
        if (change.actor == call.actor && change.attribute == call.value.attribute) {
            change.after = now;
            return;
        }
    }
    cause.changes.push_back({call.actor, call.value.attribute, before, now});
}

} // namespace effectledger

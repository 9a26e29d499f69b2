#include "attribution.h"

#include <algorithm>

namespace effectledger {

namespace {

/// Joins the changes that game code made to one actor in a row, and drops those that came to nothing.
std::vector<Cause> netOf(std::vector<Cause> causes) {
    std::vector<Cause> joined;
    for (Cause& cause : causes) {
        const bool continues = !joined.empty() && cause.call->kind == CallKind::ValueChanged &&
                               joined.back().call->kind == CallKind::ValueChanged &&
                               joined.back().call->actor == cause.call->actor;
        if (!continues) {
            joined.push_back(std::move(cause));
            continue;
        }
        std::vector<Change>& changes = joined.back().changes;
        const Change& next = cause.changes.front();
        const auto earlier = std::find_if(changes.begin(), changes.end(),
                                          [&](const Change& change) { return change.attribute == next.attribute; });
        if (earlier == changes.end()) {
            changes.push_back(next);
        } else {
            earlier->after = next.after;
        }
    }
    for (Cause& cause : joined) {
        const auto isNone = [](const Change& change) { return change.before == change.after; };
        cause.changes.erase(std::remove_if(cause.changes.begin(), cause.changes.end(), isNone), cause.changes.end());
    }
    return joined;
}

} // namespace

std::vector<Cause> Attribution::causesOf(Frame& frame) {
    for (const std::string& id : despawned_) {
        actors_.erase(id);
    }
    despawned_.clear();
    impliedCalls_.clear();

    if (frame.end.describesAll) {
        despawnUndescribed(frame);
    }
    std::vector<Cause> causes = netOf(FrameCauses(frame, actors_, log_).find());
    closeFrame(frame, causes);
    return causes;
}

// An actor that the game leaves out must have despawned in what was dropped.
void Attribution::despawnUndescribed(Frame& frame) const {
    std::set<std::string_view> described;
    for (const Call& call : frame.calls) {
        if (call.kind == CallKind::Describe) {
            described.insert(call.actor);
        }
    }
    if (described.empty()) {
        return;
    }
    for (const auto& [id, actor] : actors_) {
        if (described.count(id) == 0) {
            Call& call = frame.calls.emplace_back();
            call.kind = CallKind::Despawned;
            call.actor = id;
        }
    }
}

void Attribution::closeFrame(const Frame& frame, std::vector<Cause>& causes) {
    std::set<std::string_view> closed;
    for (const Call& call : frame.calls) {
        const auto entry = closed.insert(call.actor).second ? actors_.find(call.actor) : actors_.end();
        if (entry == actors_.end()) {
            continue;
        }
        if (entry->second.despawned) {
            despawned_.push_back(entry->first);
            continue;
        }
        Cause cause;
        entry->second.closeFrame(cause);
        if (!cause.addedTags.empty()) {
            Call& implied = impliedCalls_.emplace_back();
            implied.kind = CallKind::TagsChanged;
            implied.actor = call.actor;
            cause.call = &implied;
            causes.push_back(std::move(cause));
        }
    }
}

} // namespace effectledger

#pragma once

#include "cause.h"

#include <map>
#include <set>
#include <string>

namespace effectledger {

using NameSet = std::set<std::string, std::less<>>;

struct SeenAttribute {
    std::optional<Reading> reading;

    // These hold for one frame.
    Step lastChange = noStep;
    Reading lastReported;
    /// Its value, and how many of its changes are left, as the frame is retold in the order of the causes.
    std::optional<Reading> retold;
    std::size_t changesToRetell = 0;
};

struct SeenInstance {
    /// The attributes whose Current it holds up. Absent if the game did not say.
    std::optional<NameSet> modified;
    NameSet grantedTags;
    float level = 1;
    std::map<std::string, float, std::less<>> setByCaller;
    int stackCount = 1;
    bool inhibited = false;
    std::optional<double> endsAtSeconds;

    // These hold for one frame.
    Step lastCall = noStep;
    Step removalStart = noStep;

    void takeFrom(const Effect& effect, double nowSeconds);
    /// Takes only the level and the SetByCaller values, and says whether any was new.
    bool takeSpecFrom(const Effect& effect);
    bool mayModify(std::string_view attribute) const { return !modified || modified->count(attribute) != 0; }
};

/// What the game has said of an actor so far: enough to tell which cause a change can be due to.
struct SeenActor {
    std::map<std::string, SeenAttribute, std::less<>> attributes;
    std::map<Handle, SeenInstance> instances;
    NameSet tags;
    NameSet looseTags;

    // These hold for one frame.
    bool despawned = false;
    /// Whether `instances` has those that the frame has yet to apply.
    bool foreseen = false;
    std::string_view reason;
    /// Where each tag last came or went.
    std::map<std::string, Step, std::less<>> tagChanges;

    void takeFrom(const Actor& description, double nowSeconds, Cause& cause);
    void takeTags(Names names, Cause& cause);
    /// Drops what holds for one frame. A tag that has outlived the effects that granted it is loose, and joins `cause`.
    void closeFrame(Cause& cause);

private:
    void findLooseTags(bool countInhibited, Cause& cause);
};

} // namespace effectledger

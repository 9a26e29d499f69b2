#pragma once

#include "effectledger/client.h"

#include <list>
#include <map>
#include <vector>

namespace skirmish {

/// An effect's definition. It adds `magnitude` to one attribute, if it has one.
struct Definition {
    std::string_view name;
    std::string_view attribute = {};
    float magnitude = 0;
    /// 0 for an instant effect, and -1 for one with no end.
    float duration = 0;
    float period = 0;
    int stackLimit = 1;
    /// Only for the living: the dead refuse it, and death removes it.
    bool hostile = false;
    bool expiresByStack = false;
    std::string_view grantedTag = {};
    std::string_view inhibitedBy = {};
    const Definition* onApply = nullptr;
};

/// A very small Ability System Component. It tells the client what happens in the order of Unreal's callbacks: values
/// first, then what is nested, and the cause last.
class AbilitySystem {
public:
    AbilitySystem(effectledger::Client& ledger, const double& now, std::string id, const Definition& bounty);

    void describe() const;
    void apply(const Definition& definition, AbilitySystem& source, std::string_view ability = {});
    /// Pays for an ability, if it can.
    bool commit(std::string_view ability, const Definition& cooldown, const Definition& cost);
    void runTimers();
    bool isDead() const { return respawnAt_.has_value(); }

private:
    struct Instance {
        const Definition* definition;
        AbilitySystem* source;
        effectledger::Handle handle;
        double nextTickAt;
        double endsAt = 0;
        int stacks = 0;
        bool inhibited = false;
        float level = 1;

        effectledger::Modifier modifier() const { return {definition->attribute, definition->magnitude * level}; }
    };
    using Instances = std::list<Instance>;

    Instance& addStack(const Definition& definition, AbilitySystem& source);
    void execute(const effectledger::Modifier& write, AbilitySystem& source);
    void die(AbilitySystem& killer);
    void levelUp();
    void expire(Instances::iterator instance);
    void remove(Instances::iterator instance, bool premature);
    void setBase(std::string_view attribute, float base);
    void reportModifiers(const Definition& definition);
    void reportTags();

    effectledger::Value valueOf(std::string_view attribute) const;
    std::vector<std::string_view> tags() const;
    bool hasTag(std::string_view tag) const;
    effectledger::Effect effectOf(const Instance& instance, const effectledger::Modifier& modifier) const;

    effectledger::Client& ledger_;
    const double& now_;
    std::string id_;
    const Definition& bounty_;
    std::map<std::string_view, float> bases_ = {
        {"Health", 100.0F}, {"Mana", 100.0F}, {"Speed", 600.0F}, {"Damage", 0.0F}};
    Instances instances_;
    effectledger::Handle lastHandle_ = 0;
    std::optional<double> respawnAt_;
};

} // namespace skirmish

#include "ability_system.h"

#include <algorithm>

namespace skirmish {

using effectledger::Effect;
using effectledger::Modifier;

AbilitySystem::AbilitySystem(effectledger::Client& ledger, const double& now, std::string id, const Definition& bounty)
    : ledger_(ledger), now_(now), id_(std::move(id)), bounty_(bounty) {}

void AbilitySystem::describe() const {
    std::vector<effectledger::Value> values;
    values.reserve(bases_.size());
    for (const auto& [attribute, base] : bases_) {
        values.push_back(valueOf(attribute));
    }
    std::list<Modifier> modifiers;
    std::vector<Effect> effects;
    for (const Instance& instance : instances_) {
        modifiers.push_back(instance.modifier());
        effects.push_back(effectOf(instance, modifiers.back()));
    }
    const std::string player = "player-" + id_;
    const std::string_view abilities[] = {"Fireball"};
    ledger_.describe({id_, player, {}, {}, values, tags(), abilities, effects});
}

void AbilitySystem::apply(const Definition& definition, AbilitySystem& source, std::string_view ability) {
    ledger_.applying(id_, definition.name);
    if (definition.hostile && isDead()) {
        return;
    }
    const Modifier modifier{definition.attribute, definition.magnitude};
    Effect effect;
    if (definition.duration == 0) {
        execute(modifier, source);
        effect.name = definition.name;
        effect.source = source.id_;
        effect.writes = {&modifier, 1};
    } else {
        effect = effectOf(addStack(definition, source), modifier);
    }
    if (definition.onApply != nullptr) {
        apply(*definition.onApply, source);
    }
    effect.ability = ability;
    ledger_.applied(id_, effect);
}

bool AbilitySystem::commit(std::string_view ability, const Definition& cooldown, const Definition& cost) {
    if (hasTag(cooldown.grantedTag) || valueOf(cost.attribute).current + cost.magnitude < 0) {
        return false;
    }
    apply(cooldown, *this, ability);
    apply(cost, *this, ability);
    ledger_.committed(id_, ability);
    return true;
}

void AbilitySystem::runTimers() {
    if (respawnAt_ && *respawnAt_ <= now_) {
        respawnAt_.reset();
        reportTags();
        setBase("Health", 100);
        ledger_.changedByGame(id_, "respawn");
    }
    // A tick may kill, and so remove any instance. Each turn therefore looks afresh.
    while (true) {
        const auto ticks = [&](const Instance& each) {
            return each.definition->period > 0 && each.nextTickAt <= now_ &&
                   (each.definition->duration < 0 || each.nextTickAt <= each.endsAt + 1e-6);
        };
        const auto ends = [&](const Instance& each) {
            return each.definition->duration > 0 && each.endsAt + 1e-6 <= now_;
        };
        if (const auto due = std::find_if(instances_.begin(), instances_.end(), ticks); due != instances_.end()) {
            due->nextTickAt += static_cast<double>(due->definition->period);
            if (!due->inhibited) {
                const Modifier write{due->definition->attribute,
                                     due->modifier().magnitude * static_cast<float>(due->stacks)};
                Effect tick;
                tick.handle = due->handle;
                tick.writes = {&write, 1};
                execute(write, *due->source);
                ledger_.ticked(id_, tick);
            }
        } else if (const auto over = std::find_if(instances_.begin(), instances_.end(), ends);
                   over != instances_.end()) {
            expire(over);
        } else {
            return;
        }
    }
}

AbilitySystem::Instance& AbilitySystem::addStack(const Definition& definition, AbilitySystem& source) {
    auto instance = std::find_if(instances_.begin(), instances_.end(),
                                 [&](const Instance& each) { return each.definition == &definition; });
    const bool isNew = instance == instances_.end();
    if (isNew) {
        instance = instances_.insert(
            instance, {&definition, &source, ++lastHandle_, now_ + static_cast<double>(definition.period)});
    }
    instance->source = &source;
    instance->stacks = std::min(instance->stacks + 1, definition.stackLimit);
    instance->endsAt = now_ + static_cast<double>(definition.duration);
    reportModifiers(definition);
    reportTags();
    if (!isNew) {
        ledger_.stacksChanged(id_, instance->handle, instance->stacks);
        ledger_.timeChanged(id_, instance->handle, definition.duration);
    }
    return *instance;
}

// After the write comes what a game has in PostGameplayEffectExecute.
void AbilitySystem::execute(const Modifier& write, AbilitySystem& source) {
    setBase(write.attribute, bases_[write.attribute] + write.magnitude);
    if (write.attribute == "Mana") {
        setBase("Mana", std::min(bases_["Mana"], 100.0F));
    } else if (write.attribute == "Damage") {
        setBase("Damage", 0);
        setBase("Health", std::max(bases_["Health"] - write.magnitude, 0.0F));
        if (bases_["Health"] == 0) {
            die(source);
        }
    }
}

void AbilitySystem::die(AbilitySystem& killer) {
    respawnAt_ = now_ + 2;
    reportTags();
    for (auto next = instances_.begin(); next != instances_.end();) {
        if (const auto instance = next++; instance->definition->hostile) {
            remove(instance, true);
        }
    }
    killer.apply(bounty_, killer);
    killer.levelUp();
}

// Effects with no end grow with each kill.
void AbilitySystem::levelUp() {
    for (Instance& instance : instances_) {
        if (instance.definition->duration < 0) {
            ++instance.level;
            reportModifiers(*instance.definition);
            ledger_.revised(id_, effectOf(instance, instance.modifier()));
        }
    }
}

void AbilitySystem::expire(Instances::iterator instance) {
    const Definition& definition = *instance->definition;
    if (!definition.expiresByStack || instance->stacks == 1) {
        return remove(instance, false);
    }
    --instance->stacks;
    instance->endsAt = now_ + static_cast<double>(definition.duration);
    reportModifiers(definition);
    ledger_.stacksChanged(id_, instance->handle, instance->stacks);
    ledger_.timeChanged(id_, instance->handle, definition.duration);
}

void AbilitySystem::remove(Instances::iterator instance, bool premature) {
    const Instance gone = *instance;
    instances_.erase(instance);
    reportModifiers(*gone.definition);
    reportTags();
    ledger_.removed(id_, gone.handle, premature);
}

void AbilitySystem::setBase(std::string_view attribute, float base) {
    bases_[attribute] = base;
    ledger_.valueChanged(id_, valueOf(attribute));
}

void AbilitySystem::reportModifiers(const Definition& definition) {
    if (!definition.attribute.empty() && definition.period == 0) {
        ledger_.valueChanged(id_, valueOf(definition.attribute));
    }
}

void AbilitySystem::reportTags() {
    ledger_.tagsChanged(id_, tags());
    for (Instance& instance : instances_) {
        if (instance.inhibited != hasTag(instance.definition->inhibitedBy)) {
            instance.inhibited = !instance.inhibited;
            ledger_.inhibitionChanged(id_, instance.handle, instance.inhibited);
        }
    }
}

effectledger::Value AbilitySystem::valueOf(std::string_view attribute) const {
    effectledger::Value value{attribute, bases_.at(attribute), bases_.at(attribute)};
    for (const Instance& instance : instances_) {
        if (instance.definition->attribute == attribute && instance.definition->period == 0) {
            value.current += instance.modifier().magnitude * static_cast<float>(instance.stacks);
        }
    }
    return value;
}

std::vector<std::string_view> AbilitySystem::tags() const {
    std::vector<std::string_view> owned;
    if (isDead()) {
        owned.emplace_back("State.Dead");
    }
    for (const Instance& instance : instances_) {
        if (!instance.definition->grantedTag.empty()) {
            owned.push_back(instance.definition->grantedTag);
        }
    }
    return owned;
}

bool AbilitySystem::hasTag(std::string_view tag) const {
    const std::vector<std::string_view> owned = tags();
    return std::find(owned.begin(), owned.end(), tag) != owned.end();
}

Effect AbilitySystem::effectOf(const Instance& instance, const Modifier& modifier) const {
    const Definition& definition = *instance.definition;
    Effect effect;
    effect.name = definition.name;
    effect.source = instance.source->id_;
    effect.modifiers = {&modifier, definition.attribute.empty() ? 0U : 1U};
    effect.level = instance.level;
    effect.handle = instance.handle;
    effect.duration = definition.duration;
    effect.remaining = static_cast<float>(instance.endsAt - now_);
    effect.period = definition.period;
    effect.stackCount = instance.stacks;
    effect.inhibited = instance.inhibited;
    effect.grantedTags = {&definition.grantedTag, definition.grantedTag.empty() ? 0U : 1U};
    return effect;
}

} // namespace skirmish

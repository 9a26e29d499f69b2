package effectledger.randomfights.season;

import java.util.Map;

/** A player's ranger or mage, for one duel. */
final class Duellist {
    final String actor;
    final Habits habits;
    final boolean mage;

    float health;
    float shield;
    float mana;
    boolean focused;
    boolean coolingDown;
    boolean burning;

    Duellist(String actor, Habits habits, boolean mage) {
        this.actor = actor;
        this.habits = habits;
        this.mage = mage;
        health = mage ? 350 : 400;
        shield = mage ? 50 : 0;
        mana = mage ? 100 : 0;
    }

    float armor() {
        return mage ? 10 : 20;
    }

    float attackPower() {
        return mage ? 0 : focused ? 45 : 30;
    }

    Map<String, Float> attributes() {
        return Map.of(
                "Health", health,
                "MaxHealth", health,
                "Shield", shield,
                "Mana", mana,
                "Armor", armor(),
                "AttackPower", attackPower(),
                "SpellPower", mage ? 20f : 0f);
    }

    void take(float damage) {
        float shielded = Math.min(shield, damage);
        shield -= shielded;
        health = Math.max(0, health - (damage - shielded));
    }
}

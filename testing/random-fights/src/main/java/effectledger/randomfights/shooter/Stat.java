package effectledger.randomfights.shooter;

/** A fighter's numbers, spelled as they are reported. */
enum Stat {
    Health(220),
    MaxHealth(220),
    Shield(40),
    Armor(25),
    Power(37),
    Speed(600),
    Energy(100),
    Ammo(12);

    final float atSpawn;

    Stat(float atSpawn) {
        this.atSpawn = atSpawn;
    }
}

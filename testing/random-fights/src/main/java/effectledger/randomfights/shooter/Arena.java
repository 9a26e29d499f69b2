package effectledger.randomfights.shooter;

import effectledger.schemas.Command;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** The game's loop: everyone against everyone, a frame at a time. */
final class Arena {
    private static final int FRAMES_PER_STALL = 50;

    private final ShooterMatch match;
    private final Random random;
    private final FrameClock clock;
    private final Uplink uplink;
    private final Buffs buffs;
    private final Combat combat;
    private final Tactics tactics;
    private final List<Fighter> fighters;

    Arena(ShooterMatch match, Consumer<Command> ledger) {
        this.match = match;
        // Neighbouring seeds begin alike unless they are spread first.
        random = new Random(match.seed() * 0x9E3779B97F4A7C15L);
        clock = new FrameClock(random);
        uplink = new Uplink(match.match(), clock, ledger);
        buffs = new Buffs(clock, uplink);
        combat = new Combat(random, clock, uplink, buffs);
        tactics = new Tactics(random, uplink, buffs, combat);
        fighters = match.players().stream().map(Fighter::new).toList();
    }

    void play() {
        uplink.started();
        for (Fighter fighter : fighters) {
            uplink.spawned(fighter);
            buffs.add(Buff.RECHARGE, fighter, fighter);
        }
        while (clock.now() < match.seconds()) {
            playFrame();
        }
        uplink.finished();
    }

    private void playFrame() {
        boolean hitch = clock.nextFrame();
        boolean wasDown = uplink.down;
        uplink.down = match.outages().stream().anyMatch(outage -> outage.covers(clock.now()));
        if (hitch) {
            uplink.hitched();
        }
        if (wasDown && !uplink.down) {
            fighters.forEach(uplink::synced);
        }
        List<Fighter> connected = fighters.stream().filter(this::isConnected).toList();
        connected.forEach(combat::runTimers);
        combat.landRockets();
        connected.forEach(this::takeTurn);
    }

    private boolean isConnected(Fighter fighter) {
        if (clock.now() < fighter.stalledUntil) {
            return false;
        }
        if (random.nextInt(FRAMES_PER_STALL) == 0) {
            fighter.stalledUntil = clock.now() + fighter.player.lagSeconds() * random.nextDouble();
        }
        return true;
    }

    private void takeTurn(Fighter fighter) {
        if (clock.now() >= fighter.respawnsAt) {
            respawn(fighter);
        }
        if (clock.now() < fighter.actsAt || !fighter.canAct()) {
            return;
        }
        fighter.actsAt = clock.now() + 0.5 + 1.5 * random.nextDouble();
        Fighter enemy = fighters.get(random.nextInt(fighters.size()));
        if (!enemy.equals(fighter) && !enemy.isDead()) {
            tactics.act(fighter, enemy);
        }
    }

    private void respawn(Fighter fighter) {
        fighter.restore();
        fighter.respawnsAt = Double.POSITIVE_INFINITY;
        uplink.respawned(fighter);
        uplink.diedOrRose(fighter);
        buffs.pauseOrResume(fighter);
    }
}

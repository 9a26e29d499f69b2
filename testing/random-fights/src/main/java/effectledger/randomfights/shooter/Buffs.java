package effectledger.randomfights.shooter;

import effectledger.schemas.CommandType;

/** Puts buffs on fighters, stacks them and takes them off. */
final class Buffs {
    private final FrameClock clock;
    private final Uplink uplink;
    private long handles;

    Buffs(FrameClock clock, Uplink uplink) {
        this.clock = clock;
        this.uplink = uplink;
    }

    void add(Buff buff, Fighter source, Fighter target) {
        // Each attacker has a burn of their own, and all share the one shred.
        ActiveBuff active = target.all(buff).stream()
                .filter(held -> buff.equals(Buff.SHRED) || (buff.equals(Buff.BURN) && held.source.equals(source)))
                .findFirst()
                .orElse(null);
        if (active == null) {
            active = new ActiveBuff(buff, target, source, Long.toString(++handles), clock.now());
            target.buffs.add(active);
        } else {
            active.source = source;
            active.stacks = Math.min(active.stacks + 1, buff.mostStacks());
            active.endsAt = clock.now() + buff.seconds();
        }
        uplink.applied(active);
        pauseOrResume(target);
    }

    void runOut(ActiveBuff active) {
        if (active.buff.equals(Buff.SHRED) && active.stacks > 1) {
            active.stacks--;
            active.endsAt = clock.now() + active.buff.seconds();
            uplink.lostStack(active);
        } else {
            end(active, CommandType.expire);
        }
    }

    void removeAll(Buff buff, Fighter fighter) {
        fighter.all(buff).forEach(active -> end(active, CommandType.remove));
    }

    /** Energy does not come back while its owner is stunned or dead. The timer runs on, and its ticks are lost. */
    void pauseOrResume(Fighter fighter) {
        for (ActiveBuff recharge : fighter.all(Buff.RECHARGE)) {
            if (recharge.paused == fighter.canAct()) {
                recharge.paused = !recharge.paused;
                while (!recharge.paused && recharge.ticksAt <= clock.now() - clock.frameSeconds()) {
                    recharge.ticksAt += recharge.buff.periodSeconds();
                }
                uplink.pausedOrResumed(recharge);
            }
        }
    }

    private void end(ActiveBuff active, CommandType how) {
        active.owner.buffs.remove(active);
        if (active.buff.equals(Buff.BARRIER)) {
            active.owner.barrierLeft = 0;
        }
        uplink.ended(active, how);
        pauseOrResume(active.owner);
    }
}

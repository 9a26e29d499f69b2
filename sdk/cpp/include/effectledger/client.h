#pragma once

#include "effectledger/observations.h"
#include "effectledger/options.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace effectledger {

struct Statistics {
    /// Commands on disk, in the file or the spool, since the match began.
    std::uint64_t commandsWritten = 0;
    /// What the ledger has yet to take, with what earlier games left.
    std::uint64_t bytesWaiting = 0;
    /// Frames for which the buffer or the spool had no room.
    std::uint64_t framesDropped = 0;
    /// Commands that the ledger would not take, or that were too large to send.
    std::uint64_t commandsDropped = 0;
};

/// Records one match. Say what you see as you see it: values change first, and their cause is reported afterwards.
///
/// Call it from one thread at a time. From `describe` to `endFrame`, a call only copies its arguments: it takes no
/// lock, allocates nothing and makes no system call. The client's own threads do the rest.
class Client {
public:
    explicit Client(Options options);
    /// Ends the match, and waits for the disk but not for the ledger. The next client sends what is left.
    ~Client();
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;

    /// Adds an actor, or replaces what is known of it. Calls about an actor that was never described are ignored.
    void describe(const Actor& actor);
    void identified(std::string_view actor, std::string_view player);
    void despawned(std::string_view actor);

    /// An application begins. If it is refused, say no more.
    void applying(std::string_view target, std::string_view effect);
    /// An application has succeeded, and those nested in it have finished.
    void applied(std::string_view target, const Effect& effect);
    /// A tick has run. It needs the `handle`, and should have the `writes`.
    void ticked(std::string_view target, const Effect& effect);
    /// An instance has this `level` and `setByCaller` now, and so these `modifiers`. One that changes neither is
    /// harmless. Call it at any time in the frame after its values have moved, or just before `ticked`.
    void revised(std::string_view target, const Effect& effect);
    void stacksChanged(std::string_view target, Handle handle, int stackCount);
    void timeChanged(std::string_view target, Handle handle, float remainingSeconds);
    void inhibitionChanged(std::string_view target, Handle handle, bool inhibited);
    /// An instance is gone: taken away if `premature`, and otherwise run out.
    void removed(std::string_view target, Handle handle, bool premature);

    /// Report each step, such as Damage to 50, Damage to 0 and Health to 70. One that changes nothing is harmless.
    void valueChanged(std::string_view actor, const Value& value);
    /// Names the reason, such as "respawn", for this frame's changes to the actor that no effect is behind.
    void changedByGame(std::string_view actor, std::string_view reason);
    /// All the tags that the actor has, loose and granted alike, without the parents that they imply.
    void tagsChanged(std::string_view actor, Names tags);
    /// All the abilities that the actor has. Call it at any time in the frame of a change, or before `committed`.
    void abilitiesChanged(std::string_view actor, Names abilities);
    /// An ability was committed. Its cooldown and cost, which name it as their `ability`, were reported already.
    void committed(std::string_view actor, std::string_view ability, float level = 1);
    void signalled(std::string_view actor, std::string_view signal, std::string_view source = {});

    /// Hands the frame over. `seconds` is its time since the match began, on the clock that effects run on.
    /// Returns true when something was dropped: `describe` every actor again before any other call.
    [[nodiscard]] bool endFrame(double seconds);

    /// Ends the match, with an outcome such as "won". Later calls about it are ignored.
    void end(std::string_view outcome = {});
    /// After `end`, blocks until the ledger or the file has the whole match, and says whether it has.
    bool waitUntilDelivered(double seconds);
    /// Whether the client has no more to do: it has delivered the match, or given up.
    bool finished() const;

    const std::string& match() const;
    Statistics statistics() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace effectledger

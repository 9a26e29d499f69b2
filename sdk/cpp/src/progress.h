#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace effectledger {

/// What the game's thread, the writer and the sender tell each other.
struct Progress {
    std::atomic<std::uint64_t> commandsWritten{0};
    std::atomic<std::uint64_t> framesDropped{0};
    std::atomic<std::uint64_t> commandsDropped{0};
    /// Signed, because the sender can take lines before the writer has counted them.
    std::atomic<std::int64_t> bytesWaiting{0};
    std::atomic<bool> wantsDescriptions{false};

    // The stages of a match's end. Each is set once, through `reach`.
    std::atomic<bool> ended{false};
    std::atomic<bool> written{false};
    std::atomic<bool> delivered{false};
    std::atomic<bool> finished{false};
    std::atomic<bool> closing{false};

    void reach(std::atomic<bool>& stage) {
        const std::lock_guard<std::mutex> lock(mutex_);
        stage = true;
        changed_.notify_all();
    }

    /// Returns whether the stage was reached in time.
    bool await(const std::atomic<bool>& stage, std::chrono::milliseconds timeout) {
        std::unique_lock<std::mutex> lock(mutex_);
        return changed_.wait_for(lock, timeout, [&] { return stage.load(); });
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
};

} // namespace effectledger

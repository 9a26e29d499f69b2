#pragma once

#include "frame.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <vector>

namespace effectledger {

/// Carries whole frames from the game's thread to the worker, in memory that is taken once.
///
/// The worker polls, because waking a thread costs the game several times what a call may.
class FrameRing {
public:
    explicit FrameRing(std::size_t capacity) : bytes_(capacity) {}

    template <class... Fields>
    void put(const Fields&... fields) {
        (putField(fields), ...);
    }

    bool frameIsEmpty() const { return !overflowed_ && writtenTo_ == published_.load(std::memory_order_relaxed); }

    /// Hands over what was put since the last call. If that did not fit, forgets it and returns false.
    bool publish() {
        if (overflowed_) {
            overflowed_ = false;
            writtenTo_ = published_.load(std::memory_order_relaxed);
            offset_ = static_cast<std::size_t>(writtenTo_ % bytes_.size());
            return false;
        }
        published_.store(writtenTo_, std::memory_order_release);
        return true;
    }

    /// For the worker: moves every published frame into `frames`.
    void take(std::vector<char>& frames) {
        const std::uint64_t from = taken_.load(std::memory_order_relaxed);
        const std::uint64_t to = published_.load(std::memory_order_acquire);
        const auto size = static_cast<std::size_t>(to - from);
        const auto start = static_cast<std::size_t>(from % bytes_.size());
        const std::size_t beforeWrap = std::min(size, bytes_.size() - start);
        frames.assign(bytes_.data() + start, bytes_.data() + start + beforeWrap);
        frames.insert(frames.end(), bytes_.data(), bytes_.data() + (size - beforeWrap));
        taken_.store(to, std::memory_order_release);
    }

private:
    void putField(std::string_view text) {
        putField(text.size());
        putBytes(text.data(), text.size());
    }

    template <class Item>
    void putField(const List<Item>& list) {
        put(list.known(), list.size());
        for (const Item& item : list) {
            putField(item);
        }
    }

    template <class Field>
    void putField(const Field& field) {
        if constexpr (isPlainField<Field>) {
            putBytes(&field, sizeof field);
        } else {
            visitFields(field, [this](const auto&... fields) { this->put(fields...); });
        }
    }

    void putBytes(const void* data, std::size_t size) {
        if (size == 0 || !hasRoomFor(size)) {
            return;
        }
        const std::size_t beforeWrap = bytes_.size() - offset_;
        if (size < beforeWrap) {
            std::memcpy(bytes_.data() + offset_, data, size);
            offset_ += size;
        } else {
            std::copy_n(static_cast<const char*>(data), beforeWrap, bytes_.data() + offset_);
            offset_ = size - beforeWrap;
            std::copy_n(static_cast<const char*>(data) + beforeWrap, offset_, bytes_.data());
        }
        writtenTo_ += size;
    }

    bool hasRoomFor(std::size_t size) {
        if (writtenTo_ + size > freeTo_) {
            freeTo_ = taken_.load(std::memory_order_acquire) + bytes_.size();
            overflowed_ = overflowed_ || writtenTo_ + size > freeTo_;
        }
        return !overflowed_;
    }

    std::vector<char> bytes_;
    // Positions count every byte since the start. The game's thread alone uses the first four.
    std::uint64_t writtenTo_ = 0;
    std::uint64_t freeTo_ = 0;
    std::size_t offset_ = 0;
    bool overflowed_ = false;
    std::atomic<std::uint64_t> published_{0};
    std::atomic<std::uint64_t> taken_{0};
};

} // namespace effectledger

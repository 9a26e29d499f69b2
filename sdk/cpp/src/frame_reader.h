#pragma once

#include "frame.h"

#include <cstring>
#include <deque>
#include <tuple>
#include <vector>

namespace effectledger {

/// Reads back what the client's calls put in the ring.
class FrameReader {
public:
    explicit FrameReader(const std::vector<char>& frames) : at_(frames.data()), end_(frames.data() + frames.size()) {}

    /// Returns false after the last. The frame's views hold until the next call.
    bool next(Frame& frame);

private:
    void getArguments(Call& call);

    template <class... Fields>
    void get(Fields&... fields) {
        (getField(fields), ...);
    }

    void getField(std::string_view& text) {
        std::size_t size = 0;
        getField(size);
        text = {at_, size};
        at_ += size;
    }

    template <class Item>
    void getField(List<Item>& list) {
        bool known = false;
        std::size_t size = 0;
        get(known, size);
        if (known) {
            list = List<Item>(getItems<Item>(size), size);
        }
    }

    template <class Field>
    void getField(Field& field) {
        if constexpr (isPlainField<Field>) {
            std::memcpy(static_cast<void*>(&field), at_, sizeof field);
            at_ += sizeof field;
        } else {
            visitFields(field, [this](auto&... fields) { this->get(fields...); });
        }
    }

    template <class Item>
    const Item* getItems(std::size_t size) {
        std::vector<Item>& items = std::get<Lists<Item>>(lists_).emplace_back(size);
        for (Item& item : items) {
            getField(item);
        }
        return items.data();
    }

    template <class Item>
    using Lists = std::deque<std::vector<Item>>;

    const char* at_;
    const char* end_;
    std::tuple<Lists<std::string_view>, Lists<Value>, Lists<Modifier>, Lists<SetByCaller>, Lists<Effect>, Lists<Actor>>
        lists_;
};

} // namespace effectledger

#pragma once

#include <charconv>
#include <cmath>
#include <string>
#include <string_view>
#include <type_traits>

namespace effectledger {

/// Appends a string that the ledger will take as a name: never empty, well-formed UTF-8, and at most 256 bytes.
void appendJsonName(std::string& out, std::string_view text);

/// The same for two names that the ledger takes for one. Only the case of ASCII letters is ignored.
std::string foldedName(std::string_view text);

/// Appends the shortest text that reads back as the same number, whatever the locale.
template <class Number>
void appendJsonNumber(std::string& out, Number number) {
    char digits[32];
    out.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
}

/// The fields of one JSON object, written as they come.
class JsonObject {
public:
    JsonObject& name(std::string_view key, std::string_view text) {
        appendJsonName(open(key), text);
        return *this;
    }

    JsonObject& nameIfAny(std::string_view key, std::string_view text) {
        return text.empty() ? *this : name(key, text);
    }

    /// JSON has no NaN or infinity, and the ledger would refuse the whole request for one. So it is left out.
    template <class Number>
    JsonObject& number(std::string_view key, Number value) {
        if (std::isfinite(static_cast<double>(value))) {
            appendJsonNumber(open(key), value);
        }
        return *this;
    }

    JsonObject& flag(std::string_view key, bool value) { return json(key, value ? "true" : "false"); }

    JsonObject& json(std::string_view key, std::string_view value) {
        open(key) += value;
        return *this;
    }

    const std::string& fields() const { return fields_; }
    std::string text() const { return '{' + fields_ + '}'; }

private:
    std::string& open(std::string_view key) {
        if (!fields_.empty()) {
            fields_ += ',';
        }
        appendJsonName(fields_, key);
        return fields_ += ':';
    }

    std::string fields_;
};

/// The items of one JSON array.
class JsonArray {
public:
    template <class Texts>
    static JsonArray ofNames(const Texts& texts) {
        JsonArray array;
        for (const auto& text : texts) {
            array.addName(text);
        }
        return array;
    }

    void addName(std::string_view text) { appendJsonName(open(), text); }
    void add(std::string_view json) { open() += json; }
    bool empty() const { return items_.empty(); }
    std::size_t bytes() const { return items_.size(); }
    std::string text() const { return '[' + items_ + ']'; }

private:
    std::string& open() { return items_.empty() ? items_ : items_ += ','; }

    std::string items_;
};

} // namespace effectledger

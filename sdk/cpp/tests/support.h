#pragma once

#include <doctest/doctest.h>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// A folder that goes with the test.
class Scratch {
public:
    Scratch();
    ~Scratch();

    const std::string& path() const { return path_; }
    /// Every file under it, in order.
    std::vector<std::string> files() const;
    /// The contents of those files.
    std::string contents() const;

private:
    std::string path_;
};

std::vector<std::string> linesOf(std::string_view text);

/// Commands without their quotes and their common fields, as in `set actor:orc,changes:[{Health,base:70}]`.
std::string brief(std::string_view commands);

/// The lines of a raw string, without their indentation.
std::string unindented(std::string_view text);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool eventually(const std::function<bool()>& holds);

void appendToFile(const std::string& path, std::string_view text);

#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "support.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

Scratch::Scratch()
    : path_((std::filesystem::temp_directory_path() / "effect-ledger-").string() +
            std::to_string(std::random_device()())) {
    std::filesystem::create_directory(path_);
}

Scratch::~Scratch() {
    std::filesystem::remove_all(path_);
}

std::vector<std::string> Scratch::files() const {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path_)) {
        if (entry.is_regular_file()) {
            paths.push_back(entry.path().string());
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

std::string Scratch::contents() const {
    std::string text;
    for (const std::string& path : files()) {
        std::ifstream file(path, std::ios::binary);
        text.append(std::istreambuf_iterator<char>(file), {});
    }
    return text;
}

std::vector<std::string> linesOf(std::string_view text) {
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find('\n', at), text.size());
        lines.emplace_back(text.substr(at, end - at));
        at = end + 1;
    }
    return lines;
}

std::string brief(std::string_view commands) {
    std::string text;
    for (std::string line : linesOf(commands)) {
        line.erase(std::remove(line.begin(), line.end(), '"'), line.end());
        line = line.substr(line.find(",type:") + 6);
        line.pop_back();
        line = line.substr(0, line.find(",salt:"));
        if (const std::size_t comma = line.find(','); comma != std::string::npos) {
            line[comma] = ' ';
        }
        for (const std::string_view usual : {"attribute:", "magnitude:", ",stackCount:1,inhibited:false"}) {
            for (std::size_t at = 0; (at = line.find(usual, at)) != std::string::npos;) {
                line.erase(at, usual.size());
            }
        }
        text += line + '\n';
    }
    return text;
}

std::string unindented(std::string_view text) {
    std::string lines;
    for (const std::string& line : linesOf(text)) {
        if (const std::size_t first = line.find_first_not_of(' '); first != std::string::npos) {
            lines += line.substr(first) + '\n';
        }
    }
    return lines;
}

void appendToFile(const std::string& path, std::string_view text) {
    std::ofstream(path, std::ios::binary | std::ios::app) << text;
}

bool eventually(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 12'000; ++tries) {
        if (holds()) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return false;
}

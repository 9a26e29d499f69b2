#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace effectledger {

using Path = std::filesystem::path;

Path pathFromUtf8(const std::string& text);
std::string utf8Of(const Path& path);

/// A file that grows by whole lines, each handed to the system at once, so that a killed process loses none.
class LineFile {
public:
    explicit LineFile(Path path) : path_(std::move(path)) {}

    /// If it fails, as on a full disk, the file is as it was and the same lines may be tried again.
    bool append(std::string_view lines);
    std::uint64_t size() const { return size_; }

private:
    Path path_;
    std::ofstream stream_;
    std::uint64_t size_ = 0;
};

/// A claim on a file that the system gives up when its process dies, however that happens.
class FileLock {
public:
    /// Does not wait.
    explicit FileLock(Path path);
    /// Deletes the file.
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    bool held() const { return descriptor_ >= 0; }

private:
    Path path_;
    int descriptor_ = -1;
};

} // namespace effectledger

#include "files.h"

#include <fcntl.h>
#include <sys/stat.h>

// The C runtime has all that is needed, which keeps the macros of windows.h out of a unity build.
#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace effectledger {

Path pathFromUtf8(const std::string& text) {
#ifdef __cpp_lib_char8_t
    return std::u8string(text.begin(), text.end());
#else
    return std::filesystem::u8path(text);
#endif
}

std::string utf8Of(const Path& path) {
    const auto text = path.u8string();
    return {text.begin(), text.end()};
}

bool LineFile::append(std::string_view lines) {
    std::error_code error;
    if (!stream_.is_open()) {
        std::filesystem::create_directories(path_.parent_path(), error);
        std::filesystem::resize_file(path_, size_, error);
        stream_.open(path_, std::ios::binary | std::ios::app);
    }
    if (stream_.write(lines.data(), static_cast<std::streamsize>(lines.size())).flush()) {
        size_ += lines.size();
        return true;
    }
    stream_.close();
    std::filesystem::resize_file(path_, size_, error);
    return false;
}

FileLock::FileLock(Path path) : path_(std::move(path)) {
    std::error_code error;
    std::filesystem::create_directories(path_.parent_path(), error);
#ifdef _WIN32
    _wsopen_s(&descriptor_, path_.c_str(), _O_CREAT | _O_RDWR | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
#else
    descriptor_ = ::open(path_.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    if (held() && ::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
        ::close(descriptor_);
        descriptor_ = -1;
    }
#endif
}

FileLock::~FileLock() {
    if (!held()) {
        return;
    }
    std::error_code error;
    // Windows cannot delete an open file. Elsewhere, deleting it first keeps another from locking a name that is going.
#ifdef _WIN32
    _close(descriptor_);
    std::filesystem::remove(path_, error);
#else
    std::filesystem::remove(path_, error);
    ::close(descriptor_);
#endif
}

} // namespace effectledger

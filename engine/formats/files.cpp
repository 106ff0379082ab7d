#include "engine/formats/files.h"

#include "engine/formats/file_streams.h"

#include <fcntl.h>
#include <glob.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

namespace flowstep::formats {
namespace {

ErrorCode codeFor(int reason) {
    switch (reason) {
    case ENOENT:
        return ErrorCode::NotFound;
    case EEXIST:
        return ErrorCode::AlreadyExists;
    case EACCES:
    case EPERM:
    case EROFS:
        return ErrorCode::PermissionDenied;
    case EISDIR:
    case ENOTDIR:
    case ENOTEMPTY:
        return ErrorCode::FailedPrecondition;
    case EINVAL:
    case ENAMETOOLONG:
        return ErrorCode::InvalidArgument;
    case EDQUOT:
    case EFBIG:
    case EMFILE:
    case ENOSPC:
        return ErrorCode::ResourceExhausted;
    default:
        return ErrorCode::Unknown;
    }
}

std::string pendingName(const std::string& path, const std::string& number) {
    return fmt::format("{}.flowstep-{}.tmp", path, number);
}

/// Whether the path leads to the open file. Another process may have moved or removed that.
bool isStillAt(int descriptor, const std::string& path) {
    struct stat opened {};
    struct stat named {};
    return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

void removeIfAbandoned(const std::string& path) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && isStillAt(descriptor, path))
        unlink(path.c_str());
    close(descriptor);
}

} // namespace

void failOnFile(std::string_view action, const std::string& path, int reason) {
    fail(codeFor(reason), "Cannot {} '{}': {}.", action, path,
         std::generic_category().message(reason));
}

std::string readFile(const std::string& path) {
    return InputFile(path).readRest();
}

void writeFile(const std::string& path, std::string_view contents) {
    makeFolders(std::filesystem::path(path).parent_path());
    OutputFile file(path);
    file.write(contents);
    file.close();
}

void makeFolders(const std::string& path) {
    std::error_code error;
    if (!path.empty())
        std::filesystem::create_directories(path, error);
    if (error)
        failOnFile("make the folder", path, error.value());
}

Strings matchingFiles(const std::string& pattern) {
    const std::size_t folderEnd = pattern.rfind('/', pattern.find_first_of("*?[\\"));
    const bool isBare = folderEnd == std::string::npos;
    const std::string folder = isBare ? "./" : pattern.substr(0, folderEnd + 1);
    if (access(folder.c_str(), F_OK) != 0)
        failOnFile("list", folder, errno);
    glob_t found{};
    glob((isBare ? folder + pattern : pattern).c_str(), GLOB_NOSORT | GLOB_PERIOD, nullptr, &found);
    Strings paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    std::erase_if(paths, [](const std::string& path) {
        const auto name = std::filesystem::path(path).filename();
        return name.empty() || name == "." || name == "..";
    });
    std::ranges::sort(paths);
    return paths;
}

std::string literalPattern(const std::string& path) {
    std::string pattern;
    for (const char letter : path)
        pattern += letter == '/' ? std::string{letter} : std::string{'\\', letter};
    return pattern;
}

PendingFile::PendingFile(std::string path) : m_path(std::move(path)) {
    for (int number = 0;; ++number) {
        m_temporaryPath = pendingName(m_path, std::to_string(number));
        removeIfAbandoned(m_temporaryPath);
        m_descriptor = open(m_temporaryPath.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
        if (m_descriptor < 0 && errno == EEXIST)
            continue;
        if (m_descriptor < 0)
            failOnFile("write", m_path, errno);
        // Until it is locked, another process can take it for abandoned.
        flock(m_descriptor, LOCK_EX);
        if (isStillAt(m_descriptor, m_temporaryPath))
            return;
        close(m_descriptor);
    }
}

PendingFile::~PendingFile() {
    if (isStillAt(m_descriptor, m_temporaryPath))
        unlink(m_temporaryPath.c_str());
    close(m_descriptor);
}

void PendingFile::write(std::string_view contents) {
    OutputFile file(*this);
    file.write(contents);
    file.closeDurably();
}

void PendingFile::commit() {
    if (rename(m_temporaryPath.c_str(), m_path.c_str()) != 0)
        failOnFile("write", m_path, errno);
}

void removeAbandonedFiles(const std::string& folder) {
    for (const std::string& path :
         matchingFiles(pendingName(std::filesystem::path(literalPattern(folder)) / "*", "[0-9]*")))
        removeIfAbandoned(path);
}

void replaceFile(const std::string& path, std::string_view contents) {
    PendingFile pending(path);
    pending.write(contents);
    pending.commit();
}

} // namespace flowstep::formats

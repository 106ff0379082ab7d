#include "engine/formats/files.h"

#include "engine/formats/file_streams.h"

#include <glob.h>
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
    glob_t found{};
    glob(pattern.c_str(), GLOB_NOSORT | GLOB_PERIOD, nullptr, &found);
    Strings paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    std::erase_if(paths, [](const std::string& path) {
        const auto name = std::filesystem::path(path).filename();
        return name == "." || name == "..";
    });
    std::ranges::sort(paths);
    return paths;
}

PendingFile::PendingFile(std::string path)
    : m_path(std::move(path)), m_temporaryPath(fmt::format("{}.tmp{}", m_path, getpid())) {}

PendingFile::~PendingFile() {
    unlink(m_temporaryPath.c_str());
}

void PendingFile::commit() {
    if (rename(m_temporaryPath.c_str(), m_path.c_str()) != 0)
        failOnFile("write", m_path, errno);
}

void replaceFile(const std::string& path, std::string_view contents) {
    PendingFile pending(path);
    OutputFile file(pending.temporaryPath());
    file.write(contents);
    file.closeDurably();
    pending.commit();
}

} // namespace flowstep::formats

#pragma once

#include "engine/graph/attr.h"

// Files as programs use them. Failures are the errors that a program expects, such as NotFound.
namespace flowstep::formats {

/// Fails with the code that suits an `errno` value: "Cannot ACTION 'PATH': REASON."
[[noreturn]] void failOnFile(std::string_view action, const std::string& path, int reason);

std::string readFile(const std::string& path);
/// Makes the folders that are missing.
void writeFile(const std::string& path, std::string_view contents);
void makeFolders(const std::string& path);
/// Sorted. As in TensorFlow, the folder before the first wildcard must exist, and where there is
/// none the paths start with "./".
Strings matchingFiles(const std::string& pattern);
/// A pattern that matches this path alone.
std::string literalPattern(const std::string& path);

/// A file that is written beside its place, and takes that place whole or not at all. Its
/// writer holds a lock on it, which tells it from one that a killed process left.
class PendingFile {
public:
    explicit PendingFile(std::string path);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const std::string& path() const { return m_path; }
    const std::string& temporaryPath() const { return m_temporaryPath; }
    /// Writes all of it, and waits until that is on the disk.
    void write(std::string_view contents);
    void commit();

private:
    std::string m_path;
    std::string m_temporaryPath;
    int m_descriptor = -1;
};

/// Removes the pending files of a folder whose writers are gone.
void removeAbandonedFiles(const std::string& folder);

/// Writes through a PendingFile.
void replaceFile(const std::string& path, std::string_view contents);

} // namespace flowstep::formats

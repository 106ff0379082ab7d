#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace flowstep {

/// Gives a process and its children a file system of their own, in a private mount namespace. It
/// looks like the real one. What they change lands in overlays, and the rest is read-only.
class FileOverlay {
public:
    using Path = std::filesystem::path;

    /// Nothing if the system allows no such thing. `scratch` is a folder that it may make and use.
    /// `places` are paths near which the program is likely to write.
    static std::optional<FileOverlay> find(const Path& scratch, const std::vector<Path>& places);

    /// For a process with a single thread. Throws if it cannot.
    void enter(const Path& scratch) const;
    /// Once the processes that have entered are gone.
    static void remove(const Path& scratch);

private:
    FileOverlay(bool isPrivileged, bool isInMemory, const std::vector<Path>& places);

    std::vector<Path> mountsBelow(const Path& folder) const;
    Path widestCover(Path place) const;
    bool works(const Path& scratch) const;
    void cover(const Path& folder, int number) const;

    bool m_isPrivileged; ///< Otherwise it needs a user namespace too.
    bool m_isInMemory;   ///< The changes are, and not in the scratch folder.
    Path m_workingFolder = std::filesystem::current_path();
    std::vector<Path> m_mounts;  ///< Sorted.
    std::vector<Path> m_covered; ///< Each gets an overlay. Sorted, so that outer ones come first.
};

} // namespace flowstep

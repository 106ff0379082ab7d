#pragma once

#include <cstdint>
#include <filesystem>

namespace flowstep {

/// What a call does with a path.
enum class Intent : std::uint8_t {
    Read,
    ReadLink, ///< Looks at the entry itself, even if it is a link.
    Write,
    Relink, ///< Makes, renames or removes the entry itself.
};

/// A private copy of the file system, made as far as it is written to. A folder in which something
/// changes is copied as a folder of links to its real entries, and a file that changes is copied.
class ShadowTree {
public:
    using Path = std::filesystem::path;

    explicit ShadowTree(Path root) : m_root(std::move(root)) {}

    bool exists() const { return std::filesystem::exists(m_root); }
    /// Where a call must go. `seen` is absolute.
    Path translate(const Path& seen, Intent intent) const;
    /// The path that the program knows a place by.
    Path seenPathOf(const Path& place) const;

private:
    Path withoutLinks(const Path& seen, bool followsLast) const;
    Path locate(const Path& seen) const;
    Path own(const Path& seen, bool copiesFile) const;

    Path m_root;
};

} // namespace flowstep

#include "app/scratch/shadow_tree.h"

#include <deque>
#include <optional>

namespace flowstep {
namespace {

namespace fs = std::filesystem;

/// Our links begin so, which tells them from the program's own.
constexpr std::string_view marker = "/./.";
constexpr int mostLinks = 40;

std::optional<fs::path> originalOf(const fs::path& place) {
    std::error_code error;
    const std::string target = fs::read_symlink(place, error);
    return target.starts_with(marker) ? std::optional(target.substr(marker.size())) : std::nullopt;
}

void copyFolder(const fs::path& original, const fs::path& place) {
    fs::create_directory(place);
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(original, unreadable))
        fs::create_symlink(std::string(marker) + entry.path().native(),
                           place / entry.path().filename());
}

bool isKernels(const fs::path& seen) {
    return seen == "/dev" || seen == "/proc" || seen == "/sys";
}

} // namespace

fs::path ShadowTree::seenPathOf(const Path& place) const {
    const auto [rootEnd, rest] =
        std::mismatch(m_root.begin(), m_root.end(), place.begin(), place.end());
    return rootEnd == m_root.end() ? "/" / Path(place.native().substr(m_root.native().size()))
                                   : place;
}

fs::path ShadowTree::translate(const Path& seen, Intent intent) const {
    Path plain = withoutLinks(seenPathOf(seen), intent == Intent::Read || intent == Intent::Write);
    if (plain.has_relative_path() && isKernels("/" / *plain.relative_path().begin()))
        return plain;
    return intent >= Intent::Write ? own(plain, intent == Intent::Write) : locate(plain);
}

/// A write through one of the user's links must reach the copy of its target.
fs::path ShadowTree::withoutLinks(const Path& seen, bool followsLast) const {
    std::deque<Path> parts(seen.begin(), seen.end());
    Path plain;
    for (int links = 0; !parts.empty() && !isKernels(plain);) {
        const Path part = std::move(parts.front());
        parts.pop_front();
        if (part.empty() || part == ".")
            continue;
        const Path next = part == ".." ? plain.parent_path() : plain / part;
        std::error_code isNoLink;
        const Path target = fs::read_symlink(locate(next), isNoLink);
        if (isNoLink || (parts.empty() && !followsLast) || ++links > mostLinks)
            plain = next;
        else
            parts.insert(parts.begin(), target.begin(), target.end());
    }
    for (const Path& part : parts)
        plain /= part;
    return plain;
}

fs::path ShadowTree::locate(const Path& seen) const {
    if (!exists())
        return seen;
    Path place = m_root;
    bool isReal = false;
    for (const Path& part : seen.relative_path()) {
        place /= part;
        if (const auto original = isReal ? std::nullopt : originalOf(place)) {
            place = *original;
            isReal = true;
        }
    }
    return place;
}

fs::path ShadowTree::own(const Path& seen, bool copiesFile) const {
    if (!exists())
        copyFolder("/", m_root);
    Path place = m_root;
    for (const Path& part : seen.relative_path()) {
        place /= part;
        const std::optional<Path> original = originalOf(place);
        const fs::file_status kind = original ? fs::symlink_status(*original) : fs::file_status();
        if (fs::is_directory(kind)) {
            fs::remove(place);
            copyFolder(*original, place);
        } else if (fs::is_regular_file(kind) && copiesFile) {
            fs::remove(place);
            fs::copy_file(*original, place);
        }
    }
    return place;
}

} // namespace flowstep

#include "engine/recording/hidden_paths.h"

#include <climits>
#include <filesystem>

namespace flowstep {
namespace {

constexpr std::string_view folderCodeStart = "<folder:";
constexpr std::size_t hashDigits = 8;

/// FNV-1a of the whole path, so that one name has other hashes in other places.
std::string hashOfFolder(const std::filesystem::path& folder) {
    std::uint32_t hash = 0x811c9dc5;
    for (const unsigned char byte : folder.native())
        hash = (hash ^ byte) * 0x01000193;
    return fmt::format("{:0{}x}", hash, hashDigits);
}

std::string folderCodeOf(std::string_view folder) {
    std::string code(folderCodeStart);
    std::filesystem::path reached = "/";
    for (const auto& name : std::filesystem::path(folder).lexically_normal().relative_path())
        if (!name.empty())
            code += hashOfFolder(reached /= name);
    return code + '>';
}

std::optional<std::string> folderWithHashes(std::string_view hashes) {
    std::filesystem::path folder = "/";
    for (; hashes.size() >= hashDigits; hashes.remove_prefix(hashDigits)) {
        std::error_code error;
        std::filesystem::directory_iterator entry(folder, error);
        while (entry != end(entry) && !hashes.starts_with(hashOfFolder(entry->path())))
            entry.increment(error);
        if (entry == end(entry))
            return std::nullopt;
        folder = entry->path();
    }
    return folder == "/" ? "" : folder.string();
}

bool isAsciiOfName(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_' || letter == '-' || letter == '.';
}

/// A name may hold any other sign too, but that is known only of folders that are there.
bool continuesName(char letter) {
    return isAsciiOfName(letter) || letter == '\\' || static_cast<unsigned char>(letter) >= 0x80;
}

bool startsWithFolder(std::string_view text, std::string_view folder) {
    return folder.size() > 1 && text.starts_with(folder) &&
           (text.size() == folder.size() || !continuesName(text[folder.size()]));
}

} // namespace

PathHider::PathHider() {
    if (const char* home = std::getenv("HOME"))
        m_home = home;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/", error); entry != end(entry);
         entry.increment(error))
        m_rootEntries.push_back(entry->path());
    m_edits.shown = [this](std::string_view text) { return respelt(text, Use::Shown); };
    m_edits.given = [this](std::string_view text) { return respelt(text, Use::Replayed); };
    m_edits.file = [this](std::string_view path) {
        return path.starts_with('/') ? std::optional(encoded(path, path.rfind('/'))) : std::nullopt;
    };
}

std::optional<Event> PathHider::operator()(const Event& event) {
    const auto* file = std::get_if<event::FileLoaded>(&event);
    const auto* graph = std::get_if<event::GraphOpening>(&event);
    if (const std::string* path = file && file->file == 0 ? &file->path
                                  : graph                 ? &graph->path
                                                          : nullptr;
        path != nullptr && path->starts_with('/'))
        m_programFolder = path->substr(0, path->rfind('/'));
    return withTextsEdited(event, m_edits);
}

std::optional<std::string> PathHider::respelt(std::string_view text, Use use) {
    std::string result;
    std::size_t copied = 0;
    for (std::size_t start = text.find('/'); start != std::string_view::npos;
         start = text.find('/', std::max(start + 1, copied))) {
        const std::size_t folderLength = folderLengthAt(text, start);
        if (folderLength == 0)
            continue;
        std::size_t stop = start + folderLength;
        while (stop < text.size() && (text[stop] == '/' || continuesName(text[stop])))
            ++stop;
        result += text.substr(copied, start - copied);
        const std::string_view path = text.substr(start, stop - start);
        result += use == Use::Shown ? shortened(path) : encoded(path, folderLength);
        copied = stop;
    }
    return copied > 0 ? std::optional(result.append(text.substr(copied))) : std::nullopt;
}

/// 0 unless a path starts there. Devices and labels such as /cpu:0 and /m/01g317 are no paths, as
/// they begin with no folder.
std::size_t PathHider::folderLengthAt(std::string_view text, std::size_t start) {
    const std::string_view rest = text.substr(start, PATH_MAX);
    const bool startsWord = start == 0 || text.substr(0, start).ends_with("//") ||
                            (!isAsciiOfName(text[start - 1]) && text[start - 1] != '/');
    std::size_t length = 0;
    for (const std::string* known : {&m_home, &m_programFolder})
        if (startsWithFolder(rest, *known) && (startsWord || known->rfind('/') > 0))
            length = std::max(length, known->size());
    // Binary data is full of slashes, and asking the disk about each would be slow.
    const auto startsWithRootEntry = [&] {
        const std::string_view bare =
            rest.substr(std::min(rest.find_first_not_of("/."), rest.size()));
        return m_rootEntries.empty() ||
               std::ranges::any_of(m_rootEntries, [&](std::string_view entry) {
                   return bare.starts_with(
                       entry.substr(std::min(entry.find_first_not_of("/."), entry.size())));
               });
    };
    if (length == 0 && (!startsWord || !startsWithRootEntry()))
        return 0;
    for (std::size_t end = length + 2; end <= rest.size() && end - length <= NAME_MAX; ++end) {
        const char next = end < rest.size() ? rest[end] : '\n';
        if (continuesName(next))
            continue;
        const bool isThere = rest[end - 1] != '/' && isFolder(rest.substr(0, end));
        if (isThere)
            length = end;
        // Few names at the root have spaces, and most slashes in a text start no path.
        if (next == '\n' || (!isThere && (next == '/' || length == 0)))
            break;
    }
    return length;
}

bool PathHider::isFolder(std::string_view path) {
    constexpr std::size_t mostRemembered = 10'000;
    if (const auto known = m_isFolder.find(path); known != m_isFolder.end())
        return known->second;
    if (m_isFolder.size() == mostRemembered)
        m_isFolder.clear();
    std::error_code error;
    return m_isFolder[std::string(path)] = std::filesystem::is_directory(path, error);
}

/// Below a folder at the root, such as /home, the rest of a path would tell nearly all of it.
bool PathHider::isBesideProgram(std::string_view path) const {
    return m_programFolder.find('/', 1) != std::string::npos &&
           path.starts_with(m_programFolder + '/');
}

std::string PathHider::shortened(std::string_view path) const {
    const std::string_view bare = path.substr(0, path.find_last_not_of('/') + 1);
    if (bare == m_programFolder || bare == m_home)
        return (bare == m_programFolder ? "." : "~") + std::string(path.substr(bare.size()));
    if (isBesideProgram(path))
        return std::string(path.substr(m_programFolder.size() + 1));
    return "..." + std::string(path.substr(bare.rfind('/')));
}

/// The first `folderLength` bytes of the path name a folder.
std::string PathHider::encoded(std::string_view path, std::size_t folderLength) const {
    if (isBesideProgram(path)) // It may move with the program, so its way from there is kept.
        folderLength = m_programFolder.size();
    return folderCodeOf(path.substr(0, folderLength)) + std::string(path.substr(folderLength));
}

PathRestorer::PathRestorer(const std::string& recording)
    : m_fallback(std::filesystem::absolute(recording).parent_path()) {
    m_edits.file = m_edits.given = [this](std::string_view text) { return decoded(text); };
}

std::optional<std::string> PathRestorer::decoded(std::string_view text) {
    std::optional<std::string> result;
    for (std::size_t start = 0, stop = 0;
         (start = text.find(folderCodeStart)) != std::string_view::npos &&
         (stop = text.find('>', start)) != std::string_view::npos;
         text.remove_prefix(stop + 1)) {
        const std::string hashes(text.substr(0, stop).substr(start + folderCodeStart.size()));
        if (!m_folders.contains(hashes))
            m_folders[hashes] = folderWithHashes(hashes).value_or(m_fallback);
        (result ? *result : result.emplace())
            .append(text.substr(0, start))
            .append(m_folders[hashes]);
    }
    if (result)
        result->append(text);
    return result;
}

} // namespace flowstep

#pragma once

#include "engine/recording/event_texts.h"

#include <map>

// Recordings are passed on, so they hold no absolute paths. In a path that is only shown, the
// folder is left out. In one that a replay needs, a folder code stands for it: "<folder:" and a
// hash of each name on the way to it, by which the machine that has that folder can find it again.
namespace flowstep {

class PathHider {
public:
    PathHider();
    PathHider(const PathHider&) = delete;
    PathHider& operator=(const PathHider&) = delete;

    /// Takes a run's events in their order. Gives nothing for one without an absolute path.
    std::optional<Event> operator()(const Event& event);
    std::optional<SavedRehearsal> operator()(const SavedRehearsal& rehearsal) const {
        return withTextsEdited(rehearsal, m_edits);
    }
    /// For a text that is only shown.
    std::optional<std::string> hidden(std::string_view text) { return respelt(text, Use::Shown); }

private:
    enum class Use : std::uint8_t { Shown, Replayed };

    std::optional<std::string> respelt(std::string_view text, Use use);
    std::size_t folderLengthAt(std::string_view text, std::size_t start);
    bool isFolder(std::string_view path);
    bool isBesideProgram(std::string_view path) const;
    std::string shortened(std::string_view path) const;
    std::string encoded(std::string_view path, std::size_t folderLength) const;

    TextEdits m_edits;
    std::string m_home;
    std::string m_programFolder;
    std::vector<std::string> m_rootEntries; ///< Such as "/home".
    std::map<std::string, bool, std::less<>> m_isFolder;
};

/// Turns folder codes into paths again.
class PathRestorer {
public:
    /// The folder of the recording stands in for those that this machine lacks.
    explicit PathRestorer(const std::string& recording);
    PathRestorer(const PathRestorer&) = delete;
    PathRestorer& operator=(const PathRestorer&) = delete;

    /// Takes an `Event` or a `SavedRehearsal`. Gives nothing for one without a folder code.
    template <class T>
    std::optional<T> operator()(const T& original) const {
        return withTextsEdited(original, m_edits);
    }

private:
    std::optional<std::string> decoded(std::string_view text);

    TextEdits m_edits;
    std::string m_fallback;
    std::map<std::string, std::string> m_folders; ///< By their hashes.
};

} // namespace flowstep

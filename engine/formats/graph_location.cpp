#include "engine/formats/graph_location.h"

#include "engine/formats/checkpoint.h"
#include "engine/formats/checkpoint_state.h"
#include "engine/formats/checkpoint_v1.h"
#include "engine/formats/file_streams.h"
#include "engine/formats/files.h"
#include "engine/formats/sorted_table.h"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

namespace flowstep::formats {
namespace {

namespace fs = std::filesystem;

/// Whether any file of a checkpoint of either version is there, whole or not.
bool hasPartOfCheckpoint(const std::string& prefix) {
    std::error_code error;
    const fs::path folder = fs::path(prefix).parent_path();
    if (!fs::is_directory(folder.empty() ? "." : folder, error))
        return false;
    const std::string stem = literalPattern(prefix);
    return checkpointExists(prefix) || isTableFile(prefix) ||
           !matchingFiles(stem + R"(.data-?????-of-?????)").empty() ||
           !matchingFiles(stem + R"(-?????-of-?????)").empty();
}

/// Whether the list in its folder says that weights were saved under that name.
bool isListedAsCheckpoint(const fs::path& prefix) {
    try {
        const auto state = readCheckpointState(prefix.parent_path());
        return state && std::ranges::any_of(state->all, [&](const std::string& path) {
                   return fs::path(withoutShardSuffix(path)).filename() == prefix.filename();
               });
    } catch (const Error&) { // A list that cannot be read must not keep the graph from opening.
        return false;
    }
}

/// For any file of a checkpoint.
std::string prefixOf(std::string path) {
    return RE2::Replace(&path, R"(\.(index|meta|data-\d+-of-\d+)$)", "") ? path
                                                                         : withoutShardSuffix(path);
}

std::string checkpointIn(const fs::path& folder) {
    if (hasPartOfCheckpoint(folder / "variables/variables"))
        return folder / "variables/variables";
    // The list may name the place where the folder once lay.
    if (const auto state = readCheckpointState(folder))
        for (const fs::path& path :
             {folder / fs::path(state->latest).filename(), fs::path(state->latest)})
            if (std::string prefix = withoutShardSuffix(path); hasPartOfCheckpoint(prefix))
                return prefix;
    fs::path newest;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder))
        if ((entry.path().extension() == ".index" || isTableFile(entry.path())) &&
            (newest.empty() || fs::last_write_time(newest) < entry.last_write_time()))
            newest = entry.path();
    return prefixOf(newest);
}

Strings eventsFilesIn(const fs::path& folder) {
    Strings files;
    for (const auto& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied))
        if (entry.path().filename().string().find("tfevents") != std::string::npos)
            files.push_back(entry.path());
    // Their names hold the time at which they were begun.
    std::ranges::sort(files, std::greater(), [](const fs::path& file) { return file.filename(); });
    return files;
}

} // namespace

bool isProgramFile(const std::string& path) {
    if (RE2::PartialMatch(path, R"(\.(pyw?|ipynb)$)"))
        return true;
    if (!fs::is_regular_file(path) ||
        RE2::PartialMatch(path, R"(\.(pb|pbtxt|meta|txt|json|csv|md)$)"))
        return false;
    // Any other text is a script, unless it has a field that a graph's text would begin with.
    const RE2 noScript(
        R"([\x00-\x08]|(?m)^(\xEF\xBB\xBF)?\s*(node|library|versions|graph_def|meta_\w+|)"
        R"(saved_model_\w+|model_checkpoint_path)\s*[:{<])",
        RE2::Latin1);
    return !RE2::PartialMatch(InputFile(path).read(1 << 16), noScript);
}

std::string checkpointAt(const std::string& path) {
    const fs::path file(path);
    if (fs::is_directory(file))
        return checkpointIn(file);
    if (file.filename() == "checkpoint" && fs::exists(file))
        return checkpointIn(file.parent_path());
    const std::string prefix = prefixOf(path);
    // A graph or a log may have the name of a checkpoint's prefix, or of a shard.
    const bool isOtherFile =
        prefix == withoutShardSuffix(path) && fs::exists(file) && !isTableFile(path);
    return !isOtherFile && hasPartOfCheckpoint(prefix) ? prefix : "";
}

std::string checkpointBeside(const std::string& graphFile, bool isSavedModel) {
    fs::path file(graphFile);
    const bool isMeta = file.extension() == ".meta";
    const std::string prefix =
        isSavedModel ? file.parent_path() / "variables/variables" : file.replace_extension();
    return hasPartOfCheckpoint(prefix) ||
                   (isMeta && (fs::is_regular_file(prefix) || isListedAsCheckpoint(prefix)))
               ? prefix
               : "";
}

Strings graphFilesAt(const std::string& path) {
    const fs::path place(path);
    const bool isFolder = fs::is_directory(place);
    for (const char* name : {"saved_model.pb", "saved_model.pbtxt"})
        if (isFolder && fs::exists(place / name))
            return {place / name};
    const std::string checkpoint = checkpointAt(path);
    if (!checkpoint.empty() && fs::exists(checkpoint + ".meta"))
        return {checkpoint + ".meta"};
    if (isFolder)
        return eventsFilesIn(place);
    return checkpoint.empty() ? Strings{path} : Strings();
}

} // namespace flowstep::formats

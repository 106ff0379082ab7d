#include "engine/formats/graph_location.h"

#include "engine/formats/checkpoint.h"
#include "engine/formats/checkpoint_state.h"
#include "engine/formats/file_streams.h"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

namespace flowstep::formats {
namespace {

namespace fs = std::filesystem;

std::string checkpointIn(const fs::path& folder) {
    if (checkpointExists(folder / "variables/variables"))
        return folder / "variables/variables";
    // The list may name the place where the folder once lay.
    if (const auto state = readCheckpointState(folder))
        for (const fs::path& prefix :
             {folder / fs::path(state->latest).filename(), fs::path(state->latest)})
            if (checkpointExists(prefix))
                return prefix;
    fs::path newest;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder))
        if (entry.path().extension() == ".index" &&
            (newest.empty() || fs::last_write_time(newest) < entry.last_write_time()))
            newest = entry.path();
    return newest.replace_extension();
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
    std::string prefix = path;
    RE2::Replace(&prefix, R"(\.(index|meta|data-\d+-of-\d+)$)", "");
    return checkpointExists(prefix) && (prefix != path || !fs::exists(file)) ? prefix : "";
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

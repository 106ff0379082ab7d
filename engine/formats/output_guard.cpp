#include "engine/formats/output_guard.h"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

namespace flowstep::formats {
namespace {

constexpr const char* checkpointEnding = R"(\.(index|meta|data-\d+-of-\d+)$)";

Strings modelFilesIn(const std::filesystem::path& folder) {
    const RE2 modelFile(
        fmt::format(R"({}|\.pb(txt)?$|tfevents|/checkpoint$|/assets[^/]*/)", checkpointEnding),
        RE2::Latin1);
    Strings files;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator
             entry(folder, std::filesystem::directory_options::skip_permission_denied, error),
         end;
         entry != end; entry.increment(error))
        if (RE2::PartialMatch("/" + entry->path().lexically_relative(folder).string(), modelFile))
            files.push_back(entry->path());
    return files;
}

Strings filesOfCheckpoint(std::string prefix) {
    const RE2 ending(checkpointEnding, RE2::Latin1);
    RE2::Replace(&prefix, ending, "");
    const std::filesystem::path place(prefix);
    Strings files;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(
             place.has_parent_path() ? place.parent_path() : ".", error))
        if (std::string name = entry.path().filename();
            (RE2::Replace(&name, ending, "") && name == place.filename()) || name == "checkpoint")
            files.push_back(entry.path());
    return files;
}

[[noreturn]] void refuseToReplace(const std::string& output) {
    fail(ErrorCode::InvalidArgument,
         "'{}' is part of the input, and would be written over. Choose another place.", output);
}

} // namespace

bool isPartOfInput(const std::string& output, const std::string& input) {
    std::error_code error;
    if (input.empty() || !std::filesystem::exists(output, error))
        return false;
    const auto isOutput = [&](const std::string& file) {
        return std::filesystem::equivalent(file, output, error);
    };
    return isOutput(input) || std::ranges::any_of(std::filesystem::is_directory(input, error)
                                                      ? modelFilesIn(input)
                                                      : filesOfCheckpoint(input),
                                                  isOutput);
}

OutputGuard::OutputGuard(const Strings& outputs, const Strings& inputs) : m_outputs(outputs) {
    for (const std::string& output : outputs)
        for (const std::string& input : inputs)
            if (isPartOfInput(output, input))
                refuseToReplace(output);
}

void OutputGuard::requireUnread() const {
    if (const std::optional<std::string> output = m_outputs.nextRead())
        refuseToReplace(*output);
}

} // namespace flowstep::formats

#include "engine/formats/checkpoint_state.h"

#include "engine/formats/files.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/checkpoint.pb.h"

#include <filesystem>

namespace flowstep::formats {

namespace fs = std::filesystem;

std::optional<CheckpointState> readCheckpointState(const std::string& folder,
                                                   const std::string& fileName) {
    const fs::path path = fs::path(folder) / fileName;
    if (std::error_code error; !fs::is_regular_file(path, error))
        return std::nullopt;
    proto::CheckpointState message;
    parseText(readFile(path), message, path.string());
    if (message.model_checkpoint_path().empty())
        fail(ErrorCode::Value, "'{}' names no checkpoint.", path.string());
    CheckpointState state{fs::path(folder) / message.model_checkpoint_path()};
    for (const std::string& prefix : message.all_model_checkpoint_paths())
        state.all.push_back(fs::path(folder) / prefix);
    return state;
}

void writeCheckpointState(const std::string& folder, const CheckpointState& state,
                          const std::string& fileName, bool makesRelative) {
    const fs::path base = folder.empty() ? "." : folder;
    const auto written = [&](const fs::path& prefix) -> std::string {
        if (prefix.is_absolute() && !makesRelative)
            return prefix;
        const auto whole = [](const fs::path& path) {
            return fs::absolute(path).lexically_normal();
        };
        return whole(prefix).lexically_relative(whole(base));
    };
    proto::CheckpointState message;
    message.set_model_checkpoint_path(written(state.latest));
    for (const std::string& prefix : state.all)
        message.add_all_model_checkpoint_paths(written(prefix));
    if (state.all.empty() || state.all.back() != state.latest)
        message.add_all_model_checkpoint_paths(written(state.latest));
    replaceFile(base / fileName, message.DebugString());
}

} // namespace flowstep::formats

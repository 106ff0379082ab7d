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
    state.times.assign(message.all_model_checkpoint_timestamps().begin(),
                       message.all_model_checkpoint_timestamps().end());
    state.lastPreservedTime = message.last_preserved_timestamp();
    return state;
}

} // namespace flowstep::formats

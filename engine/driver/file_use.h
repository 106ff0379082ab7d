#pragma once

#include "engine/runtime/plan.h"

namespace flowstep {

/// Each allows those before it. To move or delete a file is to write.
enum class FileAccess : std::uint8_t { None, Read, Write };

struct FileUse {
    FileAccess access = FileAccess::None;
    const Node* op = nullptr;
};

/// The most that a run would do with files, and an op by which it would.
FileUse fileUseOf(const RunSignature& signature);

/// All that the graph's queue runners may run.
Nodes opsOfRunners(const Graph& graph);

} // namespace flowstep

#pragma once

#include "engine/graph/attr.h"
#include "engine/platform/read_watch.h"

// Keeps a command from writing over what it reads.
namespace flowstep::formats {

/// Whether `output` is that input, by whichever path or link. A checkpoint stands for all its
/// files, and a folder for the graphs, checkpoints, logs and assets in it.
bool isPartOfInput(const std::string& output, const std::string& input);

/// Stands from before a command reads anything until it writes. A program or a graph chooses its
/// own inputs, so the guard also watches whether the files that would be replaced are read.
class OutputGuard {
public:
    /// Fails if an output is part of an input.
    OutputGuard(const Strings& outputs, const Strings& inputs);

    /// Fails if an output has been read meanwhile.
    void requireUnread() const;

private:
    ReadWatch m_outputs;
};

} // namespace flowstep::formats

#pragma once

#include "engine/protocol/event.h"
#include "engine/protocol/rehearsal.h"
#include "engine/protocol/reply.h"

#include <functional>

// The texts in events that come from a program's data or from its machine. A program's own source
// and the names of its nodes are not among them.
namespace flowstep {

/// Gives the text that takes the place of another, or nothing to keep that.
using TextEdit = std::function<std::optional<std::string>(std::string_view)>;

struct TextEdits {
    TextEdit shown; ///< For what is only shown: output, messages, locals and string tensors.
    TextEdit file;  ///< For the path of a source file, a graph or a checkpoint.
    TextEdit given; ///< For what the user gave, and a replay gives again: arguments and feeds.
};

/// These give nothing if the edits change nothing. An edit may be missing.
std::optional<Event> withTextsEdited(const Event& event, const TextEdits& edits);
std::optional<Reply> withTextsEdited(const Reply& reply, const TextEdits& edits);
std::optional<SavedRehearsal> withTextsEdited(const SavedRehearsal& rehearsal,
                                              const TextEdits& edits);
/// Gives no value if the edit changes nothing.
Tensor withTextsEdited(const Tensor& tensor, const TextEdit& edit);

} // namespace flowstep

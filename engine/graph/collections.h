#pragma once

#include "engine/graph/node.h"

#include <map>
#include <memory>

namespace flowstep {

struct QueueRunner;
struct Variable;

/// Anything else that a program collects, such as a Python object. The program's side keeps it
/// under this number.
enum class ForeignItem : std::int64_t {};
using CollectionItem =
    std::variant<Output, const Node*, const Variable*, const QueueRunner*, ForeignItem>;

namespace collection {
inline constexpr const char* globalVariables = "variables";
inline constexpr const char* localVariables = "local_variables";
inline constexpr const char* trainableVariables = "trainable_variables";
inline constexpr const char* modelVariables = "model_variables";
inline constexpr const char* movingAverageVariables = "moving_average_variables";
inline constexpr const char* globalStep = "global_step";
inline constexpr const char* queueRunners = "queue_runners";
inline constexpr const char* losses = "losses";
inline constexpr const char* summaries = "summaries";
inline constexpr const char* tableInitializers = "table_initializer";
inline constexpr const char* trainOp = "train_op";
inline constexpr const char* updateOps = "update_ops";
} // namespace collection

using Collections = std::map<std::string, std::vector<CollectionItem>, std::less<>>;

} // namespace flowstep

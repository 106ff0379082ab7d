#include "engine/graph/dataset_services.h"

#include "engine/graph/constant_value.h"

namespace flowstep {

std::optional<QueueLayout> stageLayoutOf(const Node& node) {
    const std::string_view type = node.type();
    QueueLayout layout{QueueKind::Batch};
    std::size_t sizeInput = 1;
    if (type == "ShuffleDataset" || type == "ShuffleAndRepeatDataset")
        layout.kind = QueueKind::ShuffleBuffer;
    else if (type == "PrefetchDataset")
        layout.kind = QueueKind::PrefetchBuffer;
    else if (type == "ExperimentalMapAndBatchDataset")
        sizeInput = node.inputs.size() - 3;
    else if (!type.starts_with("BatchDataset") && !type.starts_with("PaddedBatchDataset"))
        return std::nullopt;
    const auto size =
        sizeInput < node.inputs.size() ? constantValue(node.inputs[sizeInput]) : std::nullopt;
    if (size && size->size() == 1 && isInteger(size->dtype()))
        layout.capacity = size->toInt();
    return layout;
}

} // namespace flowstep

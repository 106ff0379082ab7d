#include "ui/layout/stages.h"

#include <algorithm>

namespace flowstep {

bool isIterator(const event::NodeAdded& node) {
    return node.type == "IteratorV2" || node.type == "Iterator" || node.type == "OneShotIterator";
}

bool linksStages(const event::NodeAdded& source, const event::NodeAdded& consumer) {
    return isDatasetOp(source) || (isIterator(source) && (consumer.type == "MakeIterator" ||
                                                          consumer.type == "IteratorGetNext"));
}

std::string_view methodOf(const event::NodeAdded& stage) {
    // By the start of the type, which may end in a version.
    constexpr std::pair<std::string_view, std::string_view> methods[] = {
        {"CacheDataset", "cache"},
        {"ConcatenateDataset", "concatenate"},
        {"FilterDataset", "filter"},
        {"FlatMapDataset", "flat_map"},
        {"InterleaveDataset", "interleave"},
        {"MapDataset", "map"},
        {"ParallelInterleaveDataset", "interleave"},
        {"ParallelMapDataset", "map"},
        {"RangeDataset", "range"},
        {"RepeatDataset", "repeat"},
        {"ShardDataset", "shard"},
        {"SkipDataset", "skip"},
        {"TakeDataset", "take"},
        {"TensorDataset", "from_tensors"},
        {"TensorSliceDataset", "from_tensor_slices"},
        {"ZipDataset", "zip"}};
    const auto* found = std::ranges::find_if(
        methods, [&](const auto& entry) { return stage.type.starts_with(entry.first); });
    return found != std::end(methods) ? found->second : std::string_view();
}

} // namespace flowstep

#include "engine/graph/op_registry.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/graph_function.h"

namespace flowstep {
namespace {

using namespace data;

void map(KernelContext& k) {
    const GraphFunction function(k);
    Dataset& dataset = setDataset(k, mapped(k, function));
    dataset.isMap = true;
    function.mark(dataset);
}

void mapInParallel(KernelContext& k) {
    checkedParallelism(k, k.inputCount() - 1);
    map(k);
}

void filter(KernelContext& k) {
    const GraphFunction test(k);
    test.mark(setDataset(k, [test, input = datasetOf(k.input(0))](const Pass& pass) {
        return Cursor(
            [testing = Application(test, pass, input->open(pass))](Puller& puller) mutable -> Next {
                while (const Next verdict = testing.next(puller))
                    if (verdict->front().item<bool>())
                        return testing.takeArguments();
                return std::nullopt;
            });
    }));
}

/// Turns each element into a dataset, and takes a block from each of several of those in turn.
struct Interleaving {
    Next operator()(Puller& puller) {
        while (!isDrained || openCount > 0) {
            if (place == slots.size())
                slots.emplace_back();
            std::optional<Cursor>& slot = slots[place];
            if (!slot && !isDrained)
                refill(slot, puller);
            Next element = slot ? slot->next(puller) : Next();
            if (puller.isWaiting())
                break;
            if (slot && !element) {
                slot.reset();
                --openCount;
            }
            if (!element || ++taken == blockLength) {
                place = (place + 1) % cycleLength;
                taken = 0;
            }
            if (element)
                return element;
        }
        return std::nullopt;
    }

    void refill(std::optional<Cursor>& slot, Puller& puller) {
        const Next made = making.next(puller);
        if (puller.isWaiting())
            return;
        isDrained = !made;
        if (isDrained) {
            cycleLength = std::max<std::int64_t>(std::ssize(slots), 1);
            return;
        }
        const std::int64_t branch = branchesBySlot ? static_cast<std::int64_t>(place) : madeCount++;
        slot = datasetOf(made->front())->open(pass.nested(branch));
        ++openCount;
    }

    Application making;
    std::int64_t cycleLength;
    std::int64_t blockLength;
    bool branchesBySlot; ///< Otherwise each dataset that it makes is a branch of its own.
    Pass pass;
    std::vector<std::optional<Cursor>> slots;
    std::size_t place = 0;
    std::int64_t taken = 0;
    std::int64_t openCount = 0;
    std::int64_t madeCount = 0;
    bool isDrained = false;
};

void setInterleaved(KernelContext& k, std::int64_t cycleLength, std::int64_t blockLength,
                    bool branchesBySlot) {
    require(cycleLength > 0 && blockLength > 0, "cycle_length and block_length must be above 0.");
    const GraphFunction function(k);
    function.mark(setDataset(k, [=, input = datasetOf(k.input(0))](const Pass& pass) {
        return Cursor(Interleaving{Application(function, pass, input->open(pass)), cycleLength,
                                   blockLength, branchesBySlot, pass});
    }));
}

void flatMap(KernelContext& k) {
    setInterleaved(k, 1, 1, false);
}

/// The position of the first input after those that the function captures.
int firstSetting(const KernelContext& k) {
    return 1 + static_cast<int>(k.attr<DTypes>("Targuments").size());
}

void interleave(KernelContext& k) {
    const int first = firstSetting(k);
    setInterleaved(k, k.input(first).toInt(), k.input(first + 1).toInt(), true);
}

void interleaveInParallel(KernelContext& k) {
    const int first = firstSetting(k);
    const std::int64_t cycleLength = k.input(first).toInt();
    require(checkedParallelism(k, first + 2) <= cycleLength,
            "num_parallel_calls cannot be above cycle_length, which is {}.", cycleLength);
    setInterleaved(k, cycleLength, k.input(first + 1).toInt(), false);
}

} // namespace

// The order of the elements is always the fixed one, which "sloppy" allows too.
void addDatasetFunctionOps(OpRegistry& registry) {
    constexpr std::string_view unary =
        "input_dataset: variant, other_arguments: Targuments -> handle: variant";
    constexpr std::string_view attributes =
        "arguments: list(string) = []; results: list(string) = []; Targuments: list(type); "
        "output_types: list(type) >= 1; output_shapes: list(shape) >= 1";
    constexpr std::string_view interleaves =
        "Turns each element into a dataset, and takes from several in turn.";
    for (
        const OpDef& op : {
            datasetOp(
                "MapDataset", "Applies a function to each element of a dataset.", unary, map,
                "arguments: list(string) = []; results: list(string) = []; Targuments: list(type); "
                "output_types: list(type) >= 1; output_shapes: list(shape) >= 1; "
                "use_inter_op_parallelism: bool = true; preserve_cardinality: bool = false"),
            datasetOp(
                "ParallelMapDataset", "Applies a function to each element, and keeps their order.",
                "input_dataset: variant, other_arguments: Targuments, "
                "num_parallel_calls: int32 -> handle: variant",
                mapInParallel,
                "arguments: list(string) = []; results: list(string) = []; Targuments: list(type); "
                "output_types: list(type) >= 1; output_shapes: list(shape) >= 1; "
                "use_inter_op_parallelism: bool = true; sloppy: bool = false; "
                "preserve_cardinality: bool = false"),
            datasetOp("FilterDataset", "Keeps the elements for which a function gives true.", unary,
                      filter, attributes),
            datasetOp("FlatMapDataset",
                      "Turns each element into a dataset, and gives those one after another.",
                      unary, flatMap, attributes),
            datasetOp("InterleaveDataset", interleaves,
                      "input_dataset: variant, other_arguments: Targuments, cycle_length: int64, "
                      "block_length: int64 -> handle: variant",
                      interleave, attributes),
            datasetOp(
                "ParallelInterleaveDatasetV2", interleaves,
                "input_dataset: variant, other_arguments: Targuments, cycle_length: int64, "
                "block_length: int64, num_parallel_calls: int64 -> handle: variant",
                interleaveInParallel,
                "arguments: list(string) = []; results: list(string) = []; Targuments: list(type); "
                "output_types: list(type) >= 1; output_shapes: list(shape) >= 1; "
                "sloppy: bool = false"),
            datasetOp("ExperimentalParallelInterleaveDataset", interleaves,
                      "input_dataset: variant, other_arguments: Targuments, cycle_length: int64, "
                      "block_length: int64, sloppy: bool, buffer_output_elements: int64, "
                      "prefetch_input_elements: int64 -> handle: variant",
                      interleave, attributes),
        })
        registry.add(op);
}

} // namespace flowstep

#include "engine/graph/op_registry.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/graph_function.h"

namespace flowstep {
namespace {

using namespace data;

void map(KernelContext& k) {
    setTransformed(k, [function = GraphFunction(k)](Cursor& input, SessionServices& session) {
        const Next element = input.next(session);
        try {
            return element ? function(session, *element) : Next();
        } catch (const Error& error) {
            // This is how a function, such as one that calls a Python generator, ends the dataset.
            if (error.code() != ErrorCode::OutOfRange)
                throw;
            return Next();
        }
    });
}

void filter(KernelContext& k) {
    setTransformed(k, [keeps = GraphFunction(k)](Cursor& input, SessionServices& session) {
        Next element = input.next(session);
        while (element && !keeps.single(session, *element).item<bool>())
            element = input.next(session);
        return element;
    });
}

/// Turns each element into a dataset, and takes a block from each of several of those in turn.
struct Interleaving {
    Next operator()(SessionServices& session) {
        while (!isDrained || openCount > 0) {
            if (place == slots.size())
                slots.emplace_back();
            std::optional<Cursor>& slot = slots[place];
            if (!slot && !isDrained)
                refill(slot, session);
            Next element = slot ? slot->next(session) : Next();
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

    void refill(std::optional<Cursor>& slot, SessionServices& session) {
        const Next element = input.next(session);
        isDrained = !element;
        if (isDrained) {
            cycleLength = std::max<std::int64_t>(std::ssize(slots), 1);
            return;
        }
        slot = datasetOf(function.single(session, *element))->open(*tour);
        ++openCount;
    }

    GraphFunction function;
    std::int64_t cycleLength;
    std::int64_t blockLength;
    Tour* tour = nullptr;
    Cursor input;
    std::vector<std::optional<Cursor>> slots;
    std::size_t place = 0;
    std::int64_t taken = 0;
    std::int64_t openCount = 0;
    bool isDrained = false;
};

void setInterleaved(KernelContext& k, std::int64_t cycleLength, std::int64_t blockLength) {
    require(cycleLength > 0 && blockLength > 0, "cycle_length and block_length must be above 0.");
    setDataset(k, [=, function = GraphFunction(k), input = datasetOf(k.input(0))](Tour& tour) {
        return Cursor(Interleaving{function, cycleLength, blockLength, &tour, input->open(tour)});
    });
}

void flatMap(KernelContext& k) {
    setInterleaved(k, 1, 1);
}

void interleave(KernelContext& k) {
    setInterleaved(k, k.input(k.inputCount() - 2).toInt(), k.input(k.inputCount() - 1).toInt());
}

} // namespace

void addDatasetFunctionOps(OpRegistry& registry) {
    const auto add = [&](std::string_view type, std::string_view explanation, auto kernel,
                         std::string_view signature = "input_dataset: variant, other_arguments: "
                                                      "Targuments -> handle: variant") {
        registry.add(datasetOp(type, explanation, signature, kernel,
                               "arguments: list(string) = []; results: list(string) = []; "
                               "Targuments: list(type); output_types: list(type); "
                               "output_shapes: list(shape)"));
    };
    add("MapDataset", "Applies a function to each element of a dataset.", map);
    add("ParallelMapDataset", "Applies a function to each element, and keeps their order.", map,
        "input_dataset: variant, other_arguments: Targuments, num_parallel_calls: int32 -> "
        "handle: variant");
    add("FilterDataset", "Keeps the elements for which a function gives true.", filter);
    add("FlatMapDataset", "Turns each element into a dataset, and gives those one after another.",
        flatMap);
    add("InterleaveDataset", "Turns each element into a dataset, and takes from several in turn.",
        interleave,
        "input_dataset: variant, other_arguments: Targuments, cycle_length: int64, "
        "block_length: int64 -> handle: variant");
}

} // namespace flowstep

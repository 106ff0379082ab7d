#include "engine/graph/op_registry.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/producer.h"
#include "engine/ops/data/stage_buffer.h"

#include <utility>

namespace flowstep {
namespace {

using namespace data;

Philox streamSeededBy(Philox& seeds) {
    const std::uint32_t seed = seeds.nextWord();
    return {seed, seeds.nextWord()};
}

/// From the inputs 1 to 3: the size of the buffer, and two seeds.
struct Shuffling {
    explicit Shuffling(KernelContext& k)
        : stage(&k.node()), input(datasetOf(k.input(0))), size(k.input(1).toInt()),
          start(k.input(2).toInt(), k.input(3).toInt()) {
        require(size > 0, "The buffer_size of a shuffle must be above 0, not {}.", size);
        if (k.input(2).toInt() == 0 && k.input(3).toInt() == 0)
            start = streamSeededBy(k.session().randomStream());
    }

    /// An opener whose passes all draw from one random stream.
    Opener operator()() const {
        return [*this, random = std::make_shared<Philox>(start)](const Pass& pass) {
            return open(pass, random);
        };
    }

    Cursor open(const Pass& pass, std::shared_ptr<Philox> random) const {
        const auto buffer = std::make_shared<StageBuffer>(
            *pass.iterator, stage, QueueLayout{QueueKind::ShuffleBuffer, size});
        return Cursor([cursor = input->open(pass), size = size, buffer,
                       random = std::move(random)](Puller& puller) mutable {
            for (Next more; buffer->size() < size && (more = cursor.next(puller));)
                buffer->put(std::move(*more));
            return buffer->size() == 0 || puller.isWaiting()
                       ? Next()
                       : buffer->take(random->nextWord() % buffer->size());
        });
    }

    const Node* stage;
    DatasetPtr input;
    std::int64_t size;
    Philox start;
};

void shuffle(KernelContext& k) {
    const Shuffling how(k);
    const bool reshuffles = k.attr<bool>("reshuffle_each_iteration");
    Dataset& dataset = setDataset(k, [=, id = k.node().id](const Pass& pass) {
        Philox& seeds =
            pass.iterator->shuffleSeeds.try_emplace({id, pass.branches}, how.start).first->second;
        return how.open(pass,
                        std::make_shared<Philox>(reshuffles ? streamSeededBy(seeds) : how.start));
    });
    if (reshuffles)
        dataset.fuseWithRepeat = how;
}

/// A negative count means no end, unless a pass is empty.
Cursor repeated(Opener open, const Pass& pass, std::int64_t count) {
    return Cursor([open = std::move(open), pass, count, cursor = Cursor(),
                   awaitsFirst = false](Puller& puller) mutable {
        bool isFirst = std::exchange(awaitsFirst, false);
        Next element = cursor.next(puller);
        if (!element && !puller.isWaiting() && !isFirst && count != 0) {
            count -= count > 0 ? 1 : 0;
            cursor = open(pass);
            isFirst = true;
            element = cursor.next(puller);
        }
        awaitsFirst = isFirst && puller.isWaiting();
        return element;
    });
}

void repeat(KernelContext& k) {
    const std::int64_t count = k.input(1).toInt();
    if (count == 1)
        return setUnchanged(k);
    setDataset(k, [input = datasetOf(k.input(0)), count](const Pass& pass) {
        const bool fuses = pass.iterator->isOptimized && input->fuseWithRepeat;
        return repeated(fuses ? input->fuseWithRepeat() : input->open, pass, count);
    });
}

void shuffleAndRepeat(KernelContext& k) {
    const std::int64_t count = k.input(4).toInt();
    require(count > 0 || count == -1, "The count must be above 0, or -1 for no end, not {}.",
            count);
    setDataset(
        k, [how = Shuffling(k), count](const Pass& pass) { return repeated(how(), pass, count); });
}

void take(KernelContext& k) {
    if (k.input(1).toInt() < 0)
        return setUnchanged(k);
    setTransformed(k, [left = k.input(1).toInt()](Cursor& input, Puller& puller) mutable {
        Next element = left > 0 ? input.next(puller) : Next();
        left -= element ? 1 : 0; // An element that fails is not counted.
        return element;
    });
}

/// Drops `first` elements, and then `between` after each that it gives. A negative count is all.
void setSkipping(KernelContext& k, std::int64_t first, std::int64_t between) {
    setTransformed(k, [left = first, between](Cursor& input, Puller& puller) mutable {
        while (left != 0 && input.next(puller))
            --left;
        Next element = puller.isWaiting() ? Next() : input.next(puller);
        if (element)
            left = between;
        return element;
    });
}

void skip(KernelContext& k) {
    if (k.input(1).toInt() == 0)
        return setUnchanged(k);
    setSkipping(k, k.input(1).toInt(), 0);
}

void shard(KernelContext& k) {
    const std::int64_t count = k.input(1).toInt();
    const std::int64_t index = k.input(2).toInt();
    require(0 <= index && index < count, "There is no shard {} among {}.", index, count);
    setSkipping(k, index, count - 1);
}

void prefetch(KernelContext& k) {
    require(k.input(1).toInt() >= -1, "The buffer_size cannot be {}.", k.input(1).toInt());
    if (k.input(1).toInt() == 0)
        return setUnchanged(k);
    const DatasetPtr input = datasetOf(k.input(0));
    // No schedule could tell whether such elements were made ahead.
    if (k.session().datasets().isDirected() && !input->hasEffects)
        return setTransformed(k, &Cursor::next);
    // AUTOTUNE starts with one.
    const std::int64_t ahead = std::max<std::int64_t>(k.input(1).toInt(), 1);
    setDataset(k, [input, ahead, stage = &k.node()](const Pass& pass) {
        return produced(input->open(pass), *pass.iterator, stage, ahead);
    }).callsFunctions = false;
}

void concatenate(KernelContext& k) {
    setDataset(
        k, [first = datasetOf(k.input(0)), second = datasetOf(k.input(1))](const Pass& pass) {
            return Cursor([head = first->open(pass.branch(0)),
                           tail = second->open(pass.branch(1))](Puller& puller) mutable {
                Next element = head.next(puller);
                return element || puller.isWaiting() ? std::move(element) : tail.next(puller);
            });
        });
}

void zip(KernelContext& k) {
    setDataset(k, [handles = inputsFrom(k, 0, k.inputCount())](const Pass& pass) {
        std::vector<Cursor> inputs;
        inputs.reserve(handles.size());
        for (const Tensor& handle : handles)
            inputs.push_back(datasetOf(handle)->open(pass.branch(std::ssize(inputs))));
        return Cursor([inputs = std::move(inputs),
                       gathered = std::vector<Element>()](Puller& puller) mutable -> Next {
            // If an input fails, the parts before it are lost.
            std::vector<Element> parts = std::exchange(gathered, {});
            while (parts.size() < inputs.size()) {
                Next part = inputs[parts.size()].next(puller);
                if (!part) {
                    gathered = std::move(parts);
                    return std::nullopt;
                }
                parts.push_back(std::move(*part));
            }
            Element joined;
            for (const Element& part : parts)
                joined.insert(joined.end(), part.begin(), part.end());
            return joined;
        });
    });
}

void optimize(KernelContext& k) {
    const auto names = k.input(1).values<std::string>();
    const bool fuses = std::ranges::count(names, "shuffle_and_repeat_fusion") > 0;
    setDataset(k, [input = datasetOf(k.input(0)), fuses](const Pass& pass) {
        pass.iterator->isOptimized = fuses;
        return input->open(pass);
    });
}

} // namespace

void addDatasetOrderOps(OpRegistry& registry) {
    constexpr std::string_view counted = "input_dataset: variant, count: int64 -> handle: variant";
    for (const OpDef& op : {
             datasetOp("ShuffleDataset",
                       "Fills a buffer with elements, and draws from it at random.",
                       "input_dataset: variant, buffer_size: int64, seed: int64, seed2: int64 -> "
                       "handle: variant",
                       shuffle,
                       "reshuffle_each_iteration: bool = true; output_types: list(type) >= 1; "
                       "output_shapes: list(shape) >= 1"),
             datasetOp("ShuffleAndRepeatDataset",
                       "Goes through a dataset several times, each time in a new random order.",
                       "input_dataset: variant, buffer_size: int64, seed: int64, seed2: int64, "
                       "count: int64 -> handle: variant",
                       shuffleAndRepeat),
             datasetOp("RepeatDataset", "Goes through a dataset several times, or for ever.",
                       counted, repeat),
             datasetOp("TakeDataset", "Keeps only the first elements of a dataset.", counted, take),
             datasetOp("SkipDataset", "Drops the first elements of a dataset.", counted, skip),
             datasetOp("ShardDataset", "Keeps every n-th element of a dataset.",
                       "input_dataset: variant, num_shards: int64, index: int64 -> handle: variant",
                       shard,
                       "require_non_empty: bool == false; "
                       "output_types: list(type) >= 1; output_shapes: list(shape) >= 1"),
             datasetOp("PrefetchDataset", "Has a thread of its own prepare elements ahead.",
                       "input_dataset: variant, buffer_size: int64 -> handle: variant", prefetch,
                       "slack_period: int = 0; "
                       "output_types: list(type) >= 1; output_shapes: list(shape) >= 1"),
             datasetOp("ConcatenateDataset", "Gives one dataset and then another.",
                       "input_dataset: variant, another_dataset: variant -> handle: variant",
                       concatenate),
             datasetOp(
                 "ZipDataset", "Pairs up the elements of datasets, until one of them ends.",
                 "input_datasets: N * variant -> handle: variant", zip,
                 "N: int >= 1; output_types: list(type) >= 1; output_shapes: list(shape) >= 1"),
             datasetOp("OptimizeDataset", "Joins steps of a dataset that can be done as one.",
                       "input_dataset: variant, optimizations: string -> handle: variant", optimize,
                       "optimization_configs: list(string) = []; "
                       "output_types: list(type) >= 1; output_shapes: list(shape) >= 1"),
             datasetOp("ModelDataset",
                       "Lets TensorFlow tune a dataset's speed. The elements stay as they are.",
                       "input_dataset: variant -> handle: variant", setUnchanged,
                       "cpu_budget: int = 0; "
                       "output_types: list(type) >= 1; output_shapes: list(shape) >= 1"),
         })
        registry.add(op);
}

} // namespace flowstep

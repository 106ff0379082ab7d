#include "engine/graph/op_registry.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/dataset.h"

#include <deque>

namespace flowstep {
namespace {

using namespace data;

Philox streamSeededBy(Philox& seeds) {
    const std::uint32_t seed = seeds.nextWord();
    return {seed, seeds.nextWord()};
}

Cursor shuffled(Cursor input, std::int64_t bufferSize, std::shared_ptr<Philox> random) {
    return Cursor([input = std::move(input), bufferSize, random = std::move(random),
                   buffer = std::deque<Element>()](SessionServices& session) mutable -> Next {
        for (Next more; std::ssize(buffer) < bufferSize && (more = input.next(session));)
            buffer.push_back(std::move(*more));
        if (buffer.empty())
            return std::nullopt;
        buffer[random->nextWord() % buffer.size()].swap(buffer.front());
        Element element = std::move(buffer.front());
        buffer.pop_front();
        return element;
    });
}

void shuffle(KernelContext& k) {
    const DatasetPtr input = datasetOf(k.input(0));
    const std::int64_t size = k.input(1).toInt();
    require(size > 0, "The buffer_size of a shuffle must be above 0, not {}.", size);
    const bool isSeeded = k.input(2).toInt() != 0 || k.input(3).toInt() != 0;
    const Philox start = isSeeded ? Philox(k.input(2).toInt(), k.input(3).toInt())
                                  : streamSeededBy(k.session().randomStream());
    const bool reshuffles = k.attr<bool>("reshuffle_each_iteration");
    Dataset& dataset = setDataset(k, [=, id = k.node().id](Tour& tour) {
        Philox& seeds = tour.seedStreams.try_emplace(id, start).first->second;
        const auto random = std::make_shared<Philox>(reshuffles ? streamSeededBy(seeds) : start);
        return shuffled(input->open(tour), size, random);
    });
    if (reshuffles)
        dataset.fuseWithRepeat = [=]() -> Opener {
            return [=, random = std::make_shared<Philox>(start)](Tour& tour) {
                return shuffled(input->open(tour), size, random);
            };
        };
}

/// A negative count means no end, unless a pass is empty.
Cursor repeated(Opener open, Tour& tour, std::int64_t count) {
    return Cursor(
        [open = std::move(open), &tour, count, pass = Cursor()](SessionServices& session) mutable {
            Next element = pass.next(session);
            if (!element && count != 0) {
                count -= count > 0 ? 1 : 0;
                pass = open(tour);
                element = pass.next(session);
            }
            return element;
        });
}

void repeat(KernelContext& k) {
    const std::int64_t count = k.input(1).toInt();
    if (count == 1)
        return forwardFirstInput(k);
    setDataset(k, [input = datasetOf(k.input(0)), count](Tour& tour) {
        const bool fuses = tour.fusesShuffleAndRepeat && input->fuseWithRepeat;
        return repeated(fuses ? input->fuseWithRepeat() : input->open, tour, count);
    });
}

void take(KernelContext& k) {
    if (k.input(1).toInt() < 0)
        return forwardFirstInput(k);
    setTransformed(k, [left = k.input(1).toInt()](Cursor& input, SessionServices& session) mutable {
        return left-- > 0 ? input.next(session) : Next();
    });
}

/// Drops `first` elements, and then `between` after each that it gives. A negative count is all.
void setSkipping(KernelContext& k, std::int64_t first, std::int64_t between) {
    setTransformed(k, [left = first, between](Cursor& input, SessionServices& session) mutable {
        while (left != 0 && input.next(session))
            --left;
        Next element = input.next(session);
        left = between;
        return element;
    });
}

void skip(KernelContext& k) {
    if (k.input(1).toInt() == 0)
        return forwardFirstInput(k);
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
        return forwardFirstInput(k);
    setTransformed(k, &Cursor::next);
}

void cache(KernelContext& k) {
    using Elements = std::vector<Element>;
    const auto whole = std::make_shared<std::optional<Elements>>();
    setDataset(k, [whole, input = datasetOf(k.input(0))](Tour& tour) {
        if (whole->has_value())
            return Cursor([whole, index = std::size_t{0}](SessionServices&) mutable {
                return index < (*whole)->size() ? Next((**whole)[index++]) : Next();
            });
        return Cursor(
            [whole, pass = input->open(tour), seen = Elements()](SessionServices& session) mutable {
                Next element = pass.next(session);
                if (element)
                    seen.push_back(*element);
                else if (!whole->has_value())
                    *whole = std::move(seen);
                return element;
            });
    });
}

void concatenate(KernelContext& k) {
    setDataset(k, [first = datasetOf(k.input(0)), second = datasetOf(k.input(1))](Tour& tour) {
        return Cursor([head = first->open(tour),
                       tail = second->open(tour)](SessionServices& session) mutable {
            Next element = head.next(session);
            return element ? std::move(element) : tail.next(session);
        });
    });
}

void zip(KernelContext& k) {
    setDataset(k, [handles = inputsFrom(k, 0, k.inputCount())](Tour& tour) {
        std::vector<Cursor> inputs;
        inputs.reserve(handles.size());
        for (const Tensor& handle : handles)
            inputs.push_back(datasetOf(handle)->open(tour));
        return Cursor([inputs = std::move(inputs)](SessionServices& session) mutable -> Next {
            Element joined;
            for (Cursor& input : inputs) {
                const Next part = input.next(session);
                if (!part)
                    return std::nullopt;
                joined.insert(joined.end(), part->begin(), part->end());
            }
            return joined;
        });
    });
}

void optimize(KernelContext& k) {
    setDataset(k, [input = datasetOf(k.input(0))](Tour& tour) {
        tour.fusesShuffleAndRepeat = true;
        return input->open(tour);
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
                       "reshuffle_each_iteration: bool = true; output_types: list(type); "
                       "output_shapes: list(shape)"),
             datasetOp("RepeatDataset", "Goes through a dataset several times, or for ever.",
                       counted, repeat),
             datasetOp("TakeDataset", "Keeps only the first elements of a dataset.", counted, take),
             datasetOp("SkipDataset", "Drops the first elements of a dataset.", counted, skip),
             datasetOp("ShardDataset", "Keeps every n-th element of a dataset.",
                       "input_dataset: variant, num_shards: int64, index: int64 -> handle: variant",
                       shard),
             datasetOp("PrefetchDataset",
                       "Lets TensorFlow prepare elements ahead. Here each is made when asked for.",
                       "input_dataset: variant, buffer_size: int64 -> handle: variant", prefetch),
             datasetOp("CacheDataset", "Keeps the elements of the first whole pass for later ones.",
                       "input_dataset: variant, filename: string -> handle: variant", cache),
             datasetOp("ConcatenateDataset", "Gives one dataset and then another.",
                       "input_dataset: variant, another_dataset: variant -> handle: variant",
                       concatenate),
             datasetOp("ZipDataset", "Pairs up the elements of datasets, until one of them ends.",
                       "input_datasets: N * variant -> handle: variant", zip,
                       "N: int; output_types: list(type); output_shapes: list(shape)"),
             datasetOp("OptimizeDataset", "Joins steps of a dataset that can be done as one.",
                       "input_dataset: variant, optimizations: string -> handle: variant",
                       optimize),
             datasetOp("ModelDataset",
                       "Lets TensorFlow tune a dataset's speed. The elements stay as they are.",
                       "input_dataset: variant -> handle: variant", forwardFirstInput),
         })
        registry.add(op);
}

} // namespace flowstep

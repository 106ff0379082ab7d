#pragma once

#include "engine/graph/dataset_services.h"
#include "engine/graph/kernel_context.h"
#include "engine/graph/op_def.h"

#include <functional>
#include <map>

// A dataset op only makes a recipe. Elements are worked out when an iterator asks for them.
namespace flowstep::data {

/// One tensor per component.
using Element = std::vector<Tensor>;
using Next = std::optional<Element>;

/// Whoever asks a cursor for its next element: an op that is firing, or a thread of the dataset.
class Puller {
public:
    virtual ~Puller() = default;

    /// If this holds after a cursor has given nothing, that is not its end. Each stage must then
    /// keep its state and give nothing too, and the puller asks again later.
    bool isWaiting() const { return m_isWaiting; }

    /// It may give nothing and wait. The next pull must then ask for `results`.
    virtual Next call(const FunctionCall& function) = 0;
    virtual Element results() = 0;
    /// Waits until the function that this gives is called.
    virtual std::function<void()> wait() = 0;

protected:
    bool m_isWaiting = false;
};

/// A place in one pass over a dataset.
class Cursor {
public:
    using Step = std::function<Next(Puller&)>;

    /// One that is at its end.
    Cursor() = default;
    explicit Cursor(Step step) : m_step(std::move(step)) {}

    /// Gives nothing at the end, and from then on.
    Next next(Puller& puller);

private:
    Step m_step;
};

class StageBuffer;

/// What all passes share from one initialisation of an iterator to the next. It outlives them.
struct IteratorState {
    /// Records what that thread has done to the buffers.
    void reportStages(int thread);

    DatasetServices& services;
    /// Whether TensorFlow would fuse a shuffle with the repeat after it, and a map with the batch
    /// after it. That changes a seeded order, and which elements are lost with a failing one.
    bool isOptimized = false;
    /// Where each shuffle, by its node and its branches, takes the seeds of its passes from.
    std::map<std::pair<int, Ints>, Philox> shuffleSeeds;
    /// The streams of the seeded random ops in functions, by their nodes and copies.
    std::map<std::pair<int, Ints>, Philox> functionStreams;
    std::vector<StageBuffer*> recordedStages;
    std::vector<std::unique_ptr<StageReporter>> endedStages; ///< Not yet reported as empty.
    /// Files that a source has tried before its first record, and whether each had one.
    std::vector<std::pair<std::string, bool>> firstReads;
};

/// Tells for whom a pass over a dataset is made.
struct Pass {
    /// For one of several inputs. A dataset that is used twice draws the same numbers in both.
    Pass branch(std::int64_t index) const;
    /// For one of the datasets that a function makes.
    Pass nested(std::int64_t index) const;

    IteratorState* iterator = nullptr;
    Ints branches;
    /// The branches outside all functions. The optimizer gives each its own copy of a dataset.
    Ints copy;
};

using Opener = std::function<Cursor(const Pass&)>;

struct Dataset : Resource {
    Opener open;
    /// A shuffle has this. It makes an opener whose passes all draw from one random stream.
    std::function<Opener()> fuseWithRepeat;
    bool isMap = false;
    bool callsFunctions = false; ///< Whoever pulls from it has to run some.
    /// Its functions may wait, or may share something with other threads.
    bool hasEffects = false;
    int depth = 1;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

DatasetPtr datasetOf(const Tensor& handle);
/// Sets the kernel's output to a dataset whose passes start with `open`.
Dataset& setDataset(KernelContext& k, Opener open);
/// The same for one that reads input 0. Each pass has its own copy of `step`.
void setTransformed(KernelContext& k, std::function<Next(Cursor&, Puller&)> step);
/// The same for one that is input 0 as it is.
void setUnchanged(KernelContext& k);

/// The value of an input that tells how many calls may run at once. Only its range matters here.
std::int64_t checkedParallelism(const KernelContext& k, int input);
Element inputsFrom(const KernelContext& k, int first, std::size_t count);

OpDef datasetOp(std::string_view type, std::string_view explanation, std::string_view signature,
                void (*kernel)(KernelContext&),
                std::string_view attributes = "output_types: list(type) >= 1; "
                                              "output_shapes: list(shape) >= 1");

} // namespace flowstep::data

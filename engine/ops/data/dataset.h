#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/graph/op_def.h"

#include <functional>
#include <map>

// A dataset op only makes a recipe. Elements are worked out when an iterator asks for them.
namespace flowstep::data {

/// One tensor per component.
using Element = std::vector<Tensor>;
using Next = std::optional<Element>;

/// A place in one pass over a dataset.
class Cursor {
public:
    using Step = std::function<Next(SessionServices&)>;

    /// One that is at its end.
    Cursor() = default;
    explicit Cursor(Step step) : m_step(std::move(step)) {}

    /// Gives nothing at the end, and from then on.
    Next next(SessionServices& session);

private:
    Step m_step;
};

/// What all passes share from one initialisation of an iterator to the next. It outlives them.
struct Tour {
    /// Whether a shuffle and the repeat right after it are one, as TensorFlow's optimiser makes
    /// them. That changes the order of a seeded shuffle.
    bool fusesShuffleAndRepeat = false;
    /// Where each shuffle, by its node, takes the seeds of its passes from.
    std::map<int, Philox> seedStreams;
};

using Opener = std::function<Cursor(Tour&)>;

struct Dataset : Resource {
    Opener open;
    /// A shuffle has this. It makes an opener whose passes all draw from one random stream.
    std::function<Opener()> fuseWithRepeat;
    int depth = 1;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

DatasetPtr datasetOf(const Tensor& handle);
/// Sets the kernel's output to a dataset whose passes start with `open`.
Dataset& setDataset(KernelContext& k, Opener open);
/// The same for one that reads input 0. Each pass has its own copy of `step`.
void setTransformed(KernelContext& k, std::function<Next(Cursor&, SessionServices&)> step);

Element inputsFrom(const KernelContext& k, int first, std::size_t count);

OpDef datasetOp(std::string_view type, std::string_view explanation, std::string_view signature,
                void (*kernel)(KernelContext&),
                std::string_view attributes = "output_types: list(type); "
                                              "output_shapes: list(shape)");

} // namespace flowstep::data

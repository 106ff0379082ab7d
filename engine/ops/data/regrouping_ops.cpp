// Stages that give other elements than they take: fewer, more, or ones that depend on earlier ones.
#include "engine/graph/op_registry.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/graph_function.h"

#include <utility>

namespace flowstep {
namespace {

using namespace data;

/// A call that is made again at each pull, until it has its results.
class PatientCall {
public:
    Next operator()(Puller& puller, const GraphFunction& function, const Pass& pass,
                    const Element& arguments) {
        if (std::exchange(m_isCalling, false))
            return puller.results();
        Next results = puller.call(function.callWith(pass, arguments));
        m_isCalling = !results;
        return results;
    }

    bool isUnderWay() const { return m_isCalling; }

private:
    bool m_isCalling = false;
};

void unbatch(KernelContext& k) {
    setTransformed(
        k,
        [batch = Element(), row = std::int64_t{0}](Cursor& input, Puller& puller) mutable -> Next {
            while (batch.empty() || row == batch[0].dim(0)) {
                Next next = input.next(puller);
                if (!next)
                    return std::nullopt;
                for (const Tensor& rows : *next)
                    require(rows.rank() > 0 && rows.dim(0) == next->front().dim(0),
                            "Components of the shapes {} and {} are no batch.",
                            next->front().shape(), rows.shape());
                batch = std::move(*next);
                row = 0;
            }
            Element element;
            for (const Tensor& rows : batch)
                element.push_back(rows.row(row));
            ++row;
            return element;
        });
}

void ignoreErrors(KernelContext& k) {
    setTransformed(k, [](Cursor& input, Puller& puller) {
        for (;;) {
            try {
                return input.next(puller);
            } catch (const Error& error) {
                if (error.code() == ErrorCode::Cancelled)
                    throw;
            }
        }
    });
}

void takeWhile(KernelContext& k) {
    const GraphFunction test(k);
    test.mark(setDataset(k, [test, input = datasetOf(k.input(0))](const Pass& pass) {
        return Cursor(
            [testing = Application(test, pass, input->open(pass))](Puller& puller) mutable {
                const Next verdict = testing.next(puller);
                return verdict && verdict->front().item<bool>() ? Next(testing.takeArguments())
                                                                : Next();
            });
    }));
}

void scan(KernelContext& k) {
    const Element start = inputsFrom(k, 1, k.attr<DTypes>("Tstate").size());
    const GraphFunction function(k, 1 + static_cast<int>(start.size()));
    function.mark(setDataset(k, [=, source = datasetOf(k.input(0))](const Pass& pass) {
        return Cursor([=, state = start, input = source->open(pass),
                       call = PatientCall()](Puller& puller) mutable -> Next {
            Element arguments = state;
            if (!call.isUnderWay()) {
                const Next element = input.next(puller);
                if (!element)
                    return std::nullopt;
                arguments.insert(arguments.end(), element->begin(), element->end());
            }
            Next results = call(puller, function, pass, arguments);
            if (results) {
                require(results->size() > state.size(),
                        "The function must give a state and an element.");
                std::move(results->begin(), results->begin() + std::ssize(state), state.begin());
                results->erase(results->begin(), results->begin() + std::ssize(state));
            }
            return results;
        });
    }));
}

Tensor datasetOfElements(std::vector<Element> elements) {
    auto dataset = std::make_shared<Dataset>();
    dataset->open = [all =
                         std::make_shared<std::vector<Element>>(std::move(elements))](const Pass&) {
        return Cursor([all, place = std::size_t{0}](Puller&) mutable {
            return place < all->size() ? Next((*all)[place++]) : Next();
        });
    };
    return Tensor::handle(std::move(dataset), DType::Variant);
}

/// Sorts elements into a window for each key. A full window goes to a function that makes a dataset
/// of it, and at the end so do the others, by their keys.
struct Grouping {
    Next operator()(Puller& puller) {
        for (;;) {
            if (Next element = reduced.next(puller); element || puller.isWaiting())
                return element;
            if (full.empty() && !fillWindow(puller))
                return std::nullopt;
            // It is put back only for a wait, so that a window whose function fails is gone.
            const Element arguments = std::exchange(full, {});
            const Next made = call(puller, reduce, pass, arguments);
            if (!made) {
                full = arguments;
                return std::nullopt;
            }
            reduced = datasetOf(made->front())->open(pass.nested(madeCount++));
        }
    }

    /// False at the end, or if the puller waits.
    bool fillWindow(Puller& puller) {
        for (;;) {
            if (!unsized) {
                const Next key = keying.next(puller);
                if (!key)
                    return !puller.isWaiting() && !windows.empty() && close(windows.begin()->first);
                require(key->size() == 1 && key->front().dtype() == DType::Int64 &&
                            key->front().rank() == 0,
                        "The key function must give one int64.");
                unsized = key->front().toInt();
                windows[*unsized].push_back(keying.takeArguments());
            }
            if (!sizes.contains(*unsized)) {
                const Next size = call(puller, sizeFor, pass, {Tensor::scalar(*unsized)});
                if (!size)
                    return false;
                require(size->front().toInt() > 0, "The size of a window must be above 0.");
                sizes[*unsized] = size->front().toInt();
            }
            if (const std::int64_t key = *std::exchange(unsized, {});
                std::ssize(windows[key]) == sizes[key])
                return close(key);
        }
    }

    bool close(std::int64_t key) {
        full = {Tensor::scalar(key), datasetOfElements(std::move(windows.extract(key).mapped()))};
        return true;
    }

    Application keying;
    GraphFunction reduce;
    GraphFunction sizeFor;
    Pass pass;
    PatientCall call;
    std::map<std::int64_t, std::vector<Element>> windows;
    std::map<std::int64_t, std::int64_t> sizes;
    std::optional<std::int64_t>
        unsized;  ///< The key of the last element, until its window is seen to.
    Element full; ///< The key and the window that are to be reduced.
    Cursor reduced;
    std::int64_t madeCount = 0;
};

void groupByWindow(KernelContext& k) {
    const GraphFunction key(k, 1, "key_func");
    const GraphFunction reduce(k, key.endOfCaptured(), "reduce_func");
    const GraphFunction size(k, reduce.endOfCaptured(), "window_size_func");
    Dataset& dataset = setDataset(k, [=, input = datasetOf(k.input(0))](const Pass& pass) {
        return Cursor(Grouping{Application(key, pass, input->open(pass)), reduce, size, pass});
    });
    for (const GraphFunction* function : {&key, &reduce, &size})
        function->mark(dataset);
}

} // namespace

void addDatasetRegroupingOps(OpRegistry& registry) {
    constexpr std::string_view plain = "input_dataset: variant -> handle: variant";
    for (const OpDef& op :
         {datasetOp("ExperimentalUnbatchDataset", "Gives each row of each element as an element.",
                    plain, unbatch),
          datasetOp("ExperimentalIgnoreErrorsDataset",
                    "Leaves out the elements whose making fails.", plain, ignoreErrors),
          datasetOp(
              "ExperimentalTakeWhileDataset",
              "Ends a dataset at the first element for which a function gives false.",
              "input_dataset: variant, other_arguments: Targuments -> handle: variant", takeWhile,
              "arguments: list(string) = []; results: list(string) = []; Targuments: list(type); "
              "output_types: list(type) >= 1; output_shapes: list(shape) >= 1"),
          datasetOp("ExperimentalScanDataset",
                    "Applies a function to each element, and to a state that it hands on.",
                    "input_dataset: variant, initial_state: Tstate, other_arguments: Targuments -> "
                    "handle: variant",
                    scan,
                    "arguments: list(string) = []; results: list(string) = []; Tstate: list(type) "
                    ">= 1; Targuments: list(type); "
                    "output_types: list(type) >= 1; output_shapes: list(shape) >= 1; "
                    "preserve_cardinality: bool = false"),
          datasetOp("ExperimentalGroupByWindowDataset",
                    "Gathers the elements of each key, and makes a dataset of each full window.",
                    "input_dataset: variant, key_func_other_arguments: Tkey_func_other_arguments, "
                    "reduce_func_other_arguments: Treduce_func_other_arguments, "
                    "window_size_func_other_arguments: Twindow_size_func_other_arguments -> "
                    "handle: variant",
                    groupByWindow,
                    "key_func_arguments: list(string) = []; key_func_results: list(string) = []; "
                    "Tkey_func_other_arguments: list(type); "
                    "reduce_func_arguments: list(string) = []; reduce_func_results: list(string) = "
                    "[]; Treduce_func_other_arguments: list(type); "
                    "window_size_func_arguments: list(string) = []; window_size_func_results: "
                    "list(string) = []; "
                    "Twindow_size_func_other_arguments: list(type); output_types: list(type) >= 1; "
                    "output_shapes: list(shape) >= 1")})
        registry.add(op);
}

} // namespace flowstep

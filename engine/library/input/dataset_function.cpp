#include "engine/library/input/dataset_function.h"

#include "engine/graph/graph.h"
#include "engine/library/core/grouping.h"
#include "engine/library/core/random_seed.h"

#include <set>

namespace flowstep::library {

DatasetFunction traceFunction(Builder& b, const std::string& opType, const DTypes& dtypes,
                              const Shapes& shapes,
                              const std::function<Outputs(const Outputs&)>& body) {
    Graph& graph = b.graph();
    const int first = graph.nodeCount();
    int& uncounted = graph.extensions.get<UncountedNodes>().count;
    const int uncountedBefore = uncounted;
    const OutsideControl outside(b);
    const NameScope scope(b, opType);
    DatasetFunction function{scope.name()};
    const auto ownName = [&](Output tensor) { return tensor.name().substr(b.nameScope().size()); };

    Outputs arguments;
    for (std::size_t index = 0; index < dtypes.size(); ++index) {
        arguments.push_back(b.op("Placeholder", {},
                                 {{"dtype", dtypes[index]}, {"shape", shapes.at(index)}},
                                 "arg" + std::to_string(index)));
        function.arguments.push_back(ownName(arguments.back()));
    }
    for (const Output result : body(arguments))
        function.results.push_back(ownName(identity(b, result, "result")));

    std::set<Output> outer;
    for (int id = first; id < graph.nodeCount(); ++id)
        for (const Output input : graph.node(id).inputs)
            if (input.node->id < first && !input.isRef())
                outer.insert(input);
    function.captured.assign(outer.begin(), outer.end());
    uncounted = uncountedBefore + graph.nodeCount() - first;
    return function;
}

} // namespace flowstep::library

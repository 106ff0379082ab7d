#include "engine/graph/graph.h"
#include "engine/library/gradients/custom_gradients.h"
#include "engine/library/gradients/gradients.h"
#include "engine/library/gradients/sparse_gradient.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"

namespace flowstep::python {

using namespace library;

namespace {

using ProgramRule = std::function<Gradients(const Node*, const Outputs&)>;

std::int64_t overrideGradient(Graph& graph, const std::string& type, const ProgramRule& rule) {
    const auto adapted = [rule](GradientContext& context) {
        Outputs upstream;
        for (int index = 0; index < context.node().outputCount(); ++index)
            upstream.push_back(context.upstream(index));
        return rule(&context.node(), upstream);
    };
    return static_cast<std::int64_t>(
        graph.extensions.get<CustomGradients>().open(graph, type, adapted));
}

} // namespace

void bindGradients(Api& api) {
    api.def("gradients", gradients);
    api.def("hessians", hessians);
    api.def("to_dense", toDense);
    api.def("with_custom_gradient", withCustomGradient);
    api.def("override_gradient", overrideGradient);
    api.def("end_gradient_override", [](Graph& graph, std::int64_t ticket) {
        graph.extensions.get<CustomGradients>().close(graph, ticket);
    });
}

} // namespace flowstep::python

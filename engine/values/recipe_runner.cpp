#include "engine/values/recipe_runner.h"

#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"
#include "engine/protocol/wire_bytes.h"
#include "engine/tensor/subnormals.h"
#include "engine/values/recomputable.h"

namespace flowstep {
namespace {

/// A node that gives what the input was: a tensor, a reference variable or a variable's handle.
NodeSpec sourceFor(const OpRegistry& registry, const RecipeInput& input, int number) {
    const char* type = input.kind == InputKind::Resource    ? "VarHandleOp"
                       : input.kind == InputKind::Reference ? "VariableV2"
                                                            : "Placeholder";
    return {.name = fmt::format("input_{}", number),
            .op = &registry.at(type),
            .attrs = {{"dtype", input.value.dtype}, {"shape", PartialShape(input.value.shape)}}};
}

} // namespace

RecipeRunner::RecipeRunner(const OpRegistry& registry, const std::string& type, Attrs attrs,
                           const Recipe& recipe)
    : m_graph(registry), m_inputs(recipe.inputs) {
    NodeSpec spec{.name = type, .op = &registry.at(type), .attrs = std::move(attrs)};
    require(isRecomputable(*spec.op), "{} ops are never computed again.", type);
    for (const RecipeInput& input : recipe.inputs)
        spec.inputs.push_back(
            m_graph.addNode(sourceFor(registry, input, m_graph.nodeCount())).output());
    m_node = &m_graph.addNode(std::move(spec));
}

bool RecipeRunner::suits(const Recipe& recipe) const {
    return std::ranges::equal(recipe.inputs, m_inputs, [](const auto& a, const auto& b) {
        return a.kind == b.kind && a.value.dtype == b.value.dtype && a.value.shape == b.value.shape;
    });
}

std::vector<Tensor> RecipeRunner::run(const Recipe& recipe, std::vector<Tensor> inputs) {
    std::vector<Value> given(inputs.size());
    std::vector<std::shared_ptr<VariableCell>> variables(inputs.size());
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const Node& source = *m_node->inputs[index].node;
        wire::requireWellFormed(inputs[index].dtype() == source.attr<DType>("dtype"));
        const bool isResource = recipe.inputs[index].kind == InputKind::Resource;
        if (!isResource && recipe.inputs[index].kind != InputKind::Reference) {
            given[index].tensor = std::move(inputs[index]);
            continue;
        }
        // A resource variable copies a shared value by itself, before it writes.
        const bool needsCopy =
            !isResource && m_node->role() == OpRole::Write && !inputs[index].isSoleOwner();
        variables[index] = std::make_shared<VariableCell>(
            source, needsCopy ? inputs[index].clone() : std::move(inputs[index]));
        given[index] = isResource ? Value{Tensor::handle(variables[index])}
                                  : Value{.variable = variables[index].get()};
    }
    inputs.clear();
    if (const auto& position = recipe.randomPosition; position.size() == 3) {
        m_random = {position[0], position[1]};
        m_random.reserve(position[2]);
    }

    std::vector<Value> outputs(m_node->outputCount());
    KernelContext context(*m_node, given, outputs, this);
    [[maybe_unused]] const SubnormalsAsZero rounding;
    m_node->op->kernel(context);

    std::vector<Tensor> results;
    for (const RecipeResult& result : recipe.results) {
        const auto place = static_cast<std::size_t>(result.place);
        const std::size_t input = place - outputs.size();
        wire::requireWellFormed(place < outputs.size() ||
                                (input < variables.size() && variables[input] != nullptr));
        results.push_back(place < outputs.size() ? outputs[place].read()
                                                 : variables[input]->read());
    }
    return results;
}

} // namespace flowstep

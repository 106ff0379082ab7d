#include "engine/graph/repeated_constant.h"

#include "engine/graph/kernel_context.h"
#include "engine/graph/shape_context.h"
#include "engine/graph/signature.h"

namespace flowstep {
namespace {

struct Expansion : Resource {
    explicit Expansion(const Node& node)
        : value(repeatedTo(node.attr<Tensor>("listed"), node.output().shape().toShape())) {}
    Tensor value;
};

} // namespace

Tensor repeatedTo(const Tensor& listed, const Shape& shape) {
    Tensor tensor = Tensor::zeros(listed.dtype(), shape);
    const std::int64_t count = std::min(listed.size(), tensor.size());
    copyElements(listed, 0, tensor, 0, count);
    if (count > 0)
        fillElements(listed, count - 1, tensor, count, tensor.size() - count);
    return tensor;
}

const OpType& repeatedConstantOp() {
    static const OpType op({
        .type = "Const",
        .explanation = "Gives a value that was fixed when the graph was built.",
        .signature = "-> output: dtype",
        .attributes = "listed: tensor; shape: shape; dtype: type",
        .shape = shapeFromAttribute,
        .kernel = [](KernelContext& k) { k.setOutput(0, k.state<Expansion>(k.node()).value); },
        .role = OpRole::Constant,
        .family = "basic",
    });
    return op;
}

} // namespace flowstep

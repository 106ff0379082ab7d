#include "engine/ops/flow/flow_ops.h"
#include "engine/ops/flow/printed_text.h"
#include "engine/ops/op_support.h"

#include <absl/strings/str_split.h>

namespace flowstep {
namespace {

/// All inputs but the first, each in brackets.
std::string dataText(const KernelContext& k, std::string_view separator) {
    std::string text;
    for (int index = 1; index < k.inputCount(); ++index)
        text += fmt::format("{}[{}]", index > 1 ? separator : "",
                            firstElementsText(k.input(index), k.attr<std::int64_t>("summarize")));
    return text;
}

struct PrintCount : Resource {
    std::int64_t calls = 0;
};

void printInPassing(KernelContext& k) {
    const auto limit = k.attr<std::int64_t>("first_n");
    if (limit < 0 || k.state<PrintCount>().calls++ < limit)
        k.session().print(k.attr<std::string>("message") + dataText(k, "") + "\n");
    k.forward(0, 0);
}

void printText(KernelContext& k) {
    const std::string text = k.input(0).item<std::string>() + k.attr<std::string>("end");
    if (k.attr<std::string>("output_stream") == "stdout")
        k.session().printToOutput(text);
    else
        k.session().print(text);
}

Strings piecesOfTemplate(const Node& node) {
    const auto& placeholder = node.attr<std::string>("placeholder");
    require(!placeholder.empty(), "The placeholder cannot be empty.");
    Strings pieces = absl::StrSplit(node.attr<std::string>("template"), placeholder);
    require(pieces.size() == node.inputs.size() + 1,
            "The template has {} placeholder(s) for {} tensor(s).", pieces.size() - 1,
            node.inputs.size());
    return pieces;
}

void formatTensors(KernelContext& k) {
    const Strings pieces = piecesOfTemplate(k.node());
    std::string text = pieces[0];
    for (int index = 0; index < k.inputCount(); ++index)
        text +=
            edgeElementsText(k.input(index), k.attr<std::int64_t>("summarize")) + pieces[index + 1];
    k.setOutput(0, Tensor::scalar(std::move(text)));
}

void checkCondition(KernelContext& k) {
    require(k.input(0).rank() == 0, "The condition must be a scalar, not of shape {}.",
            k.input(0).shape());
    if (!k.input(0).item<bool>())
        fail(ErrorCode::InvalidArgument, "assertion failed: {}", dataText(k, " "));
}

} // namespace

void addLoggingOps(OpRegistry& registry) {
    registry.add({
        .type = "Print",
        .explanation = "Passes its first input on, and prints the others as it does.",
        .signature = "input: T, data: U -> output: T",
        .attributes =
            "T: type; U: list(type); message: string =; first_n: int = -1; summarize: int = 3",
        .shape = shapeOfFirstInput,
        .kernel = printInPassing,
        .gradient = passGradient,
        .role = OpRole::Stateful,
    });
    registry.add({
        .type = "PrintV2",
        .explanation = "Prints a text.",
        .signature = "input: string ->",
        .attributes = "output_stream: string {stdout, stderr, log(info), log(warning), log(error)} "
                      "= stderr; end: string = \\n",
        .shape =
            [](const ShapeContext& c) {
                c.input(0).withRank(0);
                return Shapes();
            },
        .kernel = printText,
        .gradient = noGradient,
        .role = OpRole::Stateful,
    });
    registry.add({
        .type = "StringFormat",
        .explanation = "Writes tensors into the gaps of a text.",
        .signature = "inputs: T -> output: string",
        .attributes = "T: list(type); template: string = %s; placeholder: string = %s; "
                      "summarize: int = 3",
        .shape =
            [](const ShapeContext& c) {
                piecesOfTemplate(c.node());
                return scalarShapes(c);
            },
        .kernel = formatTensors,
        .gradient = noGradient,
    });
    registry.add({
        .type = "Assert",
        .explanation = "Fails the run, and shows its data, if the condition is false.",
        .signature = "condition: bool, data: T ->",
        .attributes = "T: list(type) >= 1; summarize: int = 3",
        .kernel = checkCondition,
        .gradient = noGradient,
        .role = OpRole::Stateful,
    });
}

} // namespace flowstep

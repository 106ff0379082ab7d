#include "engine/ops/array/strided_view.h"
#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/matrix_product.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <map>

namespace flowstep {
namespace {

/// A letter, or for an axis that "..." stands for, its negative distance from the last such axis.
using Labels = std::vector<int>;

Labels labelsOf(std::string_view term, int dottedAxes) {
    Labels labels;
    for (const char letter : absl::StrReplaceAll(std::string(term), {{"...", "."}})) {
        for (int axis = -dottedAxes; letter == '.' && axis < 0; ++axis)
            labels.push_back(axis);
        if (letter != '.')
            labels.push_back(static_cast<unsigned char>(letter));
    }
    return labels;
}

/// An equation such as "ab,bc->ac", on inputs of known ranks.
struct Equation {
    explicit Equation(const ShapeContext& c) {
        const auto& text = c.attr<std::string>("equation");
        const Strings sides = absl::StrSplit(absl::StrReplaceAll(text, {{" ", ""}}), "->");
        const Strings terms = absl::StrSplit(sides[0], ',');
        require(sides.size() == 2 && std::ssize(terms) == c.inputCount() && terms.size() <= 2,
                "'{}' is no equation for {} input(s).", text, c.inputCount());
        int mostDotted = 0;
        for (int index = 0; index < c.inputCount(); ++index) {
            const PartialShape shape = c.input(index);
            const int dotted = shape.rank() - static_cast<int>(labelsOf(terms[index], 0).size());
            const Labels& labels = inputs.emplace_back(labelsOf(terms[index], dotted));
            require(std::ssize(labels) == shape.rank(), "'{}' does not fit the shape {}.",
                    terms[index], shape);
            mostDotted = std::max(mostDotted, dotted);
            for (int axis = 0; axis < shape.rank(); ++axis)
                noteSize(labels[axis], shape.dim(axis));
        }
        output = labelsOf(sides[1], mostDotted);
        require(mostDotted == 0 || std::ranges::count(output, -1) > 0,
                "The result of '{}' needs a '...' too.", text);
        for (const int label : output)
            require(sizes.contains(label) && std::ranges::count(output, label) == 1,
                    "Each axis of the result of '{}' needs a label of its own from an input.",
                    text);
    }

    void noteSize(int label, std::int64_t size) {
        std::int64_t& known = sizes.try_emplace(label, size).first->second;
        known = label < 0 ? broadcastShapes({known}, {size}).dim(0) : mergeSizes(known, size);
    }

    Dims sizesOf(const Labels& labels) const {
        Dims dims;
        for (const int label : labels)
            dims.push_back(sizes.at(label));
        return dims;
    }

    /// The tensor with the wanted axes. It is repeated along those that it lacks, and a label that
    /// it has twice takes its diagonal.
    Tensor arranged(const Tensor& tensor, const Labels& own, const Labels& wanted) const {
        const View whole = View::of(tensor.shape());
        View view{sizesOf(wanted), Dims(wanted.size(), 0)};
        for (int axis = 0; axis < tensor.rank(); ++axis)
            if (tensor.dim(axis) != 1)
                view.strides[std::ranges::find(wanted, own[axis]) - wanted.begin()] +=
                    whole.strides[axis];
        return aliasOrCopyOf(tensor, view, view.shape);
    }

    std::vector<Labels> inputs;
    Labels output;
    std::map<int, std::int64_t> sizes;
};

Labels chained(Labels first, const Labels& second, const Labels& third) {
    first.insert(first.end(), second.begin(), second.end());
    first.insert(first.end(), third.begin(), third.end());
    return first;
}

/// Any equation is a batch of matrix products. A single input is multiplied by 1.
void contract(KernelContext& k) {
    Equation equation(ShapeContext(k.node(), &k));
    equation.inputs.resize(2);
    Labels batch;
    Labels rows;
    Labels columns;
    Labels summed;
    for (const auto& [label, size] : equation.sizes) {
        const auto isIn = [wanted = label](const Labels& labels) {
            return std::ranges::count(labels, wanted) > 0;
        };
        (!isIn(equation.output)      ? summed
         : !isIn(equation.inputs[0]) ? columns
         : isIn(equation.inputs[1])  ? batch
                                     : rows)
            .push_back(label);
    }
    const Tensor left =
        equation.arranged(widenedInput(k, 0), equation.inputs[0], chained(batch, rows, summed));
    const Tensor right = equation.arranged(
        k.inputCount() > 1 ? widenedInput(k, 1) : Tensor::scalar(1).cast(left.dtype()),
        equation.inputs[1], chained(batch, summed, columns));
    const auto countOf = [&](const Labels& labels) {
        return Shape(equation.sizesOf(labels)).elementCount();
    };
    const ProductLayout layout{countOf(rows), countOf(summed), countOf(columns)};
    const Labels made = chained(batch, rows, columns);
    Tensor product = Tensor::zeros(left.dtype(), equation.sizesOf(made));
    const std::int64_t count = product.size() > 0 && layout.depth > 0 ? countOf(batch) : 0;
    dispatch(NumberTypes{}, left.dtype(), [&]<class T>() {
        for (std::int64_t index = 0; index < count; ++index)
            multiplyMatrices(&left.values<T>()[index * layout.rows * layout.depth],
                             &right.values<T>()[index * layout.depth * layout.columns],
                             &product.mutableValues<T>()[index * layout.rows * layout.columns],
                             layout);
    });
    setNarrowedOutput(k, equation.arranged(product, made, equation.output));
}

Shapes contractedShape(const ShapeContext& c) {
    for (int index = 0; index < c.inputCount(); ++index)
        if (!c.input(index).hasRank())
            return {PartialShape()};
    const Equation equation(c);
    return {equation.sizesOf(equation.output)};
}

} // namespace

void addEinsumOp(OpRegistry& registry) {
    registry.add({.type = "Einsum",
                  .explanation = "Multiplies tensors and sums over axes, as its equation says.",
                  .signature = "inputs: N * T -> output: T",
                  .attributes = "equation: string; N: int >= 1; T: {number}",
                  .shape = contractedShape,
                  .kernel = contract});
}

} // namespace flowstep

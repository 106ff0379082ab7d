#include "engine/ops/nn/kernel_support.h"

#include "engine/graph/signature.h"

#include <algorithm>

namespace flowstep::nn {
namespace {

/// Reads the values as [batch, rows, columns] and gives them as [batch, columns, rows].
Tensor transposeEach(const Tensor& batch, std::int64_t rows, const Shape& shape) {
    Tensor result(batch.dtype(), shape);
    if (result.size() == 0)
        return result;
    const std::int64_t area = batch.size() / batch.dim(0);
    const std::int64_t columns = area / rows;
    dispatch(RealTypes{}, batch.dtype(), [&]<class T>() {
        const T* source = batch.values<T>().data();
        T* target = result.mutableValues<T>().data();
        for (std::int64_t start = 0; start < batch.size(); start += area)
            for (std::int64_t row = 0; row < rows; ++row)
                for (std::int64_t column = 0; column < columns; ++column)
                    target[start + column * rows + row] = *source++;
    });
    return result;
}

} // namespace

Shapes shapeOfBothInputs(const ShapeContext& c) {
    return {c.input(0).merged(c.input(1))};
}

bool hasChannelsFirst(const Node& node) {
    return node.op->findAttr("data_format") != nullptr &&
           node.attr<std::string>("data_format") == "NCHW";
}

PartialShape toChannelsLast(const Node& node, const PartialShape& shape) {
    const PartialShape s = shape.withRank(4);
    return hasChannelsFirst(node) ? PartialShape{s.dim(0), s.dim(2), s.dim(3), s.dim(1)} : s;
}

PartialShape toNodeFormat(const Node& node, const PartialShape& shape) {
    const PartialShape s = shape.withRank(4);
    return hasChannelsFirst(node) ? PartialShape{s.dim(0), s.dim(3), s.dim(1), s.dim(2)} : s;
}

Tensor imageInput(const KernelContext& k, int index) {
    Tensor images = widenedInput(k, index);
    if (!hasChannelsFirst(k.node()))
        return images;
    return transposeEach(images, images.dim(1), toChannelsLast(k.node(), images.shape()).toShape());
}

void setImageOutput(KernelContext& k, const Tensor& images) {
    setNarrowedOutput(k, hasChannelsFirst(k.node())
                             ? transposeEach(images, images.dim(1) * images.dim(2),
                                             toNodeFormat(k.node(), images.shape()).toShape())
                             : images);
}

Output flatGradient(GradientContext& c, int input) {
    const Output x = c.input(input);
    return compose::zeros(c.builder(), compose::shapeOf(c.builder(), x), x.dtype());
}

Attrs settingsOf(const GradientContext& c) {
    Attrs settings;
    for (const Attr& attr : c.node().attrs)
        if (c.node().op->findAttr(attr.name) != nullptr)
            settings.set(attr.name, attr.value);
    return settings;
}

} // namespace flowstep::nn

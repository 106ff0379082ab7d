#include "engine/ops/math/broadcast.h"

#include "engine/tensor/parallel.h"

namespace flowstep {

Broadcast::Broadcast(const Shape& x, const Shape& y)
    : m_shape(x == y || y.empty() ? x : broadcastShapes(x, y).toShape()) {
    std::int64_t xStride = 1;
    std::int64_t yStride = 1;
    for (int back = 1; back <= m_shape.rank(); ++back) {
        const std::int64_t xSize = back <= x.rank() ? x[x.rank() - back] : 1;
        const std::int64_t ySize = back <= y.rank() ? y[y.rank() - back] : 1;
        if (xSize != 1 || ySize != 1)
            addAxis({m_shape[m_shape.rank() - back], xSize == 1 ? 0 : xStride,
                     ySize == 1 ? 0 : yStride});
        xStride *= xSize;
        yStride *= ySize;
    }
    if (m_axes.empty())
        m_axes.push_back({1, 1, 1});
}

void Broadcast::addAxis(Axis axis) {
    const bool continuesLast = !m_axes.empty() &&
                               axis.xStride == m_axes.back().xStride * m_axes.back().size &&
                               axis.yStride == m_axes.back().yStride * m_axes.back().size;
    if (continuesLast)
        m_axes.back().size *= axis.size;
    else
        m_axes.push_back(axis);
}

Broadcast::Run Broadcast::runAt(std::int64_t position) const {
    const Axis& inner = m_axes.front();
    Run run{.result = position,
            .count = inner.size - position % inner.size,
            .xMoves = inner.xStride != 0,
            .yMoves = inner.yStride != 0};
    for (const Axis& axis : m_axes) {
        run.x += position % axis.size * axis.xStride;
        run.y += position % axis.size * axis.yStride;
        position /= axis.size;
    }
    return run;
}

void Broadcast::forEachRun(absl::FunctionRef<void(const Run&)> visit) const {
    parallelFor(m_shape.elementCount(), 1, [&](std::int64_t begin, std::int64_t end) {
        while (begin < end) {
            Run run = runAt(begin);
            run.count = std::min(run.count, end - begin);
            visit(run);
            begin += run.count;
        }
    });
}

Tensor stretched(const Tensor& tensor, const Shape& shape) {
    if (tensor.shape() == shape)
        return tensor;
    const Broadcast broadcast(tensor.shape(), shape);
    Tensor result(tensor.dtype(), broadcast.shape());
    broadcast.forEachRun([&](const Broadcast::Run& run) {
        (run.xMoves ? copyElements : fillElements)(tensor, run.x, result, run.result, run.count);
    });
    return result;
}

} // namespace flowstep

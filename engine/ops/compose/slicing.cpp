#include "engine/ops/compose/slicing.h"

#include "engine/graph/arithmetic.h"
#include "engine/ops/compose/layout.h"

#include <algorithm>
#include <array>

namespace flowstep::compose {
namespace {

using Kind = Subscript::Kind;

constexpr std::size_t maxEntries = 63;

const Operand& checkedIndex(const Operand& index) {
    const Literal* literal = index.literal();
    const DType dtype = literal != nullptr ? literal->value.dtype() : index.tensorDType();
    const int rank = literal != nullptr ? literal->value.rank()
                     : index.output()   ? index.output().shape().rank()
                                        : 0;
    const bool isIndex =
        dtype == DType::Int32 || dtype == DType::Int64 || (literal && dtype == DType::Bool);
    if (index.isList() || rank > 0 || !isIndex)
        fail(ErrorCode::Type, "An index must be an integer, a slice, ..., None or a scalar integer "
                              "tensor. To pick several elements, use tf.gather.");
    return index;
}

/// The inputs and masks of a StridedSlice, gathered entry by entry.
class SliceSpec {
public:
    void add(Builder& b, const Subscript& entry) {
        const std::int64_t bit = std::int64_t{1} << m_bounds[0].size();
        const bool isRange = entry.kind == Kind::Range;
        m_beginMask |= isRange && !entry.start ? bit : 0;
        m_endMask |= isRange && !entry.stop ? bit : 0;
        m_ellipsisMask |= entry.kind == Kind::Ellipsis ? bit : 0;
        m_newAxisMask |= entry.kind == Kind::NewAxis ? bit : 0;
        m_shrinkMask |= entry.kind == Kind::Index ? bit : 0;
        m_bounds[0].push_back(checkedIndex(entry.start.value_or(0)));
        m_bounds[1].push_back(entry.kind == Kind::Index ? successor(b, entry.start.value_or(0))
                                                        : checkedIndex(entry.stop.value_or(0)));
        m_bounds[2].push_back(checkedIndex(entry.step.value_or(1)));
    }

    /// Begin, end and strides, all of one dtype.
    Outputs bounds(Builder& b) const {
        if (m_bounds[0].empty())
            return Outputs(3, b.tensor(Ints(), DType::Int32));
        Outputs vectors;
        for (const Operands& numbers : m_bounds)
            vectors.push_back(stack(b, vectorOf(numbers)));
        if (std::ranges::count(vectors, DType::Int64, &Output::dtype) > 0)
            for (Output& vector : vectors)
                if (vector.dtype() != DType::Int64)
                    vector = b.op("Cast", {vector}, {{"DstT", DType::Int64}});
        return vectors;
    }

    Attrs masks() const {
        return {{"begin_mask", m_beginMask},
                {"end_mask", m_endMask},
                {"ellipsis_mask", m_ellipsisMask},
                {"new_axis_mask", m_newAxisMask},
                {"shrink_axis_mask", m_shrinkMask}};
    }

private:
    static Operand successor(Builder& b, const Operand& index) {
        if (const Literal* literal = index.literal())
            return literal->value.toInt() + 1;
        return flowstep::add(b, index, 1);
    }

    std::array<Operands, 3> m_bounds;
    std::int64_t m_beginMask = 0;
    std::int64_t m_endMask = 0;
    std::int64_t m_ellipsisMask = 0;
    std::int64_t m_newAxisMask = 0;
    std::int64_t m_shrinkMask = 0;
};

} // namespace

Output subscript(Builder& b, const Operand& x, const std::vector<Subscript>& entries) {
    if (entries.size() > maxEntries)
        fail(ErrorCode::Value, "A subscript can have at most {} entries.", maxEntries);
    const Output whole = b.tensor(x);
    SliceSpec spec;
    for (const Subscript& entry : entries)
        spec.add(b, entry);
    const NameScope scope(b, {}, "strided_slice");
    const Outputs bounds = spec.bounds(b);
    return b.op("StridedSlice", {whole, bounds[0], bounds[1], bounds[2]}, spec.masks(),
                scope.name());
}

Output itemOf(Builder& b, const Operand& x, const Operand& index) {
    return subscript(b, x, {Subscript::index(index)});
}

Output rangeOf(Builder& b, const Operand& x, const Subscript::Bound& start,
               const Subscript::Bound& stop) {
    return subscript(b, x, {Subscript::range(start, stop)});
}

Output slice(Builder& b, const Operand& x, const Operand& begin, const Operand& size,
             const Name& name) {
    return b.op("Slice", {x, begin, size}, {}, name);
}

} // namespace flowstep::compose

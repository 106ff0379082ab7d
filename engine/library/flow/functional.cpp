#include "engine/library/flow/functional.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/array/slicing.h"
#include "engine/library/flow/tensor_array.h"

#include <span>

namespace flowstep::library {
namespace {

DTypes dtypesOf(const Outputs& values) {
    DTypes dtypes;
    for (const Output value : values)
        dtypes.push_back(value.dtype());
    return dtypes;
}

Outputs asTensors(Builder& b, const Operands& values, const Name& name = {}) {
    Outputs tensors;
    for (const Operand& value : values)
        tensors.push_back(b.tensor(value, DType::Invalid, name));
    return tensors;
}

/// How a loop's counter goes through the rows.
enum class Counting : std::uint8_t {
    Up,
    Down,
    DownFirst, ///< It stands after the row, and moves before that is read.
};

/// A loop that reads one row of each input per round, carries some values from round to round, and
/// may keep one row of results per round.
class RowLoop {
public:
    RowLoop(Builder& b, const Operands& elements, const RowLoopOptions& options)
        : m_builder(b), m_options(options), m_elements(asTensors(b, elements, "elem")),
          m_count(countRows()) {}

    const Outputs& elements() const { return m_elements; }
    const Operand& count() const { return m_count; }

    /// Builds no op for a known number.
    Operand minus(const Operand& number, int amount) const {
        if (number.literal() != nullptr)
            return number.literal()->value.toInt() - amount;
        return sub(m_builder, number, amount);
    }

    /// `sources` are the elements, converted or not.
    void openInputs(const Operands& sources, bool declaresShapes) {
        for (const Output element : m_elements)
            m_inputs.emplace_back(
                m_builder, element.dtype(), m_count,
                TensorArrayOptions{declaresShapes ? element.shape().from(1) : PartialShape()});
        for (std::size_t index = 0; index < m_inputs.size(); ++index)
            m_inputs[index] = m_inputs[index].unstack(m_builder, sources[index]);
    }

    /// `position` is called for each input.
    Outputs read(const std::function<Operand()>& position) const {
        Outputs row;
        for (const TensorArray& input : m_inputs)
            row.push_back(input.read(m_builder, position()));
        return row;
    }

    void keepResult(DType dtype, const PartialShape& shape) {
        m_results.emplace_back(
            m_builder, dtype, m_count,
            TensorArrayOptions{.elementShape = m_options.infersShape ? shape : PartialShape(),
                               .infersShape = m_options.infersShape});
    }

    void write(const std::function<Operand()>& position, const Outputs& row) {
        if (!m_results.empty() && row.size() != m_results.size())
            fail(ErrorCode::Value, "The function must give {} tensor(s) for each row, not {}.",
                 m_results.size(), row.size());
        for (std::size_t index = 0; index < m_results.size(); ++index)
            m_results[index] = m_results[index].write(m_builder, position(), row[index]);
    }

    /// `step` gives the row of results, which are also the next carried values if there are any.
    Outputs run(const Operand& start, Counting counting, const Operands& carried,
                const RowFold& step) {
        Operands initial{start};
        initial.insert(initial.end(), carried.begin(), carried.end());
        for (const TensorArray& result : m_results)
            initial.emplace_back(result.flow());
        const auto test = [&](const Outputs& values) {
            if (counting == Counting::Up)
                return m_builder.op("Less", {values[0], m_count});
            return m_builder.op(counting == Counting::Down ? "GreaterEqual" : "Greater",
                                {values[0], 0});
        };
        const auto body = [&](const Outputs& values) {
            const Outputs before = takeFlows(values);
            const Output place =
                counting == Counting::DownFirst ? sub(m_builder, values[0], 1) : values[0];
            const Outputs row = step(before, read([&] { return place; }));
            write([&] { return place; }, row);
            Outputs next{counting == Counting::Up     ? add(m_builder, place, 1)
                         : counting == Counting::Down ? sub(m_builder, place, 1)
                                                      : place};
            if (!carried.empty())
                next.insert(next.end(), row.begin(), row.end());
            for (const TensorArray& result : m_results)
                next.push_back(result.flow());
            return next;
        };
        return takeFlows(whileLoop(m_builder, test, body, initial,
                                   {.parallelIterations = m_options.parallelIterations,
                                    .allowsGradients = m_options.allowsGradients,
                                    .maximumIterations = m_count}));
    }

    Outputs stackResults() const {
        Outputs stacked;
        for (const TensorArray& result : m_results) {
            const Output all = stacked.emplace_back(result.stack(m_builder));
            const PartialShape rows{m_elements[0].shape().dim(0)};
            m_builder.graph().refineShape(all, rows.concatenated(all.shape().from(1)));
        }
        return stacked;
    }

private:
    Operand countRows() const {
        if (m_elements.empty())
            fail(ErrorCode::Value, "At least one tensor is needed to loop over.");
        PartialShape rows = PartialShape::ofRank(1);
        for (const Output element : m_elements) {
            if (element.shape().rank() == 0)
                fail(ErrorCode::Value, "'{}' is a scalar, so it has no rows to loop over.",
                     element.name());
            if (!rows.isCompatibleWith({element.shape().dim(0)}))
                fail(ErrorCode::Value, "The tensors to loop over must have equally many rows.");
            rows = rows.merged({element.shape().dim(0)});
        }
        if (const std::int64_t known = m_elements[0].shape().dim(0); known > 0)
            return known;
        return itemOf(m_builder, shapeOf(m_builder, m_elements[0]), 0);
    }

    /// Moves the results on to the flows among the loop's variables, and gives the carried values.
    Outputs takeFlows(const Outputs& variables) {
        const auto flows = std::span(variables).last(m_results.size());
        for (std::size_t index = 0; index < flows.size(); ++index)
            m_results[index] = m_results[index].withFlow(flows[index]);
        return {variables.begin() + 1, variables.end() - std::ssize(flows)};
    }

    Builder& m_builder;
    RowLoopOptions m_options;
    Outputs m_elements;
    Operand m_count;
    std::vector<TensorArray> m_inputs;
    std::vector<TensorArray> m_results;
};

Operands asOperands(const Outputs& tensors) {
    return {tensors.begin(), tensors.end()};
}

} // namespace

Outputs mapRows(Builder& b, const RowMap& map, const Operands& elements, const DTypes& dtypes,
                const RowLoopOptions& options, const Name& name) {
    const NameScope scope(b, name, "map");
    RowLoop loop(b, elements, options);
    loop.openInputs(asOperands(loop.elements()), false);
    const Output start = b.tensor(0);
    for (const DType dtype : dtypes.empty() ? dtypesOf(loop.elements()) : dtypes)
        loop.keepResult(dtype, {});
    loop.run(start, Counting::Up, {}, [&](const Outputs&, const Outputs& row) { return map(row); });
    return loop.stackResults();
}

Outputs scanRows(Builder& b, const RowFold& fold, const Operands& elements, const Operands& initial,
                 const RowLoopOptions& options, const Name& name) {
    const NameScope scope(b, name, "scan");
    RowLoop loop(b, elements, options);
    loop.openInputs(asOperands(loop.elements()), true);
    const auto firstRow = [&] { return options.runsBackwards ? loop.minus(loop.count(), 1) : 0; };
    const Outputs first = initial.empty() ? loop.read(firstRow) : asTensors(b, initial);
    for (const Output value : first)
        loop.keepResult(value.dtype(), value.shape());
    if (initial.empty())
        loop.write(firstRow, first);
    const int rowsDone = initial.empty() ? 1 : 0;
    if (options.runsBackwards)
        loop.run(loop.minus(firstRow(), rowsDone), Counting::Down, asOperands(first), fold);
    else
        loop.run(rowsDone, Counting::Up, asOperands(first), fold);
    return loop.stackResults();
}

Outputs foldRows(Builder& b, const RowFold& fold, const Operands& elements, const Operands& initial,
                 const RowLoopOptions& options, const Name& name) {
    const NameScope scope(b, name, options.runsBackwards ? "foldr" : "foldl");
    RowLoop loop(b, elements, options);
    loop.openInputs(elements, false);
    Operand firstRow = !options.runsBackwards ? 0
                       : initial.empty()      ? loop.minus(loop.count(), 1)
                                              : loop.count();
    const Operands first =
        initial.empty() ? asOperands(loop.read([&] { return firstRow; })) : initial;
    if (options.runsBackwards)
        return loop.run(firstRow, Counting::DownFirst, first, fold);
    return loop.run(b.tensor(initial.empty() ? 1 : 0), Counting::Up, first, fold);
}

} // namespace flowstep::library

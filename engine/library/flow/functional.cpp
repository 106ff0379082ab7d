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

/// A loop that reads one row of each input per round, carries some values from round to round, and
/// may keep one row of results per round.
class RowLoop {
public:
    RowLoop(Builder& b, const Operands& elements, const RowLoopOptions& options)
        : m_builder(b), m_options(options), m_elements(asTensors(b, elements, "elem")),
          m_count(countRows()) {
        for (const Output element : m_elements)
            m_inputs.emplace_back(b, element.dtype(), m_count);
        for (std::size_t index = 0; index < m_inputs.size(); ++index)
            m_inputs[index] = m_inputs[index].unstack(b, m_elements[index]);
    }

    const Outputs& elements() const { return m_elements; }

    /// Where the round of this number, counted from 0, reads and writes.
    Operand position(const Operand& round) const {
        if (!m_options.runsBackwards)
            return round;
        return sub(m_builder, sub(m_builder, m_count, 1), round);
    }

    Outputs read(const Operand& position) const {
        Outputs row;
        for (const TensorArray& input : m_inputs)
            row.push_back(input.read(m_builder, position));
        return row;
    }

    void keepResults(const DTypes& dtypes) {
        for (const DType dtype : dtypes)
            m_results.emplace_back(m_builder, dtype, m_count,
                                   TensorArrayOptions{.infersShape = m_options.infersShape});
    }

    void write(const Operand& position, const Outputs& row) {
        if (!m_results.empty() && row.size() != m_results.size())
            fail(ErrorCode::Value, "The function must give {} tensor(s) for each row, not {}.",
                 m_results.size(), row.size());
        for (std::size_t index = 0; index < m_results.size(); ++index)
            m_results[index] = m_results[index].write(m_builder, position, row[index]);
    }

    /// `step` gives the row of results, which are also the next carried values if there are any.
    Outputs run(const Operand& firstRound, const Outputs& carried, const RowFold& step) {
        Operands initial{firstRound};
        initial.insert(initial.end(), carried.begin(), carried.end());
        for (const TensorArray& result : m_results)
            initial.emplace_back(result.flow());
        const auto test = [&](const Outputs& values) {
            return m_builder.op("Less", {values[0], m_count});
        };
        const auto body = [&](const Outputs& values) {
            const Outputs before = takeFlows(values);
            const Operand place = position(values[0]);
            const Outputs row = step(before, read(place));
            write(place, row);
            Outputs next{add(m_builder, values[0], 1)};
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
        std::int64_t rows = unknownSize;
        for (const Output element : m_elements)
            rows = std::max(rows, element.shape().dim(0));
        Outputs stacked;
        for (const TensorArray& result : m_results) {
            const Output all = stacked.emplace_back(result.stack(m_builder));
            m_builder.graph().refineShape(all,
                                          PartialShape{rows}.concatenated(all.shape().from(1)));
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

Outputs startOfFold(Builder& b, const RowLoop& loop, const Operands& initial) {
    return initial.empty() ? loop.read(loop.position(0)) : asTensors(b, initial);
}

} // namespace

Outputs mapRows(Builder& b, const RowMap& map, const Operands& elements, const DTypes& dtypes,
                const RowLoopOptions& options, const Name& name) {
    const NameScope scope(b, name, "map");
    RowLoop loop(b, elements, options);
    const Output firstRound = b.tensor(0);
    loop.keepResults(dtypes.empty() ? dtypesOf(loop.elements()) : dtypes);
    loop.run(firstRound, {}, [&](const Outputs&, const Outputs& row) { return map(row); });
    return loop.stackResults();
}

Outputs scanRows(Builder& b, const RowFold& fold, const Operands& elements, const Operands& initial,
                 const RowLoopOptions& options, const Name& name) {
    const NameScope scope(b, name, "scan");
    RowLoop loop(b, elements, options);
    const Outputs start = startOfFold(b, loop, initial);
    loop.keepResults(dtypesOf(start));
    if (initial.empty())
        loop.write(loop.position(0), start);
    loop.run(initial.empty() ? 1 : 0, start, fold);
    return loop.stackResults();
}

Outputs foldRows(Builder& b, const RowFold& fold, const Operands& elements, const Operands& initial,
                 const RowLoopOptions& options, const Name& name) {
    const NameScope scope(b, name, options.runsBackwards ? "foldr" : "foldl");
    RowLoop loop(b, elements, options);
    const Outputs start = startOfFold(b, loop, initial);
    return loop.run(b.tensor(initial.empty() ? 1 : 0), start, fold);
}

} // namespace flowstep::library

#include "engine/library/flow/assertions.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/constant_value.h"
#include "engine/library/array/generators.h"
#include "engine/library/core/grouping.h"
#include "engine/library/flow/cond.h"
#include "engine/library/math/reductions.h"
#include "engine/tensor/tensor_text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace flowstep::library {
namespace {

struct RelationNames {
    std::string_view opType;
    std::string_view symbol;
    std::string_view scope;
};

const RelationNames& namesOf(Relation relation) {
    static constexpr std::array<RelationNames, 6> names{
        {{"Equal", "==", "assert_equal"},
         {"NotEqual", "!=", "assert_none_equal"},
         {"Less", "<", "assert_less"},
         {"LessEqual", "<=", "assert_less_equal"},
         {"Greater", ">", "assert_greater"},
         {"GreaterEqual", ">=", "assert_greater_equal"}}};
    return names.at(static_cast<std::size_t>(relation));
}

Operands evidence(const AssertOptions& options, const std::string& claim, Output x, Output y = {}) {
    if (options.data)
        return *options.data;
    Operands data{options.message, "Not all elements keep to " + claim,
                  fmt::format("x ({}) = ", x.name()), x};
    if (y)
        data.insert(data.end(), {fmt::format("y ({}) = ", y.name()), y});
    return data;
}

/// Some assertions have one text fewer in TensorFlow, and later seeds count each text as a node.
Operands withTextsJoined(Operands evidence) {
    const auto textAt = [&](int index) {
        return evidence[index].literal()->value.item<std::string>();
    };
    evidence[1] = textAt(1) + ": " + textAt(2);
    evidence.erase(evidence.begin() + 2);
    return evidence;
}

Output allOf(Builder& b, Output tests) {
    return reduce(b, "All", tests);
}

std::string_view spaceAfter(const std::string& message) {
    return message.empty() ? "" : " ";
}

void refuseUnequalConstants(Output x, Output y, Output test, const AssertOptions& options) {
    const auto left = staticValue(x);
    const auto right = staticValue(y);
    const auto areEqual = left && right ? constantValue(test) : std::nullopt;
    if (!areEqual || areEqual->item<bool>())
        return;
    const auto text = [&](const Tensor& value) {
        return tensorText(value, value.shape(), options.shownElements);
    };
    fail(ErrorCode::InvalidArgument, "{}{}The constants {} and {} are not equal.", options.message,
         spaceAfter(options.message), text(*left), text(*right));
}

/// Whether the rank is the one asserted, if that is known before a run.
std::optional<bool> rankFits(Output value, Relation relation, const Outputs& ranks) {
    bool fits = false;
    for (const Output rank : ranks) {
        const auto wanted = staticValue(rank);
        if (!wanted)
            return std::nullopt;
        if (wanted->rank() != 0)
            fail(ErrorCode::Value, "A rank must be a scalar.");
        fits |= relation == Relation::Equal ? value.shape().rank() == wanted->toInt()
                                            : value.shape().rank() >= wanted->toInt();
    }
    return value.shape().hasRank() ? std::optional(fits) : std::nullopt;
}

} // namespace

const Node& assertTrue(Builder& b, const Operand& condition, const Operands& data,
                       std::int64_t shownElements, const Name& name) {
    const NameScope scope(b, name, "Assert");
    bool isCheapToShow = true;
    for (const Operand& item : data) {
        const DType dtype = b.tensor(item).dtype();
        isCheapToShow = isCheapToShow && (dtype == DType::String || dtype == DType::Int32);
    }
    const auto check = [&](const Operand& test) -> const Node& {
        return b.node("Assert", {test, Operand::list(data)}, {{"summarize", shownElements}});
    };
    if (isCheapToShow)
        return check(condition);
    const Output test = b.tensor(condition, DType::Invalid, "Condition");
    const auto pass = [&] { return Outputs{branchResultFor(b, b.node("NoOp", {}))}; };
    const auto complain = [&] { return Outputs{branchResultFor(b, check(test))}; };
    return *cond(b, test, pass, complain, "AssertGuard")[0].node;
}

const Node& assertRelation(Builder& b, Relation relation, const Operand& x, const Operand& y,
                           const AssertOptions& options, const Name& name) {
    const RelationNames& names = namesOf(relation);
    const NameScope scope(b, name, names.scope);
    const Output left = b.tensor(x, DType::Invalid, "x");
    const Output right = b.tensor(y, DType::Invalid, "y");
    const Output test = allOf(b, b.op(names.opType, {left, right}));
    if (relation == Relation::Equal)
        refuseUnequalConstants(left, right, test, options);
    const std::string claim = fmt::format("x {} y", names.symbol);
    Operands data = evidence(options, claim, left, right);
    if (!options.data && relation >= Relation::LessEqual)
        data = withTextsJoined(data);
    return assertTrue(b, test, data, options.shownElements);
}

const Node& assertSign(Builder& b, Relation relation, const Operand& x,
                       const AssertOptions& options, const std::string& name) {
    const NameScope scope(b, name);
    const Output value = b.tensor(x, DType::Invalid, "x");
    AssertOptions full = options;
    full.data = evidence(options, fmt::format("x {} 0", namesOf(relation).symbol), value);
    if (!options.data && relation == Relation::LessEqual)
        full.data = withTextsJoined(*full.data);
    const Output zero = b.tensor(0, value.dtype());
    if (relation == Relation::Greater || relation == Relation::GreaterEqual)
        return assertRelation(b,
                              relation == Relation::Greater ? Relation::Less : Relation::LessEqual,
                              zero, value, full);
    return assertRelation(b, relation, value, zero, full);
}

const Node& assertNear(Builder& b, const Operand& x, const Operand& y,
                       const std::optional<Operand>& relative,
                       const std::optional<Operand>& absolute, const AssertOptions& options,
                       const Name& name) {
    const NameScope scope(b, name, "assert_near");
    const Output left = b.tensor(x, DType::Invalid, "x");
    const DType dtype = left.dtype();
    const Output right = b.tensor(y, dtype, "y");
    if (!isFloating(dtype) && !isComplex(dtype))
        fail(ErrorCode::Value, "tf.assert_near is for real numbers, and not for {}.", dtype);
    const int digits = dtype == DType::Float16 ? 10 : dtype == DType::Float32 ? 23 : 52;
    const double usual = std::ldexp(10, -digits);
    const Output share = b.tensor(relative.value_or(usual), dtype, "rtol");
    const Output margin = b.tensor(absolute.value_or(usual), dtype, "atol");
    const Output tolerance = add(b, margin, mul(b, share, b.op("Abs", {right})));
    const Output test = allOf(b, b.op("Less", {b.op("Abs", {sub(b, left, right)}), tolerance}));
    return assertTrue(b, test, evidence(options, "|x - y| < atol + rtol |y|", left, right),
                      options.shownElements);
}

const Node& assertType(Builder& b, const Operand& x, DType dtype, const std::string& message,
                       const Name& name) {
    const NameScope scope(b, name, "assert_type");
    const Output value = b.tensor(x, DType::Invalid, "tensor");
    if (value.dtype() != dtype)
        fail(ErrorCode::Type, "{}{}'{}' must be {}, but is {}.", message, spaceAfter(message),
             value.name(), dtype, value.dtype());
    return b.node("NoOp", {}, {}, "statically_determined_correct_type");
}

const Node& assertRank(Builder& b, Relation relation, const Operand& x, const Operands& ranks,
                       const AssertOptions& options, const std::string& name) {
    const NameScope scope(b, name);
    const RelationNames& names = namesOf(relation);
    const Output value = b.tensor(x, DType::Invalid, "x");
    Outputs wanted;
    for (const Operand& rank : ranks)
        wanted.push_back(b.tensor(rank, DType::Invalid, "rank"));
    Operands data = options.data.value_or(Operands());
    if (!options.data) {
        data = {options.message, fmt::format("'{}' needs a rank {}", value.name(), names.symbol)};
        data.insert(data.end(), wanted.begin(), wanted.end());
        data.insert(data.end(), {"but has shape", shapeOf(b, value)});
    }
    for (const Output rank : wanted)
        assertType(b, rank, DType::Int32);
    if (const std::optional<bool> fits = rankFits(value, relation, wanted)) {
        if (!*fits)
            fail(ErrorCode::Value, "{}{}'{}' has shape {}, whose rank is not the one asserted.",
                 options.message, spaceAfter(options.message), value.name(), value.shape());
        return b.node("NoOp", {}, {}, "static_checks_determined_all_ok");
    }

    const Output actual = rankOf(b, value);
    Output test = wanted.empty() ? b.tensor(false) : Output();
    for (const Output rank : wanted) {
        const Output fits = b.op(names.opType, {actual, rank});
        test = test ? b.op("LogicalOr", {test, fits}) : fits;
    }
    for (const Output rank : wanted) {
        if (staticValue(rank))
            continue;
        const AssertOptions notScalar{.data = Operands{"A rank must be a scalar, not", rank}};
        test = withDependencies(
            b, {&assertRank(b, Relation::Equal, rank, {0}, notScalar, "assert_rank")}, test);
    }
    return assertTrue(b, test, data, options.shownElements);
}

} // namespace flowstep::library

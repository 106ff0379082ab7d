#include "engine/library/flow/assertions.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/constant_value.h"
#include "engine/library/array/generators.h"
#include "engine/library/flow/cond.h"
#include "engine/library/math/reductions.h"
#include "engine/tensor/tensor_text.h"

#include <algorithm>
#include <array>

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

Operands evidence(const Complaint& complaint, const std::string& claim, Output x, Output y = {}) {
    if (complaint.data)
        return *complaint.data;
    Operands data{complaint.message, "Not all elements keep to " + claim,
                  fmt::format("x ({}) = ", x.name()), x};
    if (y)
        data.insert(data.end(), {fmt::format("y ({}) = ", y.name()), y});
    return data;
}

Output allOf(Builder& b, Output tests) {
    return reduce(b, "All", tests);
}

bool isKnownToFail(Output test) {
    const auto value = constantValue(test);
    return value && !value->item<bool>();
}

void refuseUnequalConstants(Output x, Output y, Output test, const Complaint& complaint) {
    if (x.node->role() != OpRole::Constant || y.node->role() != OpRole::Constant ||
        !isKnownToFail(test))
        return;
    const auto text = [&](Output constant) {
        const auto& value = constant.node->attr<Tensor>("value");
        return tensorText(value, value.shape(), complaint.shownElements);
    };
    fail(ErrorCode::InvalidArgument, "{}{}The constants {} and {} are not equal.",
         complaint.message, complaint.message.empty() ? "" : " ", text(x), text(y));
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
                           const Complaint& complaint, const Name& name) {
    const RelationNames& names = namesOf(relation);
    const NameScope scope(b, name, names.scope);
    const Output left = b.tensor(x, DType::Invalid, "x");
    const Output right = b.tensor(y, DType::Invalid, "y");
    const Output test = allOf(b, b.op(names.opType, {left, right}));
    if (relation == Relation::Equal)
        refuseUnequalConstants(left, right, test, complaint);
    return assertTrue(b, test,
                      evidence(complaint, fmt::format("x {} y", names.symbol), left, right),
                      complaint.shownElements);
}

const Node& assertSign(Builder& b, Relation relation, const Operand& x, const Complaint& complaint,
                       const std::string& name) {
    const NameScope scope(b, name);
    const Output value = b.tensor(x, DType::Invalid, "x");
    Complaint full = complaint;
    full.data = evidence(complaint, fmt::format("x {} 0", namesOf(relation).symbol), value);
    const Output zero = b.tensor(0, value.dtype());
    if (relation == Relation::Greater || relation == Relation::GreaterEqual)
        return assertRelation(b,
                              relation == Relation::Greater ? Relation::Less : Relation::LessEqual,
                              zero, value, full);
    return assertRelation(b, relation, value, zero, full);
}

const Node& assertNear(Builder& b, const Operand& x, const Operand& y,
                       const std::optional<Operand>& relative,
                       const std::optional<Operand>& absolute, const Complaint& complaint,
                       const Name& name) {
    const NameScope scope(b, name, "assert_near");
    const Output left = b.tensor(x, DType::Invalid, "x");
    const DType dtype = left.dtype();
    const Output right = b.tensor(y, dtype, "y");
    const double usual = 10 * (dtype == DType::Float64 ? std::numeric_limits<double>::epsilon()
                                                       : std::numeric_limits<float>::epsilon());
    const Output share = b.tensor(relative.value_or(usual), dtype, "rtol");
    const Output margin = b.tensor(absolute.value_or(usual), dtype, "atol");
    const Output tolerance = add(b, margin, mul(b, share, b.op("Abs", {right})));
    const Output test = allOf(b, b.op("Less", {b.op("Abs", {sub(b, left, right)}), tolerance}));
    return assertTrue(b, test, evidence(complaint, "|x - y| < atol + rtol |y|", left, right),
                      complaint.shownElements);
}

const Node& assertRank(Builder& b, Relation relation, const Operand& x, const Operands& ranks,
                       const Complaint& complaint, const std::string& name) {
    const NameScope scope(b, name);
    const RelationNames& names = namesOf(relation);
    const Output value = b.tensor(x, DType::Invalid, "x");
    const Output actual = rankOf(b, value);
    Operands data{complaint.message,
                  fmt::format("'{}' needs a rank {}", value.name(), names.symbol)};
    Output test;
    for (const Operand& rank : ranks) {
        const Output wanted = b.tensor(rank, DType::Int32, "rank");
        if (wanted.shape().rank() > 0)
            fail(ErrorCode::Value, "A rank must be a scalar.");
        const Output fits = b.op(names.opType, {actual, wanted});
        test = test ? b.op("LogicalOr", {test, fits}) : fits;
        data.emplace_back(wanted);
    }
    if (isKnownToFail(b.tensor(test)))
        fail(ErrorCode::Value, "{}{}'{}' has shape {}, whose rank is not the one asserted.",
             complaint.message, complaint.message.empty() ? "" : " ", value.name(), value.shape());
    if (constantValue(test))
        return b.node("NoOp", {}, {}, "static_checks_determined_all_ok");
    data.insert(data.end(), {"but has shape", shapeOf(b, value)});
    return assertTrue(b, test, complaint.data.value_or(data), complaint.shownElements);
}

} // namespace flowstep::library

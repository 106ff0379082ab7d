#pragma once

#include "engine/graph/builder.h"

// Each gives an op that fails its run with InvalidArgument unless the claim holds.
namespace flowstep::library {

/// What a failed assertion shows.
struct AssertOptions {
    std::string message;
    std::optional<Operands> data; ///< In place of the message and the tensors at fault.
    std::int64_t shownElements = 3;
};

/// `tf.Assert`.
const Node& assertTrue(Builder& b, const Operand& condition, const Operands& data,
                       std::int64_t shownElements = 3, const Name& name = {});

enum class Relation : std::uint8_t { Equal, NoneEqual, Less, LessEqual, Greater, GreaterEqual };

/// `tf.assert_equal` and its like, for all elements. Unequal constants fail at once.
const Node& assertRelation(Builder& b, Relation relation, const Operand& x, const Operand& y,
                           const AssertOptions& options = {}, const Name& name = {});
/// `tf.assert_positive` and its like: the relation of `x` to zero.
const Node& assertSign(Builder& b, Relation relation, const Operand& x,
                       const AssertOptions& options, const std::string& name);
/// The tolerances are ten times the dtype's precision by default.
const Node& assertNear(Builder& b, const Operand& x, const Operand& y,
                       const std::optional<Operand>& relative,
                       const std::optional<Operand>& absolute, const AssertOptions& options = {},
                       const Name& name = {});
/// Fails at once with TypeError, or else gives a NoOp.
const Node& assertType(Builder& b, const Operand& x, DType dtype, const std::string& message = {},
                       const Name& name = {});
/// Holds if the rank stands in the relation to any of `ranks`. If the static shape says that it
/// does not, this fails at once with ValueError.
const Node& assertRank(Builder& b, Relation relation, const Operand& x, const Operands& ranks,
                       const AssertOptions& options, const std::string& name);

} // namespace flowstep::library

#pragma once

#include "engine/graph/builder.h"

namespace flowstep::compose {

/// One entry between the brackets of `x[...]`. The default is `:`.
struct Subscript {
    enum class Kind : std::uint8_t { Range, Index, NewAxis, Ellipsis };
    using Bound = std::optional<Operand>;

    static Subscript index(const Operand& position) { return {Kind::Index, position}; }
    static Subscript range(Bound start, Bound stop, Bound step = {}) {
        return {Kind::Range, std::move(start), std::move(stop), std::move(step)};
    }
    static Subscript all() { return {}; }
    static Subscript ellipsis() { return {Kind::Ellipsis}; }

    Kind kind = Kind::Range;
    Bound start;
    Bound stop;
    Bound step;
};

/// `x[...]`, as in `subscript(b, x, {Subscript::all(), Subscript::index(0)})`.
Output subscript(Builder& b, const Operand& x, const std::vector<Subscript>& entries);
/// `x[index]`.
Output itemOf(Builder& b, const Operand& x, const Operand& index);
/// `x[start:stop]`; either may be `{}`.
Output rangeOf(Builder& b, const Operand& x, const Subscript::Bound& start,
               const Subscript::Bound& stop);

/// `tf.slice`.
Output slice(Builder& b, const Operand& x, const Operand& begin, const Operand& size,
             const Name& name = {});

} // namespace flowstep::compose

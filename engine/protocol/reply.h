#pragma once

#include "engine/protocol/order.h"
#include "engine/tensor/tensor.h"

#include <variant>

namespace flowstep {
namespace reply {

/// Answers `command::SendValue`. If `elements` has no value, there is none at that address.
struct ValueSent {
    ValueAddress address;
    Shape shape;
    Tensor elements; ///< Flat.

    static constexpr int tag = 42;
    using Fields = FieldList<Field<1, &ValueSent::address>, Field<2, &ValueSent::shape>,
                             Field<3, &ValueSent::elements>>;
};

/// Answers `command::SaveGraph`.
struct GraphSaved {
    std::string path;
    std::string error; ///< Empty if the graph was saved.

    static constexpr int tag = 38;
    using Fields = FieldList<Field<1, &GraphSaved::path>, Field<2, &GraphSaved::error>>;
};

} // namespace reply

/// The worker's answer to a question of the window. It is no part of the run, and is never stored.
/// Replies share the socket with events, so no reply has the tag of an event.
using Reply = std::variant<reply::ValueSent, reply::GraphSaved>;

} // namespace flowstep

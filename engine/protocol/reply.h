#pragma once

#include "engine/protocol/value_summary.h"
#include "engine/tensor/tensor.h"

#include <variant>

namespace flowstep {

/// Why a whole tensor cannot be had.
enum class ValueLack : std::uint8_t {
    Gone,        ///< The store has dropped it, or what it is computed from.
    NotRecorded, ///< The recording is of version 1.
    Differs,     ///< Computed again, it is not what the program saw.
    Failed,
};

namespace reply {

/// Answers `command::SendValue`.
struct ValueSent {
    ValueId id = 0;
    Tensor elements; ///< Flat, once it has been sent. It has no value if the tensor cannot be had.
    ValueLack lack = ValueLack::Gone;
    std::string detail; ///< What went wrong, for `ValueLack::Failed`.

    static constexpr int tag = 42;
    using Fields = FieldList<Field<3, &ValueSent::elements>, Field<4, &ValueSent::id>,
                             Field<5, &ValueSent::lack>, Field<6, &ValueSent::detail>>;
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

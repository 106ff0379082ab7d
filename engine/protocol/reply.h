#pragma once

#include "engine/protocol/op_cost.h"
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

struct PythonValue {
    std::string name;
    std::string text;
    bool hasParts = false;
    ValueSummary array;   ///< For a NumPy array.
    GraphId graph = noId; ///< For a tensor, an op, a variable or a queue.
    Port port;

    using Fields = FieldList<Field<1, &PythonValue::name>, Field<2, &PythonValue::text>,
                             Field<3, &PythonValue::hasParts>, Field<4, &PythonValue::array>,
                             Field<5, &PythonValue::graph>, Field<6, &PythonValue::port>>;
};

/// Answers `command::Inspect`. For an empty expression, the parts are the locals of the call.
struct Inspected {
    PythonValue value;
    std::vector<PythonValue> parts;
    std::int64_t partCount = 0; ///< Only the first of many are listed.
    Tensor elements;            ///< Flat, once it has been sent.
    std::string error;          ///< Python's, such as "NameError: ...".
    bool isUnreachable = false; ///< Python is in the midst of something, or has ended.

    static constexpr int tag = 55;
    using Fields = FieldList<Field<2, &Inspected::value>, Field<3, &Inspected::parts>,
                             Field<4, &Inspected::partCount>, Field<5, &Inspected::elements>,
                             Field<6, &Inspected::error>, Field<7, &Inspected::isUnreachable>>;
};

/// Answers `command::SendProfile`.
struct Profiled {
    std::vector<OpCost> ops; ///< The slowest first.
    std::string tracePath;
    std::string error; ///< Why the trace could not be written.

    static constexpr int tag = 57;
    using Fields = FieldList<Field<1, &Profiled::ops>, Field<2, &Profiled::tracePath>,
                             Field<3, &Profiled::error>>;
};

} // namespace reply

/// The worker's answer to a question of the window. It is no part of the run, and is never stored.
/// Replies share the socket with events, so no reply has the tag of an event.
using Reply = std::variant<reply::ValueSent, reply::GraphSaved, reply::Inspected, reply::Profiled>;

} // namespace flowstep

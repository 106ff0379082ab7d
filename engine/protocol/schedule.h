#pragma once

#include "engine/protocol/field_tags.h"

#include <cstdint>
#include <string>
#include <vector>

namespace flowstep {

/// At that choice, counted from 0, take that option instead of the first.
struct Detour {
    std::int64_t choice = 0;
    int option = 0;

    auto operator<=>(const Detour&) const = default;

    using Fields = FieldList<Field<1, &Detour::choice>, Field<2, &Detour::option>>;
};

/// In the order of the choices. It is written "3:1,8:2", and "first" if it is empty.
using Schedule = std::vector<Detour>;

/// Fails with InvalidArgument on any other text.
Schedule parseSchedule(std::string_view text);
std::string toText(const Schedule& schedule);
/// The first choice at which two schedules differ. They must differ.
std::int64_t partingChoice(const Schedule& one, const Schedule& other);

} // namespace flowstep

#pragma once

#include "engine/graph/attr.h"

#include <map>
#include <optional>

namespace flowstep::python {

/// An op's boolean attributes, as a Python dict. One that is None keeps the op's default.
using Flags = std::map<std::string, std::optional<bool>>;

inline Attrs attributesOf(const Flags& flags) {
    Attrs attrs;
    for (const auto& [name, flag] : flags)
        if (flag)
            attrs.set(name, *flag);
    return attrs;
}

} // namespace flowstep::python

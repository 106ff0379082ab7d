#pragma once

#include "engine/graph/queue_runner.h"
#include "engine/python/binding/conversion.h"

namespace flowstep::python {

template <>
inline constexpr bool goesAsHandle<QueueRunner> = true;

inline std::shared_ptr<QueueRunner> handleTo(const QueueRunner& runner) {
    return borrowed(const_cast<QueueRunner&>(runner));
}

} // namespace flowstep::python

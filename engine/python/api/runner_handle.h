#pragma once

#include "engine/graph/queue_runner.h"
#include "engine/python/binding/conversion.h"

namespace flowstep::python {

template <>
inline constexpr bool goesAsHandle<QueueRunner> = true;

/// A handle to a runner, and a number that tells it from all others.
inline py::object describeRunner(const QueueRunner& runner) {
    return py::make_tuple(makeHandle(borrowed(const_cast<QueueRunner&>(runner))),
                          reinterpret_cast<std::uintptr_t>(&runner));
}

} // namespace flowstep::python

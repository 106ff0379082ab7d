#pragma once

#include "engine/graph/builder.h"

#include <utility>

namespace flowstep {

/// Marks the present name scope as that of one call of `tf.gradients`, for as long as it lives.
/// Each call sums the gradients of a TensorArray in an array of its own, found by this name.
class GradientSource : BuilderGuard {
public:
    explicit GradientSource(Builder& b)
        : BuilderGuard(b), m_outer(std::exchange(current(b), b.nameScope())) {}
    ~GradientSource() { current(m_builder) = std::move(m_outer); }

    static std::string& current(Builder& b) { return b.extensions.get<Current>().name; }

private:
    struct Current {
        std::string name;
    };
    std::string m_outer;
};

} // namespace flowstep

#pragma once

#include "engine/graph/kernel_context.h"

namespace flowstep {

/// Hears of some ops of one run. An op is an index into the plan. One that is not watched costs the
/// test of a byte.
class RunProbe {
public:
    /// A byte for each op of the plan, which must outlive the probe. Those with 0 are not watched.
    explicit RunProbe(std::span<const std::uint8_t> watched) : m_watched(watched) {}
    virtual ~RunProbe() = default;

    std::span<const std::uint8_t> watched() const { return m_watched; }

    virtual void opFires(int op) = 0;
    virtual void opDone(int op, std::span<const Value> outputs) = 0;

    // These come for any op.
    virtual void opFails(int op, std::span<Value> inputs, const Error& error) = 0;
    virtual void firstRead(int op, const std::string& path, bool hasRecord) = 0;

    virtual void runSucceeds(std::span<const Tensor> results) = 0;

private:
    std::span<const std::uint8_t> m_watched;
};

} // namespace flowstep

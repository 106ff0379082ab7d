#pragma once

#include "engine/ops/op_support.h"

// What queues, accumulators and barriers share.
namespace flowstep {

inline QueueResource& queueOf(const KernelContext& k) {
    return k.input(0).resourceAs<QueueResource>();
}

/// What the queue of input 0 keeps besides its items.
template <class T>
T& companionOf(const KernelContext& k) {
    std::shared_ptr<Resource>& slot = queueOf(k).companion;
    if (slot == nullptr)
        slot = std::make_shared<T>();
    T* found = dynamic_cast<T*>(slot.get());
    require(found != nullptr, "The handle belongs to another kind of resource.");
    return *found;
}

inline void openQueue(KernelContext& k) {
    k.setOutput(0, Tensor::handle(k.session().openQueue()));
}

} // namespace flowstep

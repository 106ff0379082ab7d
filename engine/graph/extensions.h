#pragma once

#include <memory>
#include <typeinfo>
#include <vector>

namespace flowstep {

/// Lets higher layers keep state with a graph or a builder: one value of each type, made on demand.
class Extensions {
public:
    template <class T>
    T& get() {
        for (const Slot& slot : m_slots)
            if (*slot.type == typeid(T))
                return *static_cast<T*>(slot.value.get());
        m_slots.push_back({&typeid(T), std::make_shared<T>()});
        return *static_cast<T*>(m_slots.back().value.get());
    }

private:
    struct Slot {
        const std::type_info* type;
        std::shared_ptr<void> value;
    };
    std::vector<Slot> m_slots;
};

} // namespace flowstep

#pragma once

#include "engine/protocol/event.h"

#include <set>

namespace flowstep {

/// Takes what was typed for `getpass` out of events, also where it is quoted or cut short.
class PasswordMask {
public:
    void add(const std::string& password);
    /// Gives nothing for an event that holds no password.
    std::optional<Event> operator()(const Event& event) const;

private:
    std::optional<std::string> masked(std::string_view text) const;

    std::set<std::string, std::less<>> m_pieces;
    std::set<std::size_t> m_lengths; ///< Of those.
};

} // namespace flowstep

#pragma once

#include "engine/recording/event_texts.h"

#include <set>

namespace flowstep {

/// Takes what was typed for `getpass` out of events, also where it is quoted or cut short.
class PasswordMask {
public:
    void add(const std::string& password);
    /// Takes an `Event` or a `Reply`. Gives nothing for one that holds no password.
    template <class T>
    std::optional<T> operator()(const T& original) const {
        if (m_pieces.empty())
            return std::nullopt;
        return withTextsEdited(original,
                               {.shown = [this](std::string_view text) { return masked(text); }});
    }

    /// Gives nothing for a text that holds no password.
    std::optional<std::string> masked(std::string_view text) const;

private:
    std::set<std::string, std::less<>> m_pieces;
    std::set<std::size_t> m_lengths; ///< Of those.
};

} // namespace flowstep

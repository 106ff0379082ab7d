#pragma once

#include "engine/protocol/catalogue.h"
#include "engine/recording/narrator.h"

#include <algorithm>

// What the narrator of lines and the narrator of ops share.
namespace flowstep {

using Sentences = std::vector<Message>;

/// The first few, parted by commas.
std::string listText(const std::vector<std::string>& names);

template <class List, class Name>
std::string listText(const List& list, Name name) {
    std::vector<std::string> names(list.size());
    std::transform(list.begin(), list.end(), names.begin(), name);
    return listText(names);
}

/// Says that a thread is blocked in an op of a queue, and what it needs. `needOf` says just the
/// need.
Message blockedSentence(const QueueState& queue, const event::Waiter& waiter,
                        const std::string& thread, const std::string& op,
                        const std::string& queueName);

Sentences narrateLine(const Moment& moment);
/// In the terms of the forward graph. Empty unless a backward op has just fired.
Sentences narrateGradient(const Moment& moment);
Sentences narrateOp(const Moment& moment);
/// Items moved for others, ops woken and runs ended, whatever kind of step caused it.
void addConsequences(const Moment& moment, Sentences& sentences);

} // namespace flowstep

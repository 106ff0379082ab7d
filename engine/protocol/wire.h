#pragma once

#include "engine/protocol/command.h"
#include "engine/protocol/event.h"

#include <optional>
#include <string>
#include <string_view>

// A record is a 32-bit little-endian length, then the fields in order of declaration: integers as
// zigzag varints, strings and lists after their length, and an event after its tag.
namespace flowstep {

void appendRecord(std::string& bytes, const Event& event);
void appendRecord(std::string& bytes, const Command& command);

/// These take one record off the front of `bytes`, or leave it alone if the record is not whole
/// yet. They fail with DataLoss on a record that is malformed.
std::optional<Event> takeEvent(std::string_view& bytes);
std::optional<Command> takeCommand(std::string_view& bytes);

} // namespace flowstep

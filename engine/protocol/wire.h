#pragma once

#include "engine/protocol/command.h"
#include "engine/protocol/event.h"
#include "engine/protocol/rehearsal.h"
#include "engine/protocol/reply.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>

// Turns what is sent or saved into records of bytes, and back. docs/recordings.md has their layout.
namespace flowstep {

void appendRecord(std::string& bytes, const Event& event);
void appendRecord(std::string& bytes, const Reply& reply);
void appendRecord(std::string& bytes, const Command& command);
void appendRecord(std::string& bytes, const SavedRehearsal& rehearsal);

/// `record` holds the event's bytes, so that it need not be encoded again. It may be empty.
using EventHandler = std::function<void(const Event& event, std::string_view record)>;
using ReplyHandler = std::function<void(const Reply&)>;
using RehearsalHandler = std::function<void(const SavedRehearsal&)>;

// These take records off the front of `bytes`, and leave one that is not whole yet. They fail with
// DataLoss on a record that is malformed, and with Unimplemented on one of an unknown kind.

/// Takes one record.
std::optional<Event> takeEvent(std::string_view& bytes);
/// Takes one record.
std::optional<Command> takeCommand(std::string_view& bytes);
/// Takes all whole records of what a worker has sent.
void takeWorkerOutput(std::string_view& bytes, const EventHandler& onEvent,
                      const ReplyHandler& onReply);
/// Takes all whole records of a block of a saved recording. It keeps `lastStep` up to date, since
/// a brief step builds on that.
void takeSavedRecords(std::string_view& bytes, const EventHandler& onEvent,
                      const RehearsalHandler& onRehearsal, event::StepEnded& lastStep);

} // namespace flowstep

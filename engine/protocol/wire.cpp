#include "engine/protocol/wire_codec.h"

namespace flowstep {
namespace {

/// Most records are of two kinds, which are worth a body without calls.
template <class Kind>
[[gnu::flatten]] void appendCommon(std::string& bytes, std::size_t tag, const Kind& record) {
    wire::Writer writer(bytes);
    writer.write(tag);
    writer.write(record);
    writer.finish();
}

} // namespace

void appendRecord(std::string& bytes, const Event& event) {
    if (const auto* change = std::get_if<event::OpChanged>(&event))
        appendCommon(bytes, event.index(), *change);
    else if (const auto* step = std::get_if<event::StepEnded>(&event))
        appendCommon(bytes, event.index(), *step);
    else
        wire::append(bytes, event);
}
void appendRecord(std::string& bytes, const Command& command) {
    wire::append(bytes, command);
}
std::optional<Event> takeEvent(std::string_view& bytes) {
    return wire::take<Event>(bytes);
}
std::optional<Command> takeCommand(std::string_view& bytes) {
    return wire::take<Command>(bytes);
}

} // namespace flowstep

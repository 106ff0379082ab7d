#include "engine/protocol/wire_codec.h"

namespace flowstep {

void appendRecord(std::string& bytes, const Event& event) {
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

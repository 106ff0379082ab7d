#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string_view>

namespace flowstep {

class Runtime;
namespace event {
struct ProgramEnded;
}

/// The pipe that `--reply-pipe FD` names, through which a command answers the window. A user's
/// program prints to the standard streams, so it cannot disturb the replies. Each is a line of
/// JSON:
///
///     {"progress": {"schedules": 120, "outcomes": 2}}
///     {"result": {"complete": true, ...}}
///     {"error": "NameError: name 'x' is not defined"}
///
/// `CommandProcess` reads them. Without the option there is no pipe, and nothing is sent.
struct ReplyPipe {
    int descriptor = -1;

    bool isOpen() const { return descriptor >= 0; }
    void sendProgress(const nlohmann::ordered_json& progress) const;
    /// The result is the object that `--json` prints.
    void sendResult(const nlohmann::ordered_json& result) const;
    /// A command may send several errors, the cause first.
    void sendError(std::string_view message) const;
    /// Sends the error that has ended a program, with its file and line.
    void sendFailure(const event::ProgramEnded& end, const Runtime& runtime) const;
    /// Sends the error, prints it to standard error too, and returns `status`.
    int complain(std::string_view message, int status) const;
};

} // namespace flowstep

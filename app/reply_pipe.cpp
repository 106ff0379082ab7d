#include "app/reply_pipe.h"

#include "app/commands.h"
#include "app/json_text.h"
#include "app/standard_streams.h"
#include "engine/runtime/runtime.h"

namespace flowstep {
namespace {

void sendReply(const ReplyPipe& pipe, const char* kind, const nlohmann::ordered_json& content) {
    if (pipe.isOpen())
        printOutput(jsonText({{kind, content}}) + '\n', 0, pipe.descriptor);
}

} // namespace

void ReplyPipe::sendProgress(const nlohmann::ordered_json& progress) const {
    sendReply(*this, "progress", progress);
}

void ReplyPipe::sendResult(const nlohmann::ordered_json& result) const {
    sendReply(*this, "result", result);
}

void ReplyPipe::sendError(std::string_view message) const {
    sendReply(*this, "error", message);
}

void ReplyPipe::sendFailure(const event::ProgramEnded& end, const Runtime& runtime) const {
    const SourceLine place = end.error ? end.error->line : SourceLine();
    if (!place.isKnown() || place.file >= std::ssize(runtime.files()))
        return sendError(failureText(end));
    const std::filesystem::path file = runtime.files()[place.file].path;
    sendError(fmt::format("{}:{}: {}", file.filename().string(), place.line, failureText(end)));
}

int ReplyPipe::complain(std::string_view message, int status) const {
    sendError(message);
    return flowstep::complain(message, status);
}

} // namespace flowstep

#include "app/window_channel.h"

#include "engine/protocol/wire.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <thread>

namespace flowstep {
namespace {

constexpr std::size_t blockBytes = 1 << 16;
constexpr int flushMilliseconds = 20;

[[noreturn]] void followWindow() {
    kill(0, SIGKILL);
    _exit(1);
}

} // namespace

WindowChannel::WindowChannel(int socket, std::function<void()> beforeSending)
    : m_socket(socket), m_beforeSending(std::move(beforeSending)) {
    if (fcntl(socket, F_SETFD, FD_CLOEXEC) != 0)
        fail(ErrorCode::InvalidArgument, "Only the window can start a worker.");
    // A group of its own lets one signal end the worker and whatever its program starts.
    setpgid(0, 0);
    std::thread([this] { listen(); }).detach();
}

void WindowChannel::record(const Event& event) {
    const std::scoped_lock lock(m_outputMutex);
    appendRecord(m_output, event);
    // What a line did must arrive even if the next one kills the process.
    const auto* step = std::get_if<event::StepEnded>(&event);
    if (m_output.size() >= blockBytes ||
        (step != nullptr && step->kind == event::StepKind::Line && step->run == noId))
        send();
}

void WindowChannel::answer(const Reply& reply) {
    const std::scoped_lock lock(m_outputMutex);
    appendRecord(m_output, reply);
    send();
}

std::optional<Command> WindowChannel::pollCommand() {
    if (!m_hasCommand)
        return std::nullopt;
    const std::scoped_lock lock(m_commandMutex);
    return takeFirst();
}

Command WindowChannel::awaitCommand() {
    flush();
    std::unique_lock lock(m_commandMutex);
    m_commandArrived.wait(lock, [this] { return !m_commands.empty(); });
    return takeFirst();
}

void WindowChannel::flush() {
    const std::scoped_lock lock(m_outputMutex);
    send();
}

void WindowChannel::listen() {
    std::string unread;
    for (;;) {
        pollfd watched{m_socket, POLLIN, 0};
        if (poll(&watched, 1, flushMilliseconds) <= 0) {
            if (const std::unique_lock lock(m_outputMutex, std::try_to_lock); lock)
                send();
            continue;
        }
        std::array<char, 4096> block{};
        const ssize_t count = recv(m_socket, block.data(), block.size(), 0);
        if (count <= 0)
            followWindow();
        unread.append(block.data(), count);
        std::string_view rest = unread;
        const std::scoped_lock lock(m_commandMutex);
        while (const std::optional<Command> command = takeCommand(rest))
            m_commands.push_back(*command);
        unread.erase(0, unread.size() - rest.size());
        m_hasCommand = !m_commands.empty();
        m_commandArrived.notify_one();
    }
}

void WindowChannel::send() {
    m_beforeSending();
    for (std::string_view rest = m_output; !rest.empty();) {
        const ssize_t count = ::send(m_socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            followWindow();
        rest.remove_prefix(std::max<ssize_t>(count, 0));
    }
    m_output.clear();
}

Command WindowChannel::takeFirst() {
    Command command = std::move(m_commands.front());
    m_commands.pop_front();
    m_hasCommand = !m_commands.empty();
    return command;
}

} // namespace flowstep

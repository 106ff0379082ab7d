#include "app/standard_streams.h"

#include "app/commands.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>

namespace flowstep {

void prepareStandardStreams() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // The next file to be opened would take the place of a closed stream, and get what is printed.
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

int printOutput(std::string_view text, int status, int descriptor) {
    while (!text.empty()) {
        const ssize_t count = write(descriptor, text.data(), text.size());
        if (count < 0 && errno != EINTR)
            return complain(fmt::format("Cannot write the output: {}.", std::strerror(errno)),
                            failureStatus);
        text.remove_prefix(std::max<ssize_t>(count, 0));
    }
    return status;
}

int statusAfterPrinting(int status) {
    if (status != 0 || (std::ferror(stdout) == 0 && std::ferror(stderr) == 0))
        return status;
    // A stream remembers that it has failed, but not why. One more write tells that.
    if (std::ferror(stdout) != 0 && printOutput("\n") != 0)
        return failureStatus;
    return complain("Some of the output could not be written.", failureStatus);
}

} // namespace flowstep

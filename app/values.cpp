// `flowstep values`: the process that gives the window whole tensors. It reads commands from its
// standard input, and writes replies to its standard output.
#include "app/commands.h"
#include "app/standard_streams.h"
#include "engine/ops/standard_ops.h"
#include "engine/protocol/wire.h"
#include "engine/values/value_reader.h"

#include <array>

namespace flowstep {

int valuesCommand(const ValuesOptions& options) {
    const OpRegistry registry = graphFileOps();
    ValueReader values(std::make_shared<BlockFile>(options.descriptor), options.offset, registry);
    std::string unread;
    std::array<char, 1 << 14> block{};
    for (ssize_t count = 0; (count = read(STDIN_FILENO, block.data(), block.size())) > 0;) {
        unread.append(block.data(), count);
        std::string_view rest = unread;
        while (const std::optional<Command> command = takeCommand(rest)) {
            const auto& wanted = std::get<command::SendValue>(*command);
            reply::ValueSent answer = values.read(wanted.value);
            if (wanted.onlyPrepares)
                answer.elements = {};
            std::string record;
            appendRecord(record, Reply(std::move(answer)));
            if (const int status = printOutput(record); status != 0)
                return status;
        }
        unread.erase(0, unread.size() - rest.size());
    }
    return 0;
}

} // namespace flowstep

#include "app/lesson_faults.h"

#include "engine/formats/lesson_cells.h"

#include <nlohmann/json.hpp>

#include <array>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace flowstep {
namespace {

std::string outputOf(std::vector<std::string> words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    std::array<int, 2> ends{};
    require(pipe2(ends.data(), O_CLOEXEC) == 0, "No pipe could be opened.");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    const int error = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::string output;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = read(ends[0], block.data(), block.size())) > 0;)
        output.append(block.data(), count);
    close(ends[0]);
    int status = 0;
    require(error == 0 && waitpid(child, &status, 0) == child && status == 0,
            "The lesson's claims could not be checked: {} has failed.", words[0]);
    return output;
}

} // namespace

std::vector<LessonFault> findLessonFaults(const RunOptions& options, double patience) {
    const python::Program& program = options.program;
    if (!formats::mayBeLesson(program.path))
        return {};
    std::vector<std::string> words{ownFolder() / "flowstep-window",
                                   "--check-lesson",
                                   fmt::format("--seed={}", options.seed),
                                   fmt::format("--patience={}", patience),
                                   "--venv",
                                   program.virtualenv,
                                   "--python",
                                   program.python};
    if (options.skipsWaits)
        words.emplace_back("--skip-waits");
    words.insert(words.end(), {"--", program.path});
    words.insert(words.end(), program.arguments.begin(), program.arguments.end());
    std::vector<LessonFault> faults;
    for (const auto& entry : nlohmann::json::parse(outputOf(std::move(words))))
        faults.push_back({entry["code"], entry["message"], entry["fix"], entry["line"]});
    return faults;
}

} // namespace flowstep

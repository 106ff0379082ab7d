#include "engine/platform/isolation/write_guard.h"

#include "engine/tensor/error.h"

#include <absl/strings/str_split.h>
#include <seccomp.h>

#include <fcntl.h>
#include <memory>
#include <sched.h>
#include <sys/prctl.h>

namespace flowstep {

void forbidWritesAndChildren() {
    constexpr const char* forbidden =
        "execve execveat fork vfork creat truncate unlink unlinkat rename renameat renameat2 mkdir "
        "mkdirat rmdir link linkat symlink symlinkat mknod mknodat chmod fchmod fchmodat chown "
        "fchown lchown fchownat utime utimes futimesat utimensat setxattr lsetxattr fsetxattr "
        "removexattr lremovexattr fremovexattr";
    // A filter cannot see the flags of these. The C library then falls back on the older calls.
    constexpr const char* hidden = "clone3 openat2 io_uring_setup";

    const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                        seccomp_release);
    bool isWhole = filter != nullptr;
    const auto add = [&](std::uint32_t action, absl::string_view call,
                         std::initializer_list<scmp_arg_cmp> conditions = {}) {
        const int number = seccomp_syscall_resolve_name(std::string(call).c_str());
        isWhole = isWhole && seccomp_rule_add_array(filter.get(), action, number, conditions.size(),
                                                    conditions.begin()) == 0;
    };
    for (const absl::string_view call : absl::StrSplit(forbidden, ' '))
        add(SCMP_ACT_KILL_PROCESS, call);
    for (const absl::string_view call : absl::StrSplit(hidden, ' '))
        add(SCMP_ACT_ERRNO(ENOSYS), call);
    add(SCMP_ACT_KILL_PROCESS, "clone", {{0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0}});
    for (const scmp_datum_t flag : {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC}) {
        add(SCMP_ACT_KILL_PROCESS, "open", {{1, SCMP_CMP_MASKED_EQ, flag, flag}});
        add(SCMP_ACT_KILL_PROCESS, "openat", {{2, SCMP_CMP_MASKED_EQ, flag, flag}});
    }
    prctl(PR_SET_DUMPABLE, 0); // Or that signal leaves a core dump.
    require(isWhole && seccomp_load(filter.get()) == 0, "The kernel takes no seccomp filter.");
}

} // namespace flowstep

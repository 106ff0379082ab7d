#include "engine/platform/isolation/file_overlay.h"

#include "engine/tensor/error.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <linux/capability.h>
#include <mntent.h>
#include <sched.h>
#include <set>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace flowstep {
namespace {

namespace fs = std::filesystem;

/// Where the new file system is put together, in the scratch folder.
const fs::path newRoot = "root";

void requireCall(bool hasSucceeded, std::string_view call) {
    require(hasSucceeded, "{} failed: {}.", call, std::strerror(errno));
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

/// The system's own folders hold devices and sockets, which do not work through an overlay.
bool holdsOrdinaryFiles(const fs::path& path) {
    return isWithin(path, "/dev/shm") || isWithin(path, "/run/media") ||
           std::ranges::none_of(std::array{"/dev", "/proc", "/run", "/sys"},
                                [&](const char* folder) { return isWithin(path, folder); });
}

bool isWritableFolder(const fs::path& path) {
    std::error_code error;
    return holdsOrdinaryFiles(path) && access(path.c_str(), W_OK) == 0 &&
           fs::is_directory(fs::symlink_status(path, error));
}

std::vector<fs::path> mountPoints() {
    std::set<fs::path> points;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> table(setmntent("/proc/self/mounts", "r"),
                                                                endmntent);
    while (const mntent* entry = table != nullptr ? getmntent(table.get()) : nullptr)
        points.emplace(entry->mnt_dir);
    return {points.begin(), points.end()};
}

void enterUserNamespace() {
    const uid_t user = geteuid();
    const gid_t group = getegid();
    requireCall(unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0, "unshare");
    for (const auto& [file, text] : {std::pair("setgroups", std::string("deny")),
                                     {"uid_map", fmt::format("{0} {0} 1", user)},
                                     {"gid_map", fmt::format("{0} {0} 1", group)}})
        requireCall((std::ofstream(fs::path("/proc/self") / file) << text << std::flush).good(),
                    file);
}

/// With them the program could write to files that it has made read-only.
void dropCapabilities() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> none{};
    requireCall(syscall(SYS_capset, &header, none.data()) == 0, "capset");
}

/// Shows what is mounted there, with all below it, at the same path in the new file system.
bool showReadOnly(const fs::path& path) {
    const fs::path target = newRoot / path.relative_path();
    if (mount(path.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr) != 0)
        return false;
    // The C library has this call, with its struct and its flags, only since version 2.36.
    constexpr int recursively = 0x8000;
    std::array<std::uint64_t, 4> readOnly{1};
    requireCall(syscall(SYS_mount_setattr, AT_FDCWD, target.c_str(), recursively, readOnly.data(),
                        sizeof readOnly) == 0,
                "mount_setattr");
    return true;
}

} // namespace

std::optional<FileOverlay> FileOverlay::find(const Path& scratch, const std::vector<Path>& places) {
    for (const auto& [isPrivileged, isInMemory] :
         {std::pair(true, true), {false, true}, {false, false}})
        if (FileOverlay overlay(isPrivileged, isInMemory, places); overlay.works(scratch))
            return overlay;
    return std::nullopt;
}

FileOverlay::FileOverlay(bool isPrivileged, bool isInMemory, const std::vector<Path>& places)
    : m_isPrivileged(isPrivileged), m_isInMemory(isInMemory), m_mounts(mountPoints()) {
    std::set<Path> covered(m_mounts.begin(), m_mounts.end());
    // In a user namespace an overlay can have no mount below it, and cannot change anything below
    // a folder of another owner. So it must start near where the program writes.
    if (!isPrivileged) {
        std::error_code error;
        for (const fs::directory_entry& entry : fs::directory_iterator("/", error))
            covered.insert(entry.path());
        for (const Path& place : places)
            covered.insert(widestCover(fs::weakly_canonical(m_workingFolder / place, error)));
        std::erase_if(covered, [&](const Path& folder) { return !mountsBelow(folder).empty(); });
    }
    std::ranges::copy_if(covered, std::back_inserter(m_covered), isWritableFolder);
}

/// Only the outermost ones.
std::vector<FileOverlay::Path> FileOverlay::mountsBelow(const Path& folder) const {
    std::vector<Path> below;
    for (const Path& point : m_mounts)
        if (point != folder && isWithin(point, folder) &&
            (below.empty() || !isWithin(point, below.back())))
            below.push_back(point);
    return below;
}

FileOverlay::Path FileOverlay::widestCover(Path place) const {
    for (; place.has_relative_path(); place = place.parent_path()) {
        struct stat status {};
        const bool isFolder = stat(place.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
        const bool isOwn = status.st_uid == geteuid() && status.st_gid == getegid();
        if (isFolder && !(isOwn && isWritableFolder(place.parent_path()) &&
                          mountsBelow(place.parent_path()).empty()))
            break;
    }
    return place;
}

bool FileOverlay::works(const Path& scratch) const {
    const pid_t probe = fork();
    if (probe == 0) {
        const bool wasWritable = access(".", W_OK) == 0;
        try {
            enter(scratch);
        } catch (const std::exception&) {
            _exit(1);
        }
        _exit(int{wasWritable && access(".", W_OK) != 0});
    }
    int status = 1;
    while (probe > 0 && waitpid(probe, &status, 0) < 0 && errno == EINTR) {
    }
    remove(scratch);
    return status == 0;
}

void FileOverlay::enter(const Path& scratch) const {
    if (m_isPrivileged)
        requireCall(unshare(CLONE_NEWNS) == 0, "unshare");
    else
        enterUserNamespace();
    requireCall(mount(nullptr, "/", nullptr, MS_PRIVATE | MS_REC, nullptr) == 0, "mount");
    const Path folder = m_isInMemory ? scratch.parent_path() : scratch;
    if (m_isInMemory) {
        requireCall(mount("tmpfs", folder.c_str(), "tmpfs", 0, "mode=700") == 0, "mount");
        // An overlay needs these to replace a folder, and tmpfs has them only since Linux 6.6.
        requireCall(m_isPrivileged || setxattr(folder.c_str(), "user.probe", "", 0, 0) == 0,
                    "setxattr");
    }
    fs::create_directories(folder / newRoot);
    fs::current_path(folder);
    requireCall(showReadOnly("/"), "mount");
    for (int number = 0; number < std::ssize(m_covered); ++number)
        cover(m_covered[number], number);
    requireCall(chroot(newRoot.c_str()) == 0 && chdir(m_workingFolder.c_str()) == 0, "chroot");
    if (!m_isPrivileged && geteuid() != 0)
        dropCapabilities();
}

/// A folder whose file system cannot lie under an overlay stays read-only.
void FileOverlay::cover(const Path& folder, int number) const {
    const std::string upper = fmt::format("upper{}", number);
    const std::string work = fmt::format("work{}", number);
    const int lower = open(folder.c_str(), O_PATH | O_CLOEXEC);
    struct stat status {};
    if (fstat(lower, &status) != 0)
        return;
    fs::create_directory(upper);
    fs::create_directory(work);
    // The top of an overlay has the owner and the mode of its upper folder.
    const bool hasOwner = chown(upper.c_str(), status.st_uid, status.st_gid) == 0;
    chmod(upper.c_str(), hasOwner ? status.st_mode : status.st_mode | S_IRWXU);
    // The descriptor spares the escaping of commas and colons.
    const std::string options =
        fmt::format("lowerdir=/proc/self/fd/{},upperdir={},workdir={},volatile,{}", lower, upper,
                    work, m_isPrivileged ? "redirect_dir=on" : "userxattr");
    const Path target = newRoot / folder.relative_path();
    if (mount("overlay", target.c_str(), "overlay", 0, options.c_str()) == 0)
        for (const Path& hidden : mountsBelow(folder))
            showReadOnly(hidden);
    close(lower);
}

void FileOverlay::remove(const Path& scratch) {
    // An overlay's work folder has no permissions at all.
    std::error_code error;
    for (fs::recursive_directory_iterator entry(scratch, error), end; entry != end;
         entry.increment(error))
        if (fs::is_directory(entry->symlink_status(error)))
            fs::permissions(entry->path(), fs::perms::owner_all, error);
    fs::remove_all(scratch, error);
}

} // namespace flowstep

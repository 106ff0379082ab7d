// Stands in for the C library's calls that take a path, and sends them to the shadow tree.
#include "app/scratch/scratch.h"
#include "app/scratch/shadow_tree.h"

#include <algorithm>
#include <cstring>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <functional>
#include <glob.h>
#include <sys/stat.h>

namespace {

using flowstep::Intent;
using enum Intent;
using Text = const char*;
namespace fs = std::filesystem;

/// Does the work only in a process that has a tree, and not for the tree's own calls.
void withTree(const std::function<void(const flowstep::ShadowTree&)>& work) {
    // The program may clear its environment.
    static std::string& root = *new std::string;
    static thread_local bool isInside = false;
    if (const char* named = root.empty() ? getenv(flowstep::scratchVariable) : nullptr)
        root = named;
    if (root.empty() || isInside)
        return;
    isInside = true;
    work(flowstep::ShadowTree(root));
    isInside = false;
}

/// Where a path leads for this process.
class Place {
public:
    Place(Text path, Intent intent, int at = AT_FDCWD) : m_path(path) {
        withTree([&](const flowstep::ShadowTree& tree) {
            if (path == nullptr || *path == 0 || (intent < Write && !tree.exists()))
                return;
            try {
                const fs::path base = *path == '/' ? "/"
                                      : at == AT_FDCWD
                                          ? fs::current_path()
                                          : fs::read_symlink("/proc/self/fd/" + std::to_string(at));
                m_place = tree.translate(base / path, intent);
            } catch (const fs::filesystem_error&) {
                m_place = ""; // The call fails, and touches nothing real.
            }
            m_path = m_place.c_str();
        });
    }
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;

    operator Text() const { return m_path; }

private:
    Text m_path;
    std::string m_place;
};

/// A path that ends in XXXXXX, which the call fills in.
class Pattern {
public:
    explicit Pattern(char* pattern) : m_pattern(pattern), m_place(Place(pattern, Relink)) {}
    ~Pattern() {
        const std::size_t count =
            std::min({std::strlen(m_pattern), m_place.size(), std::size_t{6}});
        m_place.copy(m_pattern + std::strlen(m_pattern) - count, count, m_place.size() - count);
    }
    Pattern(const Pattern&) = delete;
    Pattern& operator=(const Pattern&) = delete;

    operator char*() { return m_place.data(); }

private:
    char* m_pattern;
    std::string m_place;
};

Intent ofFlags(int flags) {
    if ((flags & O_ACCMODE) != O_RDONLY || (flags & (O_CREAT | O_TRUNC)) != 0)
        return Write;
    return (flags & O_NOFOLLOW) != 0 ? ReadLink : Read;
}

Intent ofMode(Text mode) {
    return std::strpbrk(mode, "wa+") != nullptr ? Write : Read;
}

Intent ofLook(int flags) {
    return (flags & AT_SYMLINK_NOFOLLOW) != 0 ? ReadLink : Read;
}

/// The seen path is the end of the real one, so it fits where that is.
char* asSeen(char* place) {
    withTree([&](const flowstep::ShadowTree& tree) {
        if (place != nullptr) {
            const std::string seen = tree.seenPathOf(place);
            std::memcpy(place, seen.c_str(), seen.size() + 1);
        }
    });
    return place;
}

} // namespace

// The label gives a function the library's name, without meeting its declaration in a header.
#define STAND_IN(Result, name, parameters)                                                         \
    extern "C" Result standIn_##name parameters __asm__(#name);                                    \
    Result standIn_##name parameters
#define REAL(name) reinterpret_cast<decltype(&standIn_##name)>(dlsym(RTLD_NEXT, #name))
#define REDIRECT(Result, name, parameters, ...)                                                    \
    STAND_IN(Result, name, parameters) {                                                           \
        static const auto real = REAL(name);                                                       \
        return real(__VA_ARGS__);                                                                  \
    }

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier)
REDIRECT(int, open, (Text path, int flags, int mode), Place(path, ofFlags(flags)), flags, mode)
REDIRECT(int, open64, (Text path, int flags, int mode), Place(path, ofFlags(flags)), flags, mode)
REDIRECT(int, __open_2, (Text path, int flags), Place(path, ofFlags(flags)), flags)
REDIRECT(int, __open64_2, (Text path, int flags), Place(path, ofFlags(flags)), flags)
REDIRECT(int, openat, (int at, Text path, int flags, int mode), at, Place(path, ofFlags(flags), at),
         flags, mode)
REDIRECT(int, openat64, (int at, Text path, int flags, int mode), at,
         Place(path, ofFlags(flags), at), flags, mode)
REDIRECT(int, creat, (Text path, int mode), Place(path, Write), mode)
REDIRECT(int, creat64, (Text path, int mode), Place(path, Write), mode)
REDIRECT(int, chmod, (Text path, int mode), Place(path, Write), mode)
REDIRECT(void*, fopen, (Text path, Text mode), Place(path, ofMode(mode)), mode)
REDIRECT(void*, fopen64, (Text path, Text mode), Place(path, ofMode(mode)), mode)
REDIRECT(void*, opendir, (Text path), Place(path, Read))
REDIRECT(int, chdir, (Text path), Place(path, Read))
REDIRECT(int, access, (Text path, int mode), Place(path, Read), mode)
REDIRECT(int, faccessat, (int at, Text path, int mode, int flags), at, Place(path, Read, at), mode,
         flags)
REDIRECT(int, stat, (Text path, void* facts), Place(path, Read), facts)
REDIRECT(int, stat64, (Text path, void* facts), Place(path, Read), facts)
REDIRECT(int, lstat, (Text path, void* facts), Place(path, ReadLink), facts)
REDIRECT(int, lstat64, (Text path, void* facts), Place(path, ReadLink), facts)
REDIRECT(int, fstatat, (int at, Text path, void* facts, int flags), at,
         Place(path, ofLook(flags), at), facts, flags)
REDIRECT(int, fstatat64, (int at, Text path, void* facts, int flags), at,
         Place(path, ofLook(flags), at), facts, flags)
REDIRECT(int, statx, (int at, Text path, int flags, int mask, void* facts), at,
         Place(path, ofLook(flags), at), flags, mask, facts)
REDIRECT(long, readlink, (Text path, char* target, std::size_t room), Place(path, ReadLink), target,
         room)
REDIRECT(int, truncate, (Text path, long size), Place(path, Write), size)
REDIRECT(int, truncate64, (Text path, long size), Place(path, Write), size)
REDIRECT(int, fchmodat, (int at, Text path, int mode, int flags), at, Place(path, Write, at), mode,
         flags)
REDIRECT(int, utimensat, (int at, Text path, void* times, int flags), at, Place(path, Write, at),
         times, flags)
REDIRECT(int, mkdir, (Text path, int mode), Place(path, Relink), mode)
REDIRECT(int, mkfifo, (Text path, int mode), Place(path, Relink), mode)
REDIRECT(int, mkdirat, (int at, Text path, int flags), at, Place(path, Relink, at), flags)
REDIRECT(int, unlinkat, (int at, Text path, int flags), at, Place(path, Relink, at), flags)
REDIRECT(int, unlink, (Text path), Place(path, Relink))
REDIRECT(int, rmdir, (Text path), Place(path, Relink))
REDIRECT(int, remove, (Text path), Place(path, Relink))
REDIRECT(int, rename, (Text from, Text to), Place(from, Relink), Place(to, Relink))
REDIRECT(int, renameat, (int fromAt, Text from, int at, Text to, int flags), fromAt,
         Place(from, Relink, fromAt), at, Place(to, Relink, at), flags)
REDIRECT(int, renameat2, (int fromAt, Text from, int at, Text to, int flags), fromAt,
         Place(from, Relink, fromAt), at, Place(to, Relink, at), flags)
REDIRECT(int, link, (Text from, Text to), Place(from, Write), Place(to, Relink))
REDIRECT(int, linkat, (int fromAt, Text from, int at, Text to, int flags), fromAt,
         Place(from, Write, fromAt), at, Place(to, Relink, at), flags)
REDIRECT(int, symlink, (Text target, Text path), target, Place(path, Relink))
REDIRECT(int, symlinkat, (Text target, int at, Text path), target, at, Place(path, Relink, at))
REDIRECT(int, mkstemp, (char* pattern), Pattern(pattern))
REDIRECT(int, mkstemp64, (char* pattern), Pattern(pattern))
REDIRECT(int, mkostemp, (char* pattern, int flags), Pattern(pattern), flags)
REDIRECT(int, mkostemp64, (char* pattern, int flags), Pattern(pattern), flags)

STAND_IN(char*, mkdtemp, (char* pattern)) {
    return REAL(mkdtemp)(Pattern(pattern)) != nullptr ? pattern : nullptr;
}

STAND_IN(char*, getcwd, (char* room, std::size_t size)) {
    return asSeen(REAL(getcwd)(room, size));
}

STAND_IN(char*, realpath, (Text path, char* room)) {
    return asSeen(REAL(realpath)(Place(path, Read), room));
}

STAND_IN(int, glob, (Text pattern, int flags, void* onError, glob_t* found)) {
    found->gl_opendir = standIn_opendir;
    found->gl_readdir = [](void* folder) { return readdir(static_cast<DIR*>(folder)); };
    found->gl_closedir = [](void* folder) { closedir(static_cast<DIR*>(folder)); };
    found->gl_stat = stat;
    found->gl_lstat = lstat;
    return REAL(glob)(pattern, flags | GLOB_ALTDIRFUNC, onError, found);
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)

#include "compute/programs/runner/confinement.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <sstream>

namespace gx {
namespace {

/// A negative result is a failure. libseccomp returns the error itself.
long checked(long result, const char* what) {
  if (result < 0)
    throw std::system_error(result == -1 ? errno : static_cast<int>(-result), std::generic_category(), what);
  return result;
}

void limit_resources(const Orders& orders) {
  const auto cpu_seconds = static_cast<rlim_t>(orders.time_limit_s + 10) * sysconf(_SC_NPROCESSORS_ONLN);
  for (const auto& [resource, most] : std::initializer_list<std::pair<int, rlim_t>>{
           {RLIMIT_DATA, orders.is_a_vendors ? RLIM_INFINITY : most_child_memory},
           {RLIMIT_STACK, 1 << 28},
           {RLIMIT_FSIZE, largest_child_file},
           {RLIMIT_CPU, orders.serves ? RLIM_INFINITY : cpu_seconds},
           {RLIMIT_NOFILE, orders.is_for_a_tool() ? 1024 : 32},
           {RLIMIT_CORE, 0}}) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit = {std::min(limit.rlim_cur, most), std::min(limit.rlim_max, most)};
    checked(setrlimit(resource, &limit), "setrlimit");
  }
}

/// NVIDIA's driver also names its threads through /proc.
std::vector<std::string> gpu_files() {
  std::vector<std::string> paths{"/dev/dri", "/dev/dxg", "/dev/kfd", "/proc/self"};
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator("/dev", error)) {
    if (entry.path().filename().string().starts_with("nvidia")) paths.push_back(entry.path());
  }
  return paths;
}

void limit_files(const Orders& orders) {
  constexpr std::uint64_t on_files =
      LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;
  constexpr std::uint64_t reading =
      LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
  constexpr std::uint64_t writing = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR |
                                    LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
                                    LANDLOCK_ACCESS_FS_REMOVE_FILE;
  // The rights of Landlock's first version. The filter stands in for the later ones, but for moving a file to
  // another folder, which drivers do in their caches.
  const bool can_move =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) >= 2;
  const std::uint64_t moving = can_move ? LANDLOCK_ACCESS_FS_REFER : 0;
  const landlock_ruleset_attr handled{(2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1) | moving};
  const auto rules = static_cast<int>(
      checked(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0), "Landlock"));
  const auto allow = [&](const std::string& path, std::uint64_t rights) {
    const int place = open(path.c_str(), O_PATH | O_CLOEXEC);
    struct stat status{};
    if (place < 0 || fstat(place, &status) != 0) return;  // systems differ in which they have
    const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? rights : rights & on_files, place};
    checked(syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0), "Landlock");
    close(place);
  };
  if (orders.is_for_a_tool()) {
    for (const char* path : {"/usr/lib", "/usr/lib64", "/usr/include", "/lib", "/lib64", "/etc/ld.so.cache"})
      allow(path, reading);
  }
  if (orders.is_a_vendors) {
    for (const char* path : {"/usr", "/bin", "/opt", "/proc", "/sys", "/etc/OpenCL", "/etc/nvcc.profile"})
      allow(path, reading);
    for (const std::string& path : gpu_files()) allow(path, on_files | reading);
    allow(orders.folder, reading | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_DIR | moving);
  }
  for (const char* path : {"/etc/localtime", "/dev/urandom"}) allow(path, reading);
  for (const std::string& path : orders.readable) allow(path, reading);
  allow(orders.folder, writing);
  allow("/dev/null", writing);
  checked(syscall(SYS_landlock_restrict_self, rules, 0), "Landlock");
  close(rules);
}

/// What is not listed fails: sockets, new processes, signals to others, and changes to a file's owner or
/// mode.
constexpr const char* harmless_calls =
    "read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 fstat newfstatat stat lstat statx "
    "statfs fstatfs "
    "access faccessat faccessat2 readlink readlinkat getcwd getdents64 ftruncate fsync unlink unlinkat "
    "rename renameat "
    "renameat2 umask brk munmap mremap mprotect madvise mincore rt_sigaction rt_sigprocmask rt_sigreturn "
    "sigaltstack "
    "restart_syscall pause poll ppoll futex set_robust_list set_tid_address rseq arch_prctl sched_yield "
    "sched_getaffinity "
    "clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times setitimer alarm getrusage "
    "getrandom getpid "
    "gettid getuid geteuid getgid getegid uname sysinfo exit exit_group";

/// Drivers make calls that cannot be foreseen, so for them only these are forbidden.
constexpr const char* harmful_calls =
    "connect sendto sendmsg sendmmsg io_uring_setup ptrace process_vm_readv process_vm_writev pidfd_open "
    "pidfd_getfd "
    "pidfd_send_signal tkill rt_sigqueueinfo rt_tgsigqueueinfo setsid setpgid open openat2 creat truncate "
    "chmod fchmod "
    "fchmodat chown fchown lchown fchownat setxattr lsetxattr fsetxattr removexattr lremovexattr "
    "fremovexattr utime "
    "utimes utimensat futimesat mount umount2 unshare setns bpf keyctl add_key request_key shmat init_module "
    "finit_module "
    "delete_module kexec_load reboot";

void limit_vendors_calls() {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                 seccomp_release);
  const auto forbid = [&](const std::string& name, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    const int call = seccomp_syscall_resolve_name(name.c_str());
    if (call >= 0)
      checked(seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EPERM), call, conditions.size(),
                                     conditions.begin()),
              "seccomp");
  };
  std::istringstream names(harmful_calls);
  for (std::string name; names >> name;) forbid(name);
  forbid("socket", {{0, SCMP_CMP_NE, AF_UNIX}});
  forbid("openat", {{2, SCMP_CMP_MASKED_EQ, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY}});
  for (const char* name : {"kill", "tgkill"})
    forbid(name, {{0, SCMP_CMP_NE, static_cast<scmp_datum_t>(getpid())}});
  checked(seccomp_load(filter.get()), "seccomp");
}

void limit_calls(bool is_tool) {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ERRNO(EPERM)),
                                                                 seccomp_release);
  const auto allow = [&](const std::string& name, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    const int call = seccomp_syscall_resolve_name(name.c_str());
    if (call >= 0)
      checked(
          seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, call, conditions.size(), conditions.begin()),
          "seccomp");
  };
  const auto is = [](unsigned argument, scmp_datum_t value) {
    return scmp_arg_cmp{argument, SCMP_CMP_EQ, value};
  };
  const auto has = [](unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
    return scmp_arg_cmp{argument, SCMP_CMP_MASKED_EQ, mask, value};
  };

  std::istringstream names(harmless_calls);
  for (std::string name; names >> name;) allow(name);
  if (is_tool) allow("execve");
  // Landlock's first version would let a file that may only be read be opened with O_TRUNC.
  allow("openat", {has(2, O_TRUNC, 0)});
  for (const scmp_datum_t mode : {O_WRONLY, O_RDWR}) allow("openat", {has(2, O_ACCMODE, mode)});
  allow("mmap", {has(3, MAP_SHARED | MAP_GROWSDOWN, 0)});  // those kinds would escape the limit on memory
  allow("clone", {has(0, CLONE_THREAD, CLONE_THREAD)});
  // Its flags cannot be seen, and on this error the C library falls back to clone.
  checked(seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0), "seccomp");
  for (const char* name : {"kill", "tgkill"}) allow(name, {is(0, getpid())});
  allow("prlimit64", {is(0, 0), is(2, 0)});
  for (const scmp_datum_t command : {F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC})
    allow("fcntl", {is(1, command)});
  checked(seccomp_load(filter.get()), "seccomp");
}

}  // namespace

void confine(const Orders& orders) {
  checked(chdir(orders.folder.c_str()), "chdir");
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setsid();  // so that Ctrl-C is the parent's to deal with
  limit_resources(orders);
  if (!orders.confined) return;
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
  limit_files(orders);
  orders.is_a_vendors ? limit_vendors_calls() : limit_calls(orders.is_for_a_tool());
}

}  // namespace gx

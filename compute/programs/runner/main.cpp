// The child process in which all that a user wrote is compiled and run.
#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>

#include "compute/programs/runner/confinement.h"
#include "compute/programs/runner/program_host.h"
#include "compute/programs/runner/serve.h"
#include "compute/programs/runner/simulated_memory.h"

namespace gx {
namespace {

void on_signal(int signal, siginfo_t* info, void* /*context*/) {
  if (signal == SIGSEGV) {
    if (const auto can_go_on = sim::Runtime::instance().host_faulted(sim::address_of(info->si_addr))) {
      if (*can_go_on) return;
      ProgramHost::instance().give_up();
    }
  }
  ProgramHost::instance().end_by(signal);
}

void catch_endings(double time_limit_s) {
  static std::array<char, 1 << 18> spare_stack;  // the program's own may be what has run out
  const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM, SIGXFSZ})
    sigaction(signal, &action, nullptr);
  sigemptyset(&action.sa_mask);
  pthread_sigmask(SIG_SETMASK, &action.sa_mask, nullptr);
  std::set_new_handler([] { ProgramHost::instance().end_by(out_of_memory_signal); });
  // A launch that is running notices the limit first, and can say more.
  const auto microseconds = static_cast<suseconds_t>(1e6 * (time_limit_s + 0.5));
  const itimerval alarm{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &alarm, nullptr);
}

[[noreturn]] void refuse(const std::string& message) {
  ProgramHost::instance().report({Finding::Kind::compile, Finding::Severity::error, {}, {}, {}, message});
  ProgramHost::instance().give_up();
}

[[noreturn]] void serve_solve(void* program) {
  const auto caller = reinterpret_cast<SolveCaller>(dlsym(program, solve_caller_name));
  const auto call = [caller](const LinkWord* arguments) {
    caller(arguments);  // an error that it returns has been a finding
    cudaDeviceSynchronize();
    ProgramHost::instance().send_replay();
  };
  SimulatedMemory device;
  serve([&] { return Service{&device, call}; });
}

int run_main(const Orders& orders, std::vector<char*>& arguments, const char* own_path) {
  ProgramHost::instance().begin(orders, own_path);
  sim::Runtime::instance();
  catch_endings(orders.time_limit_s);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  std::atexit([] {
    sim::Runtime::instance().finish();
    ProgramHost::instance().send_replay();
  });

  void* program = dlopen((orders.built_in + "/.built.so").c_str(), RTLD_NOW);
  if (program == nullptr) {
    constexpr std::string_view undefined = "undefined symbol: ";
    const std::string_view error = dlerror();
    const std::size_t name = error.find(undefined);
    refuse(name == std::string_view::npos
               ? std::string(error)
               : fmt::format("`{}` is declared, but is defined nowhere. The whole program must be in this "
                             "file and its headers.",
                             ptx::short_name(error.substr(name + undefined.size()))));
  }
  auto* start = reinterpret_cast<int (*)(int, char**, char**)>(dlsym(program, "main"));
  if (start == nullptr && !orders.serves)
    refuse(
        "There is no main(), so nothing launches the kernels. A file with solve() goes to `run EXPERIMENT "
        "--source`.");
  sim::Runtime::call([](sim::Runtime& runtime) { return runtime.load_all(), cudaSuccess; });
  if (orders.serves) serve_solve(program);
  return start(static_cast<int>(arguments.size() - 1), arguments.data(), environ);
}

}  // namespace
}  // namespace gx

// NOLINTNEXTLINE(bugprone-exception-escape): what the user's program throws must reach std::terminate
int main(int count, char** words) {
  gx::Orders orders;
  std::vector<char*> arguments;
  try {
    orders = nlohmann::json::parse(count == 2 ? words[1] : "");
    for (std::string& word : orders.command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    gx::confine(orders);
    if (orders.is_for_a_tool() && execv(arguments[0], arguments.data()) != 0)
      throw std::system_error(errno, std::generic_category(), arguments[0]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "the simulator's runner could not start: %s\n", error.what());
    return gx::runner_gave_up;
  }
  std::exit(gx::run_main(orders, arguments, words[0]));
}

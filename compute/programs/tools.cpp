#include "compute/programs/tools.h"

#include <fmt/format.h>
#include <unistd.h>

#include <future>

#include "compute/core/errors.h"
#include "compute/core/installation.h"
#include "compute/core/text.h"

namespace gx {
namespace {

/// Only the portable archive has it: clang, the linker, and the system's headers as a root of their own.
std::filesystem::path bundled_toolchain() { return library_folder() / "gpu-explorer-toolchain"; }

std::optional<std::filesystem::path> find_tool(const std::string& name) {
  if (auto bundled = bundled_toolchain() / "bin" / name; access(bundled.c_str(), X_OK) == 0) return bundled;
  const char* path = std::getenv("PATH");
  for (const std::filesystem::path folder :
       split(fmt::format("{}:/usr/bin:/usr/local/cuda/bin", path == nullptr ? "" : path), ':')) {
    // A link named for a compiler may lead to ccache, which starts other programs.
    if (folder.is_absolute() && access((folder / name).c_str(), X_OK) == 0 &&
        canonical(folder / name).filename() != "ccache")
      return canonical(folder / name);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> Tools::run(const std::string& tool, std::vector<std::string> arguments) const {
  const auto found = find_tool(tool);
  if (!found) {
    throw DeviceError(fmt::format("compiling your code needs {}, which is not installed; {}", tool,
                                  tool == "nvcc" ? "install the CUDA toolkit, or choose the device sim"
                                                 : "on Debian or Ubuntu, install the package clang-19"));
  }
  const std::filesystem::path& path = *found;
  Orders given = orders;
  if (path.parent_path() == bundled_toolchain() / "bin") {
    arguments.insert(arguments.begin(), "--sysroot=" + bundled_toolchain().string());
    given.readable.push_back(library_folder());
  }
  const std::filesystem::path prefix = path.parent_path().parent_path();
  given.readable.insert(given.readable.end(), {path, prefix / "lib"});
  if (given.is_a_vendors) {
    for (const char* part : {"bin", "include", "lib64", "nvvm", "targets"})
      given.readable.push_back(prefix / part);
  }
  given.command = std::move(arguments);
  given.command.insert(given.command.begin(), path);
  std::string messages;
  const ChildEnd end =
      Child(given, false, [&](int, std::string_view text) { messages += text; }, stop).wait();
  if (end.succeeded()) return std::nullopt;
  if (end.cause == ChildEnd::Cause::exit && end.number == runner_gave_up)
    throw DeviceError(std::string(trimmed(messages)));
  if (end.cause == ChildEnd::Cause::exit) return messages;
  return fmt::format("error: {} was ended, as it needed more time, memory or room than it may have\n", tool);
}

std::optional<std::string> Tools::compile(const std::string& compilation,
                                          const std::vector<std::string>& arguments) const {
  const std::string flags = "@" + (simulator_folder() / (compilation + ".flags")).string();
  // A GPU server seldom has clang, and ordinary C++ does not need it. Like nvcc, g++ starts other programs.
  if (compilation == "plain" && !find_tool("clang-19") && find_tool("g++")) {
    Tools vendors = *this;
    vendors.orders.is_a_vendors = true;
    std::vector<std::string> all{flags, "-isystem", simulator_folder() / "include"};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return vendors.run("g++", all);
  }
  // Unless told, it starts a second process where it has more than one thing to do, or crashes.
  std::vector<std::string> all{flags,
                               "-fintegrated-cc1",
                               "-fno-crash-diagnostics",
                               "-ferror-limit=5",
                               "-isystem",
                               simulator_folder() / "include"};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return run("clang-19", all);
}

std::optional<std::string> for_each_compilation(
    const std::function<std::optional<std::string>(const std::string&)>& work) {
  std::vector<std::future<std::optional<std::string>>> running;
  for (const char* compilation : compilations)
    running.push_back(std::async(std::launch::async, work, compilation));
  for (auto& each : running) {
    if (auto failure = each.get()) return failure;
  }
  return std::nullopt;
}

}  // namespace gx

#include "compute/remote/agent_start.h"

#include <fmt/format.h>

#include <regex>

#include "compute/core/installation.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/remote/channel.h"
#include "compute/remote/messages.h"

namespace gx::remote {
namespace {

namespace fs = std::filesystem;

constexpr const char* agent_name = "gpu-explorer-agent";

/// The agent itself tells "ready". Otherwise the shell tells the version that it did find, if any.
std::string try_agents(Shell& shell, const std::stop_token& stop) {
  return shell.ask(
      fmt::format(
          R"sh(copy="${{XDG_CACHE_HOME:-$HOME/.cache}}/gpu-explorer/{1}"; export {3}={4}; found=; )sh"
          R"sh(try() {{ found=$("$@" --version </dev/null | head -c 80); [ "$found" = '{2}' ] && exec "$@"; }}; )sh"
          R"sh(command -v {0} >/dev/null && try {0}; [ -x "$copy/bin/{0}" ] && )sh"
          R"sh(try env LD_LIBRARY_PATH="$copy/lib${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}" "$copy/bin/{0}"; )sh"
          R"sh(tell found "$found")sh",
          agent_name, replaced(agent_version(), " ", "-"), agent_version(), silence_variable,
          silence_limit_s()),
      stop);
}

std::string output_of(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor, cert-env33-c): its paths are quoted
  std::FILE* pipe = popen(command.c_str(), "re");
  std::string output;
  std::string piece(1 << 16, '\0');
  while (pipe != nullptr && std::feof(pipe) == 0 && std::ferror(pipe) == 0)
    output.append(piece, 0, std::fread(piece.data(), 1, piece.size(), pipe));
  if (pipe == nullptr || pclose(pipe) != 0)
    throw DeviceError("the agent could not be packed: " + command + " failed");
  return output;
}

/// By their places in the copy.
using Files = std::map<std::string, fs::path>;

Files own_files() {
  const fs::path libraries = library_folder();
  Files files{{"lib/gpu-explorer", simulator_folder()}};
  for (const std::string part : {"compute", "remote", "cuda", "sim"})
    files["lib/libgpu-explorer-" + part + ".so"] = libraries / ("libgpu-explorer-" + part + ".so");
  std::erase_if(files, [](const auto& file) { return !exists(file.second); });
  files[std::string("bin/") + agent_name] = libraries / ".." / "bin" / agent_name;
  return files;
}

/// Other people's, by name. The C library must be the machine's own, and CUDA's are too large to send.
Files needed_libraries(const Files& own) {
  std::string command = "ldd " + shell_word(simulator_folder() / "runner");
  for (const auto& [place, path] : own) command += is_directory(path) ? "" : " " + shell_word(path);
  const std::regex entry(R"(\s*([\w.+-]+) => (/.*) \(0x\w+\))");
  const std::regex left_out(
      R"((lib(c|m|mvec|dl|rt|pthread|resolv|cublas(Lt)?|cuda(rt)?|gpu-explorer-\w+)|ld-[\w-]+)\.so.*)");
  Files libraries;
  for (const std::string& line : split(output_of(command), '\n')) {
    if (std::smatch parts; std::regex_match(line, parts, entry) && !std::regex_match(parts.str(1), left_out))
      libraries[parts[1]] = parts.str(2);
  }
  return libraries;
}

std::string archive_of(const Files& files) {
  const ScratchFolder stage(fs::temp_directory_path());
  for (const auto& [place, path] : files) {
    create_directories((stage.path() / place).parent_path());
    create_symlink(path, stage.path() / place);
  }
  return output_of("tar --create --gzip --dereference -C " + shell_word(stage.path()) + " bin lib");
}

// Only libraries that the machine lacks go along, since its drivers were built against its own.
void copy_agent(Shell& shell, const std::stop_token& stop) {
  shell.note("Packing the agent\n");
  Files files = own_files();
  const Files libraries = needed_libraries(files);
  std::string names;
  for (const auto& [name, path] : libraries) names += " " + name;
  const std::string lacking =
      shell.ask(R"sh(known=$(/sbin/ldconfig -p); tell $(for name in)sh" + names +
                    R"sh(; do case $known in (*"/$name"*) ;; (*) echo $name;; esac; done))sh",
                stop);
  for (const std::string& name : words_of(lacking)) {
    if (libraries.contains(name)) files["lib/" + name] = libraries.at(name);
  }
  const std::string archive = archive_of(files);
  shell.note("Copying the agent, " + format_bytes(static_cast<double>(archive.size())) + "\n");
  // It gets its name only once it is whole, and the shell must never read its bytes as commands.
  const std::string answer = shell.ask(
      fmt::format(
          R"sh(if mkdir -p "$copy.$$"; then tell send; head -c {} | (tar -xzf - -C "$copy.$$" || )sh"
          R"sh({{ cat >/dev/null; false; }}) && rm -rf "$copy" && mv "$copy.$$" "$copy" && tell copied || )sh"
          R"sh({{ rm -rf "$copy.$$"; tell failed; exit; }}; else tell failed; fi)sh",
          archive.size()),
      stop);
  if (answer == "send") shell.write(archive, stop);
  if (answer != "send" || shell.ask("", stop) != "copied")
    throw LinkLost(shell.failure("could not put the agent into the cache folder there"));
}

}  // namespace

void start_agent(Shell& shell, bool may_copy, const std::stop_token& stop) {
  const std::string answer = try_agents(shell, stop);
  if (answer == "ready") return;
  if (!may_copy) {
    throw AgentMissing(shell.failure(
        answer == "found" ? fmt::format("found no {} on that machine", agent_name)
                          : fmt::format("{} on that machine, but needs {}", answer, agent_version())));
  }
  copy_agent(shell, stop);
  if (try_agents(shell, stop) != "ready")
    throw LinkLost(
        shell.failure("copied the agent, but it does not run there, so build one on that machine"));
}

}  // namespace gx::remote

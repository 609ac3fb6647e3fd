#include "compute/programs/build.h"

#include <fstream>

#include "compute/core/errors.h"
#include "compute/core/installation.h"
#include "compute/programs/dialect.h"
#include "compute/programs/header_cache.h"

namespace gx {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> compile(const Program& program, const Tools& tools,
                                   const std::optional<fs::path>& headers) {
  return for_each_compilation([&](const std::string& compilation) {
    std::vector<std::string> arguments{"./" + program.name, "-include", "cuda_runtime.h"};
    if (headers)
      arguments = {arguments[0], "-Xclang", "-include-pch", "-Xclang", *headers / (compilation + ".pch")};
    if (compilation != "host") {
      arguments.insert(arguments.end(), {"-o", ".built." + compilation + ".ptx"});
      return tools.compile(compilation, arguments);
    }
    arguments.insert(arguments.end(),
                     {"-Xclang", "-fcuda-include-gpubinary", "-Xclang", ".built.name", "-o", ".built.o"});
    if (auto failure = tools.compile(compilation, arguments)) return failure;
    return link_program(tools);
  });
}

}  // namespace

Tools tools_for(const Program& program, const fs::path& folder, const std::stop_token& stop) {
  return {{.folder = folder, .readable = {simulator_folder()}, .confined = program.is_confined()}, stop};
}

std::optional<std::string> link_program(const Tools& tools) {
  // The runner has the libraries already, and reading them would take the linker longer than all the rest.
  return tools.run(
      "ld", {"-shared", "-Bsymbolic", "--eh-frame-hdr", "-znoexecstack", "--defsym=__dso_handle=ADDR(.text)",
             ".built.o", "-l:libc_nonshared.a", "-o", ".built.so"});
}

Orders orders_to_run(const Program& program, const fs::path& built_in, const fs::path& folder) {
  Orders orders{.folder = folder,
                .readable = {simulator_folder(), built_in},
                .confined = program.is_confined(),
                .time_limit_s = program.time_limit_s,
                .command = program.arguments,
                .built_in = built_in};
  orders.command.insert(orders.command.begin(), fs::path(program.name).stem());
  for (const auto& [name, text] : program.files) orders.sources.push_back(name);
  if (program.focus) orders.focus = {program.focus->launch, program.focus->block};
  return orders;
}

void write_source(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  if (!(std::ofstream(path) << text << std::flush))
    throw DeviceError("the simulator could not write " + path.string());
}

std::optional<std::string> build_program(const Program& program, Tools tools) {
  const fs::path folder = tools.orders.folder;
  for (const auto& [name, text] : program.files) write_source(folder / name, respelt_for_clang(text));
  write_source(folder / ".built.name", ".built\n");
  const std::optional<fs::path> headers = precompiled_headers(program.files.at(program.name), tools);
  if (headers) tools.orders.readable.push_back(*headers);
  auto failure = compile(program, tools, headers);
  if (failure && refuses_constructors(*failure)) {
    for (const auto& [name, text] : program.files)
      write_source(folder / name, without_shared_constructors(respelt_for_clang(text)));
    failure = compile(program, tools, headers);
  }
  if (!headers || !failure || failure->find(headers->string()) == std::string::npos) return failure;
  // A header has changed since it was precompiled, as after an upgrade.
  std::error_code ignored;
  fs::remove_all(*headers, ignored);
  return compile(program, tools, std::nullopt);
}

}  // namespace gx

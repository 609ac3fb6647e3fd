#include <filesystem>
#include <set>

#include "compute/io/text/files.h"
#include "compute/programs/headers.h"
#include "compute/programs/includes.h"

namespace gx {
namespace {

namespace fs = std::filesystem;

constexpr Index longest_source = Index{1} << 24;

/// The compiler may read no other file of the user's, so a link that leads elsewhere is not followed.
bool is_own_header(const fs::path& folder, const fs::path& name) {
  static const std::set<fs::path> endings{".h", ".hpp", ".cuh", ".cu", ".inl"};
  std::error_code error;
  return endings.contains(name.extension()) && fs::is_regular_file(folder / name, error) &&
         fs::canonical(folder / name, error) == folder / name;
}

void add_headers(Program& program, const fs::path& folder, const fs::path& includer) {
  for (const Include& include : includes_of(program.files.at(includer))) {
    const fs::path name = (includer.parent_path() / include.name).lexically_normal();
    if (!include.is_quoted || program.files.contains(name) || !is_own_header(folder, name)) continue;
    program.files[name] = decode_text(read_file(folder / name, longest_source));
    add_headers(program, folder, name);
  }
}

}  // namespace

Program with_headers(Program program, const std::string& path) {
  program.files = {{program.name, program.text()}};
  add_headers(program, fs::weakly_canonical(fs::absolute(path).parent_path()), program.name);
  return program;
}

std::string read_source(const std::string& path) { return decode_text(read_file(path, longest_source)); }

Program read_program(const std::string& path) {
  Program program{path == "-" ? "program.cu" : fs::path(path).filename()};
  program.files[program.name] = read_source(path);
  return path == "-" ? program : with_headers(program, path);
}

}  // namespace gx

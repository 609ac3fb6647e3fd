#include "compute/core/sources.h"

#include <algorithm>
#include <sstream>

namespace gx {
namespace {

/// The embedded file that a line names in quotes, if any.
std::string file_named_in(const std::string& line) {
  const auto open = line.find("\"compute/");
  if (open == std::string::npos) return {};
  const std::string path = line.substr(open + 1, line.find('"', open + 1) - open - 1);
  return embedded_sources().contains(path) ? path : std::string();
}

std::istringstream lines_of(const std::string& path) {
  return std::istringstream(std::string(embedded_sources().at(path)));
}

}  // namespace

std::vector<std::string> source_files_of(const KernelInfo& kernel) {
  if (!embedded_sources().contains(kernel.source_path)) return {};
  std::vector<std::string> files{kernel.source_path};
  if (!kernel.main_source.empty() && kernel.main_source != kernel.source_path)
    files.insert(files.begin(), kernel.main_source);
  if (kernel.is_textbook) return files;
  for (std::size_t next = 0; next < files.size(); ++next) {
    auto lines = lines_of(files[next]);
    for (std::string line; std::getline(lines, line);) {
      const std::string path = file_named_in(line);
      if (!path.empty() && std::ranges::find(files, path) == files.end()) files.push_back(path);
    }
  }
  const auto device_code =
      std::ranges::find_if(files, [](const std::string& path) { return path.ends_with(".cl"); });
  if (kernel.main_source.empty() && device_code != files.end())
    std::rotate(files.begin(), device_code, device_code + 1);
  return files;
}

void register_kernels(Kernels& all, Kernels added, Backend backend, const char* path) {
  for (Kernel& kernel : added) {
    kernel.info.backend = backend;
    kernel.info.source_path = path;
    std::string source;
    for (const std::string& file : source_files_of(kernel.info)) source += embedded_sources().at(file);
    kernel.info.source_hash = std::hash<std::string>()(source);
    all.push_back(std::move(kernel));
  }
}

std::string with_includes(const std::string& path) {
  std::string text;
  auto lines = lines_of(path);
  for (std::string line; std::getline(lines, line);) {
    const std::string included = line.starts_with("#include") ? file_named_in(line) : std::string();
    text += included.empty() ? line + '\n' : with_includes(included);
  }
  return text;
}

}  // namespace gx

#include "compute/programs/header_cache.h"

#include <fmt/format.h>
#include <unistd.h>

#include <map>
#include <set>

#include "compute/core/cache_folder.h"
#include "compute/core/installation.h"
#include "compute/programs/includes.h"

namespace gx {
namespace {

namespace fs = std::filesystem;

/// Each takes 15 to 50 MB.
constexpr std::size_t most_sets = 8;

void forget_oldest(const fs::path& cache) {
  std::multimap<fs::file_time_type, fs::path> by_age;
  for (const fs::directory_entry& entry : fs::directory_iterator(cache))
    by_age.emplace(entry.last_write_time(), entry);
  const auto in_use = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  for (; by_age.size() > most_sets && by_age.begin()->first < in_use; by_age.erase(by_age.begin()))
    fs::remove_all(by_age.begin()->second);
}

/// Of the system's headers and ours, and never the user's own.
std::set<std::string> top_headers(const std::string& source) {
  std::set<std::string> names;
  for (const Include& include : includes_of(source)) {
    if (!include.is_at_top ||
        (include.is_quoted && !fs::exists(simulator_folder() / "include" / include.name)))
      break;
    names.insert(include.name);
  }
  return names;
}

}  // namespace

std::optional<fs::path> precompiled_headers(const std::string& source, Tools tools) try {
  std::vector<std::string> arguments{
      "-Xclang",  "-emit-pch",     "-fpch-instantiate-templates", simulator_folder() / "include/cuda.h",
      "-include", "cuda_runtime.h"};
  for (const std::string& name : top_headers(source)) arguments.insert(arguments.end(), {"-include", name});
  const fs::path cache = fs::absolute(cache_folder() / "headers");
  fs::path folder =
      cache / fmt::format("{:016x}", std::hash<std::string>()(fmt::format("{}", fmt::join(arguments, "\n"))));
  if (fs::exists(folder)) {
    fs::last_write_time(folder, fs::file_time_type::clock::now());
    return folder;
  }

  fs::create_directories(cache);
  if (access(cache.c_str(), W_OK) != 0) return std::nullopt;
  const ScratchFolder draft(cache);
  tools.orders.folder = draft.path();
  const auto failure = for_each_compilation([&](const std::string& compilation) {
    std::vector<std::string> own = arguments;
    own.insert(own.end(), {"-o", compilation + ".pch"});
    return tools.compile(compilation, own);
  });
  if (failure) return std::nullopt;
  std::error_code another_was_first;
  fs::rename(draft.path(), folder, another_was_first);
  forget_oldest(cache);
  return folder;
} catch (const fs::filesystem_error&) {
  return std::nullopt;
}

}  // namespace gx

#include "compute/programs/diagnostics.h"

#include <fmt/format.h>

#include <filesystem>
#include <regex>

#include "compute/core/text.h"
#include "compute/programs/includes.h"

namespace gx {
namespace {

struct Lack {
  const char* name;
  /// Found in the name of a header, or in an error's text.
  const char* header;
  const char* error;
};

constexpr std::array<Lack, 17> lacks{{
    {"tensor cores", "^(crt/)?mma\\.h", "'(nvcuda|wmma)'"},
    {"CUB", "^cub/", "'cub'"},
    {"cuBLAS", "^cublas", "'cublas"},
    {"Thrust", "^thrust/", "'thrust'"},
    {"cuRAND", "^curand", "'curand"},
    {"cuFFT", "^cufft", "'cufft"},
    {"cuSPARSE", "^cusparse", "'cusparse"},
    {"cuSOLVER, cuDNN, NCCL and CUTLASS", "^(cusolver|cudnn|nccl|cutlass/|cute/)", "^$"},
    {"libcu++ and asynchronous copies", "^(cuda/|cuda_pipeline|cuda_awbarrier|cooperative_groups/memcpy)",
     "'memcpy_async'"},
    {"floats of 8 bits and fewer", "^cuda_fp[468]", "^$"},
    {"NVIDIA's tools, such as NVTX and NVRTC", "^(nvtx|nvToolsExt|nvrtc|nvml|cuda_gl)", "^$"},
    {"launches from the device", "^$",
     "reference to __global__ function '.*' in __(global|device)__ function"},
    {"textures and surfaces", "^(texture|surface)_",
     "'(texture|surface|tex[123]D\\w*|surf[123]D\\w*|cuda(Texture|Surface|Array|Channel|ResourceDesc|"
     "BindTexture|MallocArray)\\w*)'"},
    {"graphs", "^$", "'cuda(Graph|StreamBeginCapture|StreamCapture)\\w*'"},
    {"cooperative launches and clusters", "^$",
     "'(cudaLaunchCooperativeKernel|cudaLaunchKernelEx|cudaLaunchConfig_t|__cluster_dims__|this_cluster|"
     "cluster_group)'"},
    {"allocations in three dimensions, pools and peers", "^$",
     "'(make_)?cuda(Extent|PitchedPtr|Malloc3D|Memcpy3D|MemPool|Ipc|MemcpyPeer|Device\\w+Peer)\\w*'"},
    {"the driver's API", "^$", "'(CU[a-z]+|cu(Init|Module|Ctx|Device|Launch|Mem)\\w*)'"},
}};

Finding refusal(const std::string& lacking, const Place& place) {
  return {Finding::Kind::unsupported,
          Finding::Severity::error,
          place,
          {},
          {},
          fmt::format("The simulator lacks {}. Run this program on a GPU.", lacking)};
}

std::optional<Finding> lacking_header(const Program& program) {
  for (const auto& [file, text] : program.files) {
    for (const Include& include : includes_of(text)) {
      for (const Lack& lack : lacks) {
        if (!program.files.contains(include.name) && std::regex_search(include.name, std::regex(lack.header)))
          return refusal(lack.name, {file, include.line});
      }
    }
  }
  return std::nullopt;
}

/// Our headers say so themselves.
std::optional<Finding> lacking_feature(const Finding& error) {
  constexpr std::string_view own = "The simulator lacks ";
  if (const std::size_t start = error.message.find(own); start != std::string::npos)
    return refusal(error.message.substr(start + own.size()), error.place);
  const std::string complaint = error.message.substr(0, error.message.find("; did you mean"));
  for (const Lack& lack : lacks) {
    std::smatch found;
    if (!std::regex_search(complaint, found, std::regex(lack.error))) continue;
    const std::string name = found.str();
    const bool is_one_name = name.starts_with('\'') && name.ends_with('\'');
    return refusal(
        is_one_name ? fmt::format("{} (`{}`)", lack.name, name.substr(1, name.size() - 2)) : lack.name,
        error.place);
  }
  return std::nullopt;
}

}  // namespace

std::vector<Finding> compile_errors(const Program& program, const std::string& messages) {
  static const std::regex nvccs(R"(^(.+?)\((\d+)\): (?:catastrophic )?error[^:]*: )");
  static const std::regex pocls(R"(^error: (.+?:\d+:\d+)(?: <[^>]*>)?: )");
  static const std::regex located(R"(^(.+?):(\d{1,9}):\d+: (?:fatal )?(error|note): (.*))");
  std::vector<Finding> errors;
  for (const std::string& line : split(messages, '\n')) {
    std::smatch parts;
    std::string start = line.substr(0, 1000);  // std::regex recurses for each character
    start = std::regex_replace(std::regex_replace(start, nvccs, "$1:$2:0: error: "), pocls, "$1: error: ");
    if (!std::regex_match(start, parts, located)) continue;
    if (parts[3] == "error")
      errors.push_back({Finding::Kind::compile, Finding::Severity::error, {program.name}, {}, {}, parts[4]});
    if (parts[3] == "error" && errors.back().message.ends_with(" not configured"))
      errors.back().message += ": launch a kernel as name<<<blocks, threads>>>(arguments)";
    // An error inside a header is followed by notes that lead to the user's line.
    const std::string file = std::filesystem::path(parts[1]).lexically_normal();
    if (!errors.empty() && errors.back().place.line == 0 && program.files.contains(file))
      errors.back().place = {file, std::stoi(parts[2])};
  }
  if (errors.empty())
    errors.push_back({Finding::Kind::compile,
                      Finding::Severity::error,
                      {program.name},
                      {},
                      {},
                      messages.substr(0, messages.find('\n'))});
  return errors;
}

std::vector<Finding> compile_findings(const Program& program, const std::string& messages) {
  if (const auto found = lacking_header(program)) return {*found};
  std::vector<Finding> errors = compile_errors(program, messages);
  for (const Finding& error : errors) {
    if (const auto found = lacking_feature(error)) return {*found};
  }
  return errors;
}

}  // namespace gx

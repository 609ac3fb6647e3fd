// How an experiment hands its problems to a user's own kernel: by calling the file's `solve`.
#pragma once

#include "compute/core/combinations.h"
#include "compute/core/kernel.h"

namespace gx {

struct Call {
  struct Slot {
    std::size_t index = 0;
  };
  struct Argument {
    /// As C++ has it, such as "const float*".
    std::string type;
    std::string name;
    std::variant<Slot, Index, double> value;
  };

  std::vector<Argument> arguments;
  /// How many threads the plainest kernel has, in the words of those arguments: "rows * columns".
  std::string items_in_words;
  /// The experiment's, which suits any order of additions. A user's kernel cannot state its own.
  Allowance allowance;
  /// Why `solve` cannot be given this problem, if it cannot. It goes on from the file's name.
  std::string refusal;
  /// On the simulator, it is an error to bring any to the host, which could then do the work.
  bool keeps_data_on_device = false;

  /// "solve(const float* in, float* out, int n)". For OpenCL, each pointer is a Buffer.
  [[nodiscard]] std::string signature(Backend backend) const;
  /// "in, out, n"
  [[nodiscard]] std::string names() const;
};

/// What a lab adds to a file to start from.
struct StarterParts {
  /// What `solve` must do, as the lines of a comment.
  std::string task;
  /// For a rung: what comes before `solve`, and its body.
  std::string preamble;
  std::string body;
  /// Each replaces all of its like in the rung's text.
  NamedTexts replacements;
};

struct Contract {
  Call (*call)(const Problem&) = nullptr;
  /// `rung` is the name of a textbook rung, or empty. Throws Unsupported if that cannot solve the problem.
  StarterParts (*starter)(const Problem&, Backend, const std::string& rung) = nullptr;
  /// Large enough to show what a kernel wastes, and quick to simulate.
  Settings example;
  /// The awkward sizes that `verify` runs.
  SettingsList sizes;
};

/// "float", or for i64, "long long" in CUDA and "long" in OpenCL.
std::string type_in_source(ElementType type, Backend backend = Backend::cuda);

}  // namespace gx

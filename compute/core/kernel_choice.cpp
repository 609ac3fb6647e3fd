#include "compute/core/kernel_choice.h"

#include <ranges>

namespace gx {
namespace {

constexpr std::array role_names{"", "library", "tuned", "all"};

}  // namespace

KernelChoice::KernelChoice(Role role) : KernelChoice(role_names.at(static_cast<std::size_t>(role))) {}

KernelChoice::KernelChoice(std::string text)
    : text_(std::move(text)),
      role_(static_cast<Role>(std::ranges::find(role_names, text_) - role_names.begin())) {}

bool KernelChoice::admits(const KernelInfo& kernel) const {
  if (role_ == Role::named) return kernel.name == text_;
  if (kernel.users_source) return role_ == Role::all;
  return role_ != (kernel.is_library ? Role::tuned : Role::library);
}

const KernelInfo* KernelChoice::pick(const std::vector<KernelInfo>& ladder) const {
  if (const KernelInfo* library = role_ == Role::usual ? KernelChoice(Role::library).pick(ladder) : nullptr)
    return library;
  for (const KernelInfo& kernel : ladder | std::views::reverse) {
    if (admits(kernel)) return &kernel;
  }
  return nullptr;
}

}  // namespace gx

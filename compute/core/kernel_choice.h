#pragma once

#include "compute/core/kernel.h"

namespace gx {

/// The kernel that a user asks for: one by its name, or whichever plays a role.
class KernelChoice {
 public:
  /// `tuned` is our fastest, and `usual` is the library's or else that.
  enum class Role : std::uint8_t { usual, library, tuned, all, named };

  KernelChoice() = default;
  KernelChoice(Role role);
  /// Nothing, "library", "tuned", "all" or a name.
  KernelChoice(std::string text);
  KernelChoice(const char* text) : KernelChoice(std::string(text)) {}

  [[nodiscard]] Role role() const { return role_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Many ladders lack one of these two, which are often asked for together.
  [[nodiscard]] bool may_be_missing() const { return role_ == Role::library || role_ == Role::tuned; }

  /// Whether the kernel has this name, or is of the kind that could play this role.
  [[nodiscard]] bool admits(const KernelInfo& kernel) const;
  /// The highest rung that it admits, or null.
  [[nodiscard]] const KernelInfo* pick(const std::vector<KernelInfo>& ladder) const;

  auto operator<=>(const KernelChoice&) const = default;

 private:
  std::string text_;
  Role role_ = Role::usual;
};

}  // namespace gx

#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace gx::app {

/// Where a report's files go. If the folder has a report already, the new one grows in a folder within it,
/// so that the earlier one stays whole until the new one is.
class ReportFolder {
 public:
  /// Makes the folder. Throws InputError.
  explicit ReportFolder(const std::string& path);
  ReportFolder(const ReportFolder&) = delete;
  ReportFolder& operator=(const ReportFolder&) = delete;
  ~ReportFolder();

  std::string path_for(const std::string& name);
  /// Moves the new files into the earlier ones' places.
  void replace_earlier();
  /// A sentence that says where the files are.
  [[nodiscard]] std::string whereabouts() const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path draft_;
  std::set<std::string> names_;
};

}  // namespace gx::app

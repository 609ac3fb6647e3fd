#include "app/cli/report_folder.h"

#include <unistd.h>

#include "compute/core/errors.h"

namespace gx::app {
namespace {

constexpr const char* draft_name = "unfinished-report";

}  // namespace

ReportFolder::ReportFolder(const std::string& path) : folder_(path), draft_(path) {
  std::error_code error;
  if (exists(folder_ / "timings.csv", error) || exists(folder_ / "report.html", error)) draft_ /= draft_name;
  if (!create_directories(draft_, error) && error)
    throw InputError("cannot make the folder " + draft_.string() + ": " + error.message());
}

// This removes only an empty folder.
ReportFolder::~ReportFolder() { rmdir((folder_ / draft_name).c_str()); }

std::string ReportFolder::path_for(const std::string& name) {
  names_.insert(name);
  return draft_ / name;
}

void ReportFolder::replace_earlier() {
  for (const std::string& name : names_) rename(draft_ / name, folder_ / name);
  draft_ = folder_;
}

std::string ReportFolder::whereabouts() const {
  if (draft_ == folder_) return "The plots, timings.csv and report.html are in " + folder_.string();
  return "The earlier report stays in " + folder_.string() + ", and what there is of this one is in " +
         draft_.string();
}

}  // namespace gx::app

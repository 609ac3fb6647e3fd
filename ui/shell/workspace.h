// All that the window keeps, and its file. docs/workspaces.md gives the format.
#pragma once

#include <QByteArray>

#include "compute/core/result.h"
#include "ui/lessons/lesson.h"

namespace gx::ui {

struct Workspace {
  struct Entry {
    Settings settings;
    std::string kernel;
    /// By parameter, the bytes of the file that its setting names.
    std::map<std::string, QByteArray> files;

    bool operator==(const Entry&) const = default;
  };

  std::string experiment;
  std::string view;
  std::string device;
  std::string device_name;
  Cache cache = Cache::cold;
  /// By experiment.
  std::map<std::string, Entry> entries;
  /// By the path that they were opened from. The measurements have an empty one.
  std::map<std::string, Records> timings;
  /// With no text, unless one is being played.
  LessonFile lesson;
  int step = 0;

  bool operator==(const Workspace&) const = default;
};

QByteArray write_workspace(const Workspace& workspace);
/// Throws InputError with the cause for one that is damaged or newer.
Workspace read_workspace(const QByteArray& bytes, const std::vector<Experiment>& experiments);

/// Takes in the data files that its settings name, so that it opens anywhere. Throws InputError.
Workspace with_data(Workspace workspace);
/// Writes those files under `folder`, and makes the settings name them there. Throws InputError, also if a
/// setting names a file that it does not hold.
Workspace with_data_in(Workspace workspace, const QString& folder);

}  // namespace gx::ui

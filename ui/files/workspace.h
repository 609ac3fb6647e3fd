// All that the window keeps, and its file. docs/workspaces.md gives the format.
#pragma once

#include <QByteArray>

#include "ui/lessons/lesson.h"
#include "ui/session/drafts.h"
#include "ui/session/record_set.h"

namespace gx::ui {

struct Workspace {
  struct Entry {
    Settings settings;
    KernelChoice kernel;
    /// By parameter, the bytes of the file that its setting names.
    std::map<std::string, QByteArray> files;

    bool operator==(const Entry&) const = default;
  };

  std::string experiment;
  std::string view;
  DeviceId device;
  std::string device_name;
  Cache cache = Cache::cold;
  /// By experiment.
  std::map<std::string, Entry> entries;
  Timings timings;
  /// With no text, unless one is being played.
  LessonFile lesson;
  Bookmark bookmark;
  std::vector<Draft> drafts;
  /// Which of the view's own buttons is chosen.
  std::optional<Index> option;

  bool operator==(const Workspace&) const = default;
};

QByteArray write_workspace(const Workspace& workspace);
/// Throws InputError with the cause for one that is damaged or newer.
Workspace read_workspace(const QByteArray& bytes, const std::vector<Experiment>& experiments);

/// The same for a file. Both throw InputError.
void save_workspace(const QString& path, const Workspace& workspace);
Workspace load_workspace(const QString& path, const std::vector<Experiment>& experiments);

/// Whether `saved` lacks any timing that is in no file of its own: a measurement, a paste and the like.
bool has_unsaved(const Timings& timings, const Timings& saved);

/// Takes in the data files that its settings name, so that it opens anywhere. Throws InputError.
/// Both this and `with_data_in` leave the drafts with no path and no trust. Of the settings that a lesson has
/// set aside, they drop those that name a file.
Workspace with_data(Workspace workspace);
/// Writes those files under `folder`, and makes the settings name them there. Throws InputError, also if a
/// setting names a file that it does not hold.
Workspace with_data_in(Workspace workspace, const QString& folder);

}  // namespace gx::ui

#pragma once

#include "ui/files/source_files.h"
#include "ui/files/workspace_file.h"

namespace gx::ui {

/// Finds out what a file is, and gives it its place in the session.
class FileOpener : public QObject {
  Q_OBJECT

 public:
  FileOpener(Session& session, WorkspaceFile& workspace, LessonLoader& lessons, QObject* parent)
      : QObject(parent), session_(session), workspace_(workspace), lessons_(lessons) {}

  /// A workspace, a lesson, timings to overlay, or data to run.
  void open(const QString& path);
  void open_timings(const QString& path);
  void paste_timings(const QString& text);

  [[nodiscard]] SourceFiles& sources() const { return *sources_; }

 signals:
  /// A file that is there, and is no workspace.
  void opening(const QString& path);
  /// With the record that best shows what it holds. Its experiment is open by now.
  void recording_opened(const gx::Record& record);

 private:
  using Notes = std::vector<std::string>;

  void read(const std::string& path, const QString& failure_title,
            const std::function<Records(Notes*)>& reader);
  void show_recording(const Record& record, const Notes& notes);

  Session& session_;
  WorkspaceFile& workspace_;
  LessonLoader& lessons_;
  SourceFiles* sources_ = new SourceFiles(session_, this);
};

}  // namespace gx::ui

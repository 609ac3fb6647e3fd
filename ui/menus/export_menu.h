#pragma once

#include <QMenu>

#include "ui/files/export.h"
#include "ui/session/session.h"

namespace gx::ui {

class PicturePanel;
class TimingPanel;

/// Saves or copies the picture, the result, the chart, the timings or a whole lab.
class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  ExportMenu(Session& session, QWidget* parent);

  void add_actions(const PicturePanel& pictures, const TimingPanel& timings);

 private:
  void export_figure(const Figure& figure, const Viewpoint& viewpoint, const QString& name);
  void copy_figure(const Figure& figure, const ExportOptions& options);
  void copy_command(const std::string& command);
  void export_result();
  void export_records(const QString& name, const Records& records, std::string (*write)(const Records&));
  void export_lab(const TimingPanel& timings);
  void draw_lab();
  void add_to_folder(const QString& name, const Figure& figure);
  void ask_and_save(const QString& name, const QStringList& filters,
                    std::function<void(const std::string&)> save);
  /// Reports how it went.
  void attempt(const QString& path, const std::function<void(const std::string&)>& save);
  [[nodiscard]] ExportOptions options_for(const Viewpoint& viewpoint) const;

  Session& session_;
  QString folder_;
  QString lab_folder_;
  /// By the number of the run that each is waiting for.
  std::map<quint64, View> views_to_draw_;
  /// The user's last choice in the dialog.
  std::optional<ExportOptions> chosen_;
};

}  // namespace gx::ui

#pragma once

#include <QMenu>

#include "ui/files/export.h"

namespace gx::ui {

class Logbook;
class Background;
class PicturePanel;
class TimingPanel;

/// Saves or copies the picture, the result, the chart, the timings or a whole lab.
class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  ExportMenu(const Logbook& logbook, Background& background, QWidget* parent);

  void add_actions(const PicturePanel& pictures, const TimingPanel& timings);
  /// Saves one of the figures that `lab_wanted` asked for.
  void add_to_folder(const QString& name, const Figure& figure);

 signals:
  void started();
  /// Says what was saved or copied.
  void done(const QString& message);
  void failed(const QString& message);
  void lab_wanted();
  void command_wanted(bool of_chart);

 private:
  void export_figure(const Figure& figure, const Viewpoint& viewpoint, const QString& name);
  void copy_figure(const Figure& figure, const ExportOptions& options);
  void export_result(const SharedResult& result);
  void export_records(const QString& name, const Records& records, std::string (*write)(const Records&));
  void export_lab(const TimingPanel& timings);
  void ask_and_save(const QString& name, const QStringList& filters,
                    std::function<void(const std::string&)> save);
  /// Reports how it went.
  void attempt(const QString& path, const std::function<void(const std::string&)>& save);
  [[nodiscard]] ExportOptions options_for(const Viewpoint& viewpoint) const;

  const Logbook& logbook_;
  Background& background_;
  QString folder_;
  QString lab_folder_;
  /// The user's last choice in the dialog.
  std::optional<ExportOptions> chosen_;
};

}  // namespace gx::ui

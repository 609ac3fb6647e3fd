#pragma once

#include <QMenu>

namespace gx::ui {

class FigureWidget;
class PicturePanel;
class TimingPanel;

/// Saves the picture, the result, the chart or the timings.
class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  ExportMenu(const PicturePanel& pictures, const TimingPanel& timings, QWidget* parent);

 signals:
  void saved(const QString& path);
  void failed(const QString& message);

 private:
  void export_figure(const FigureWidget& widget, const QString& name);
  void export_result();
  void export_timings();
  void ask_path(const QString& name, const QStringList& filters,
                std::function<void(const std::string&)> save);

  const PicturePanel& pictures_;
  const TimingPanel& timings_;
  QString folder_;
};

}  // namespace gx::ui

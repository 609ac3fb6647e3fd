#pragma once

#include <QObject>

#include "ui/shell/panels.h"

class QAction;
class QBoxLayout;
class QMainWindow;
class QSplitter;

namespace gx::ui {

class Classroom;
class TimingPanel;

/// Lays the panels out for exploring, for a lesson or for a projector, and gives the last two their keys.
class Arrangement : public QObject {
  Q_OBJECT

 public:
  Arrangement(QMainWindow& window, const Panels& panels, TimingPanel& timings, Classroom& classroom,
              QWidget& banner);

  void set_presenting(bool presenting);

 signals:
  void leave_wanted();
  void noted(const QString& note);

 private:
  void add_keys();
  void advance(int direction);
  void update();

  QMainWindow& window_;
  Panels panels_;
  TimingPanel& timings_;
  Classroom& classroom_;
  QSplitter* middle_;
  QBoxLayout* columns_ = nullptr;
  /// The lesson's card, and on a projector the step's controls beside it.
  QWidget* lesson_row_;
  std::vector<QAction*> lesson_keys_;
  std::vector<QAction*> presenter_keys_;
  bool presenting_ = false;
  bool timings_enlarged_ = false;
  bool all_controls_ = false;
};

}  // namespace gx::ui

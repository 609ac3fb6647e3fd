#include "ui/shell/arrangement.h"

#include <QAction>
#include <QBoxLayout>
#include <QMainWindow>
#include <QMenuBar>
#include <QSplitter>
#include <QStatusBar>

#include "ui/lessons/classroom.h"
#include "ui/panels/experiment_list.h"
#include "ui/panels/lesson_card.h"
#include "ui/panels/parameter_panel.h"
#include "ui/panels/picture_panel.h"
#include "ui/panels/run_bar.h"
#include "ui/panels/timing_panel.h"

namespace gx::ui {

Arrangement::Arrangement(QMainWindow& window, const Panels& panels, TimingPanel& timings,
                         Classroom& classroom, QWidget& banner)
    : QObject(&window),
      window_(window),
      panels_(panels),
      timings_(timings),
      classroom_(classroom),
      middle_(new QSplitter(Qt::Vertical)),
      lesson_row_(new QWidget) {
  auto* row = new QHBoxLayout(lesson_row_);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(8);
  row->addWidget(&classroom.card(), 1);
  lesson_row_->setMinimumHeight(160);
  middle_->setChildrenCollapsible(false);
  middle_->setHandleWidth(8);
  middle_->addWidget(&panels.pictures);
  middle_->addWidget(&timings);
  middle_->addWidget(lesson_row_);

  window.setCentralWidget(new QWidget);
  columns_ = new QHBoxLayout(window.centralWidget());
  columns_->setSpacing(8);
  columns_->addWidget(&panels.list);
  auto* centre = new QVBoxLayout;
  centre->addWidget(&banner);
  centre->addWidget(middle_, 1);
  columns_->addLayout(centre, 1);
  columns_->addWidget(&panels.parameters);
  window.addToolBar(&panels.run_bar);
  window.setMinimumSize(1000, 620);
  panels.list.setFocus();
  add_keys();

  connect(&classroom, &Classroom::changed, this, &Arrangement::update);
  connect(&classroom, &Classroom::step_entered, this, [this] {
    all_controls_ = false;
    timings_.set_enlarged(false);
  });
  connect(&panels.parameters, &ParameterPanel::all_wanted, this, [this] {
    all_controls_ = true;
    update();
  });
  connect(&timings, &TimingPanel::enlarged, this, [this](bool enlarged) {
    timings_enlarged_ = enlarged;
    update();
  });
  connect(&panels.run_bar, &RunBar::measure_requested, this, [this] {
    if (timings_.isHidden()) timings_.set_enlarged(true);
  });
  update();
}

void Arrangement::add_keys() {
  const auto add = [this](const QString& text, const QList<QKeySequence>& keys,
                          const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    connect(action, &QAction::triggered, this, act);
    window_.addAction(action);
    return action;
  };
  lesson_keys_ = {add(tr("Go on"), {Qt::Key_PageDown}, [this] { advance(1); }),
                  add(tr("Go back"), {Qt::Key_PageUp}, [this] { advance(-1); })};
  presenter_keys_ = {
      add(tr("Presenting: go on"), {Qt::Key_Right, Qt::Key_Down}, [this] { advance(1); }),
      add(tr("Presenting: go back"), {Qt::Key_Left, Qt::Key_Up}, [this] { advance(-1); }),
      add(tr("Presenting: all controls, or not"), {Qt::Key_C},
          [this] {
            all_controls_ = !all_controls_;
            update();
          }),
      add(tr("Presenting: measure, or go back to the picture"), {Qt::Key_M},
          [this] {
            timings_enlarged_ ? timings_.set_enlarged(false) : emit panels_.run_bar.measure_requested(false);
          }),
      add(tr("Presenting: run"), {Qt::Key_R}, [this] { emit panels_.run_bar.run_requested(); }),
      add(tr("Presenting: leave"), {Qt::Key_Escape}, [this] { emit leave_wanted(); })};
}

void Arrangement::set_presenting(bool presenting) {
  presenting_ = presenting;
  all_controls_ = false;
  window_.setWindowState(window_.windowState().setFlag(Qt::WindowFullScreen, presenting));
  update();
  // A field with the focus would keep the arrow keys.
  if (presenting) window_.centralWidget()->setFocus();
  emit noted(presenting ? tr("← → views   C controls   Esc leaves") : QString());
}

void Arrangement::advance(int direction) {
  if (timings_enlarged_) return timings_.set_enlarged(false);
  if (classroom_.lesson() != nullptr) return direction > 0 ? classroom_.next() : classroom_.previous();
  if (panels_.pictures.advance(direction)) return;
  const std::string before = panels_.list.current();
  panels_.list.advance(direction);
  if (direction < 0 && panels_.list.current() != before) panels_.pictures.open_last_tab();
}

void Arrangement::update() {
  const bool teaching = classroom_.lesson() != nullptr;
  for (QAction* key : lesson_keys_) key->setEnabled(teaching || presenting_);
  for (QAction* key : presenter_keys_) key->setEnabled(presenting_);

  for (QWidget* part : std::initializer_list<QWidget*>{window_.menuBar(), &panels_.run_bar, &panels_.list})
    part->setHidden(presenting_);
  window_.statusBar()->setHidden(presenting_ && teaching);
  columns_->setContentsMargins(presenting_ ? QMargins(6, 6, 6, 6) : QMargins(8, 2, 10, 2));
  panels_.pictures.set_tabs_wanted(!presenting_ || !teaching);

  const std::vector<std::string> controls =
      all_controls_ ? std::vector<std::string>() : classroom_.controls();
  QLayout* home = presenting_ && !controls.empty() ? lesson_row_->layout() : columns_;
  if (home->indexOf(&panels_.parameters) < 0) home->addWidget(&panels_.parameters);
  panels_.parameters.show_only(controls);
  panels_.parameters.setHidden(presenting_ && controls.empty() && !all_controls_);

  const std::array<bool, 3> shown{!timings_enlarged_, timings_enlarged_ || (!teaching && !presenting_),
                                  teaching};
  bool moved = false;
  for (int part = 0; part < middle_->count(); ++part) {
    moved |= middle_->widget(part)->isHidden() == shown.at(part);
    middle_->widget(part)->setVisible(shown.at(part));
  }
  // Only their ratio counts.
  if (moved) middle_->setSizes({7200, timings_enlarged_ ? 7200 : 2800, 2800});
}

}  // namespace gx::ui

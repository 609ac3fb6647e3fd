#include "ui/panels/picture_panel.h"

#include <QBoxLayout>

#include "compute/core/errors.h"
#include "ui/session/writing.h"
#include "ui/widgets/step_player.h"

namespace gx::ui {
namespace {

/// A table reads its cells as it scrolls, by when a link to the machine that has them may be lost.
Sheet sheet_of(const View& view, const Result& result) try {
  Sheet sheet = view.sheet(result);
  sheet.cell = [cell = sheet.cell](Index row, std::size_t column) -> std::string {
    try {
      return cell(row, column);
    } catch (const LinkLost&) {
      return "(link lost)";
    }
  };
  return sheet;
} catch (const LinkLost&) {
  return {};
}

}  // namespace

PicturePanel::PicturePanel(Session& session, Classroom& classroom)
    : choices_(session.choices), preview_(session.preview), classroom_(classroom) {
  set_role(*this, "card");
  setMinimumHeight(300);
  tabs_->setAccessibleName(tr("Views"));
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  tabs_->setMinimumHeight(30);  // it has no tabs yet, and would be laid out flat
  pages_->addWidget(picture_);
  pages_->addWidget(source_);
  pages_->addWidget(sheet_);

  auto* heading = new QHBoxLayout(heading_);
  heading->setContentsMargins(0, 0, 0, 0);
  heading->addWidget(tabs_, 1);
  heading->addWidget(make_step_player(session.playback));
  heading->addWidget(other_group_);
  heading->addSpacing(12);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(1, 1, 1, 2);
  layout->setSpacing(3);
  layout->addWidget(heading_);
  layout->addWidget(pages_, 1);
  connect(tabs_, &QTabBar::currentChanged, &session.choices, &Choices::open_tab);
  connect(picture_, &FigureWidget::change_requested, &session.choices, &Choices::change);
  connect(picture_, &FigureWidget::chosen, this, [&](Index choice) {
    classroom.covering() ? classroom.predict(choice) : session.choices.note_option(choice);
  });
  connect(&classroom, &Classroom::line_marked, this, &PicturePanel::show_line);
  connect(sheet_, &SheetPage::save_requested, this, &PicturePanel::save_requested);
  connect(&choices_, &Choices::experiment_opened, this, &PicturePanel::list_views);
  connect(&choices_, &Choices::views_listed, this, &PicturePanel::list_views);
  connect(picture_, &FigureWidget::focus_requested, &session.choices, &Choices::set_focus);
  connect(picture_, &FigureWidget::rival_requested, &session.choices, &Choices::set_rival);
  connect(other_group_, &QPushButton::clicked, this, [&choices = session.choices] {
    const bool inside = !choices.view().is_inside;
    choices.open_view(std::ranges::find(choices.views(), inside, &View::is_inside)->name);
  });
  connect(source_, &SourceView::copy_wanted, this, [&session](const KernelInfo& rung) {
    try {
      start_kernel(session.choices, rung.backend, &rung);
    } catch (const InputError& error) {
      session.messages.report(qt(error.what()));
    }
  });
  for (const auto signal : {&Choices::kernel_picked, &Choices::experiment_opened})
    connect(&choices_, signal, this, [this] { picture_->probe({}); });
  connect(&choices_, &Choices::view_opened, this, &PicturePanel::start_afresh);
  connect(&session.playback, &Playback::frame_changed, picture_, &FigureWidget::set_frame);
  connect(&preview_, &Preview::result_changed, this, &PicturePanel::show_result);
  connect(&preview_, &Preview::status_changed, this, [this] {
    if (!preview_.result()) show_tab();
  });
  connect(&classroom, &Classroom::changed, this, [this] {
    picture_->set_framing(classroom_.replaces_caption() ? Framing::titled : Framing::headed);
    if (classroom_.covering()) show_tab();
  });
  list_views();
}

void PicturePanel::list_views() {
  const QSignalBlocker blocker(tabs_);
  while (tabs_->count() > 0) tabs_->removeTab(0);
  for (const View& view : choices_.views()) tabs_->addTab(view.label);
  tabs_->addTab(tr("Source"));
  start_afresh();
}

void PicturePanel::show_result(const SharedResult& previous) {
  const SharedResult& result = preview_.result();
  if (!result) return preview_.program_run() ? show_tab() : start_afresh();
  // A zoom stays while a slider changes values, but means nothing for other sizes.
  const auto same_shape = [](const Array& a, const Array& b) { return a.shape() == b.shape(); };
  if (!previous || !std::ranges::equal(previous->arrays, result->arrays, same_shape)) picture_->reset_zoom();
  show_tab();
  source_->set_copyable(copyable_rungs(choices_));
  source_->show_kernel(*result);
}

void PicturePanel::set_tabs_wanted(bool wanted) {
  tabs_wanted_ = wanted;
  heading_->setVisible(wanted && !classroom_.covering());
}

void PicturePanel::show_line(int line) {
  const Probe& probe = picture_->viewpoint().probe;
  if (line != probe.line) picture_->probe({probe.thread, line});
}

void PicturePanel::show_group() {
  const QSignalBlocker blocker(tabs_);
  const std::vector<View>& views = choices_.views();
  const bool inside = choices_.view().is_inside;
  for (int tab = 0; tab < tabs_->count(); ++tab)
    tabs_->setTabVisible(
        tab, tab < std::ssize(views) ? views[tab].is_inside == inside : choices_.draft() == nullptr);
  tabs_->setCurrentIndex(choices_.tab());
  other_group_->setText(inside ? tr("‹ Lab") : tr("See inside ›"));
  other_group_->setToolTip(inside ? tr("The lab's own pictures") : tr("What each thread did"));
  other_group_->setVisible(std::ranges::count(views, !inside, &View::is_inside) > 0);
}

void PicturePanel::start_afresh() {
  show_group();
  picture_->reset_viewpoint();
  picture_->choose(choices_.option());
  show_tab();
}

void PicturePanel::show_tab() {
  set_tabs_wanted(tabs_wanted_);
  const SharedResult& result = preview_.result();
  const View& view = choices_.view();
  const bool as_table = result && view.sheet;
  pages_->setCurrentIndex(choices_.source_is_open() && !classroom_.covering() ? 1 : as_table ? 2 : 0);
  picture_->set_figure(classroom_.covering() ? classroom_.cover() : preview_.figure());
  sheet_->show_sheet(picture_->figure(), as_table ? sheet_of(view, *result) : Sheet());
}

}  // namespace gx::ui

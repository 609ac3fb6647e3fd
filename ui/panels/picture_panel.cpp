#include "ui/panels/picture_panel.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

#include "ui/editor/source_view.h"
#include "ui/widgets/sheet_page.h"
#include "ui/widgets/step_player.h"
#include "ui/widgets/style.h"

namespace gx::ui {

PicturePanel::PicturePanel()
    : heading_(new QWidget),
      tabs_(new QTabBar),
      player_(new StepPlayer),
      pages_(new QStackedWidget),
      picture_(new FigureWidget(Framing::headed)),
      source_(new SourceView),
      sheet_(new SheetPage) {
  set_role(*this, "card");
  setMinimumHeight(300);
  tabs_->setObjectName("views");
  tabs_->setAccessibleName(tr("Views"));
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  tabs_->setMinimumHeight(30);  // it has no tabs yet, and would be laid out flat
  picture_->setObjectName("picture");
  pages_->addWidget(picture_);
  pages_->addWidget(source_);
  pages_->addWidget(sheet_);

  auto* heading = new QHBoxLayout(heading_);
  heading->setContentsMargins(0, 0, 0, 0);
  heading->addWidget(tabs_, 1);
  heading->addWidget(player_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(1, 1, 1, 2);
  layout->setSpacing(3);
  layout->addWidget(heading_);
  layout->addWidget(pages_, 1);
  connect(tabs_, &QTabBar::currentChanged, this, [this] {
    enter_tab();
    emit view_changed();
  });
  connect(sheet_, &SheetPage::save_requested, this, &PicturePanel::save_requested);
  connect(player_, &StepPlayer::frame_changed, picture_, &FigureWidget::set_frame);
}

void PicturePanel::set_views(std::vector<View> views) {
  views_ = std::move(views);
  result_.reset();
  const QSignalBlocker blocker(tabs_);
  while (tabs_->count() > 0) tabs_->removeTab(0);
  for (const View& view : views_) tabs_->addTab(view.label);
  tabs_->addTab(tr("Source"));
  picture_->reset_viewpoint();
  show_tab();
}

void PicturePanel::show_result(SharedResult result) {
  // A zoom stays while a slider changes values, but means nothing for other sizes.
  const auto same_shape = [](const Array& a, const Array& b) { return a.shape() == b.shape(); };
  if (!result_ || !std::ranges::equal(result_->arrays, result->arrays, same_shape)) picture_->reset_zoom();
  result_ = std::move(result);
  show_tab();
  if (views_[view_].lacks_extras(*result_)) emit extras_wanted();  // the view was opened during the run
}

void PicturePanel::open_view(const std::string& name) {
  const auto view = std::ranges::find(views_, name, &View::name);
  if (view != views_.end()) tabs_->setCurrentIndex(static_cast<int>(view - views_.begin()));
}

bool PicturePanel::advance(int direction) {
  const int tab = tabs_->currentIndex() + direction;
  tabs_->setCurrentIndex(tab);
  return tabs_->currentIndex() == tab;
}

void PicturePanel::open_last_tab() { tabs_->setCurrentIndex(tabs_->count() - 1); }

void PicturePanel::start_over(const std::string& view) {
  result_.reset();
  picture_->set_figure({});
  const QSignalBlocker blocker(tabs_);
  open_view(view);
  enter_tab();
}

void PicturePanel::cover(std::optional<Figure> figure) {
  if (figure.has_value() != cover_.has_value()) picture_->reset_viewpoint();
  cover_ = std::move(figure);
  picture_->set_figure(cover_.value_or(Figure()));
  show_tab();
}

void PicturePanel::set_told(bool told) { picture_->set_framing(told ? Framing::titled : Framing::headed); }

void PicturePanel::set_tabs_wanted(bool wanted) {
  tabs_wanted_ = wanted;
  heading_->setVisible(wanted && !cover_);
}

void PicturePanel::show_kernel(const Result& result) { source_->show_kernel(result); }

void PicturePanel::show_notice(const QString& text) {
  if (!result_ && !cover_) picture_->set_figure(notice_figure(text));
}

void PicturePanel::enter_tab() {
  picture_->reset_viewpoint();
  show_tab();
  if (result_ && views_[view_].lacks_extras(*result_)) emit extras_wanted();
  if (tabs_->currentIndex() < std::ssize(views_) && views_[view_].needs_trace) emit trace_wanted();
}

void PicturePanel::show_tab() {
  set_tabs_wanted(tabs_wanted_);
  const auto tab = static_cast<std::size_t>(tabs_->currentIndex());
  if (tab < views_.size()) view_ = tab;
  const View& view = views_.at(view_);
  const bool as_table = result_ && view.sheet;
  pages_->setCurrentIndex(tab >= views_.size() && !cover_ ? 1 : as_table ? 2 : 0);
  if (result_) picture_->set_figure(view.figure(result_));
  sheet_->show_sheet(picture_->figure(), as_table ? view.sheet(*result_) : Sheet());
  player_->set_frames(result_ && tab < views_.size() ? picture_->figure().frames : 0);
}

}  // namespace gx::ui

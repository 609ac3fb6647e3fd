#include "ui/lessons/presentation.h"

namespace gx::ui {

Presentation::Presentation(Session& session, Classroom& classroom, QObject* parent)
    : QObject(parent), choices_(session.choices), classroom_(classroom) {
  connect(&classroom, &Classroom::changed, this, &Presentation::changed);
  connect(&classroom, &Classroom::step_entered, this, [this] {
    all_controls_ = false;
    enlarge_timings(false);
  });
  connect(&session.measurer, &Measurer::starting, this, [this] {
    if (!shows_timings()) enlarge_timings(true);
  });
}

std::vector<std::string> Presentation::controls() const {
  return all_controls_ ? std::vector<std::string>() : classroom_.controls();
}

bool Presentation::shows_picture() const {
  return !timings_enlarged_ && !(classroom_.covering() && classroom_.step().is_text_alone());
}

bool Presentation::shows_editor() const {
  return !timings_enlarged_ && (!classroom_.covering() || classroom_.step().code);
}

bool Presentation::shows_parameters() const {
  return !classroom_.is_apart_from_labs() && (!presenting_ || all_controls_ || !controls().empty());
}

void Presentation::set_presenting(bool presenting) {
  if (std::exchange(presenting_, presenting) == presenting) return;
  all_controls_ = false;
  emit presenting_changed(presenting);
  emit changed();
}

void Presentation::enlarge_timings(bool enlarged) {
  if (std::exchange(timings_enlarged_, enlarged) != enlarged) emit changed();
}

void Presentation::toggle_all_controls() {
  all_controls_ = !all_controls_;
  emit changed();
}

void Presentation::advance(int direction) {
  if (timings_enlarged_) return enlarge_timings(false);
  if (teaching()) return direction > 0 ? classroom_.next() : classroom_.previous();
  const int tab = choices_.tab();
  choices_.open_tab(tab + direction);
  const Index next = &choices_.experiment() - choices_.experiments().data() + direction;
  if (choices_.tab() != tab || next < 0 || next == std::ssize(choices_.experiments())) return;
  choices_.open_experiment(choices_.experiments()[next].name);
  if (direction < 0) choices_.open_tab(static_cast<int>(choices_.views().size()));
}

}  // namespace gx::ui

#include "ui/panels/parameter_editor.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QTimer>

#include <bit>
#include <cmath>

#include "compute/io/settings.h"
#include "compute/io/text/numbers.h"
#include "ui/drawing/canvas.h"
#include "ui/widgets/file_dialog.h"

namespace gx::ui {
namespace {

/// The round values that a parameter's slider stops at, ascending. None if it has no slider.
std::vector<double> slider_stops(const ParameterSpec& spec) {
  std::vector<double> stops;
  for (const std::string& choice : spec.choices) stops.push_back(qt(choice).toDouble());
  const auto [low, high] = spec.slider;
  if (high <= low) return stops;

  if (spec.kind == ParameterKind::real) {
    const double steps_per_unit = std::pow(10, std::ceil(std::log10(100 / (high - low))));
    for (auto step = std::llround(low * steps_per_unit); step <= std::llround(high * steps_per_unit);
         ++step) {
      stops.push_back(static_cast<double>(step) / steps_per_unit);
    }
    return stops;
  }
  // A logarithmic slider takes every number up to 8, then four to each doubling.
  for (auto value = static_cast<std::uint64_t>(low); value <= static_cast<std::uint64_t>(high);) {
    stops.push_back(static_cast<double>(value));
    value += spec.logarithmic ? std::max<std::uint64_t>(1, std::bit_floor(value) / 4) : 1;
  }
  return stops;
}

/// A number as its field shows it: "0.05", "384", "2^20".
QString field_text(const ParameterSpec& spec, double value) {
  if (spec.kind == ParameterKind::real) return QString::number(value, 'f', QLocale::FloatingPointShortest);
  return qt(integer_text(spec, static_cast<Index>(value)));
}

bool fits_on_buttons(const ParameterSpec& spec) {
  std::size_t letters = 0;
  for (const std::string& choice : spec.choices) letters += choice.size() + 2;
  return letters > 0 && letters <= 22 && spec.choices.size() <= 4;
}

/// A name as short as a formula's is worth the room, and so is a short unit.
QString label_of(const ParameterSpec& spec) {
  if (spec.name.size() <= 2 && spec.name != spec.label && spec.kind == ParameterKind::integer)
    return qt(spec.label + " (" + spec.name + ")");
  return qt(!spec.unit.empty() && spec.unit.size() <= 5 ? spec.label + " (" + spec.unit + ")" : spec.label);
}

}  // namespace

ParameterEditor::ParameterEditor(const ParameterSpec& spec)
    : spec_(spec), label_(new QLabel(label_of(spec))) {
  setObjectName(qt(spec.name));
  setToolTip(QString("<p>%1</p><p><b>%2</b> takes %3%4.</p>")
                 .arg(qt(spec.help).toHtmlEscaped(), qt(spec.name), qt(spec.expectation()).toHtmlEscaped(),
                      spec.unit.empty() ? "" : qt(" (" + spec.unit + ")")));
  for (QLabel* label : {reading_, error_}) {
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->hide();
  }

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(2);
  auto* row = new QHBoxLayout;
  row->setSpacing(3);
  row->addWidget(label_, 1);
  column->addLayout(row);
  if (fits_on_buttons(spec)) {
    add_buttons(*row);
  } else if (spec.kind == ParameterKind::choice) {
    add_menu(*row);
  } else if (spec.is_data()) {
    // Data needs the whole width, unless its label is a letter.
    if (spec.label.size() > 1) {
      row = new QHBoxLayout;
      row->setSpacing(3);
      column->addLayout(row);
    } else {
      row->setStretch(0, 0);
      label_->setMinimumWidth(16);
    }
    add_field(*row);
    add_file_button(*row);
  } else if (spec.kind == ParameterKind::date) {
    add_field(*row);
    field_->setPlaceholderText("YYYY-MM-DD");
    field_->setMaximumWidth(120);
  } else {
    add_field(*row);
    set_role(*field_, "number");
    field_->setAlignment(Qt::AlignRight);
    add_slider(*column);
  }
  column->addWidget(reading_);
  column->addWidget(error_);
  for (QWidget* control : findChildren<QWidget*>()) {
    control->installEventFilter(this);
    if (control->focusPolicy() == Qt::WheelFocus) control->setFocusPolicy(Qt::StrongFocus);
    if (control->focusPolicy() != Qt::NoFocus && control->accessibleName().isEmpty())
      control->setAccessibleName(qt(spec.label));
  }
}

// The wheel scrolls the panel. It must not also change whichever control passes under the pointer.
bool ParameterEditor::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::Wheel || (watched != slider_ && watched != menu_)) return false;
  event->ignore();
  return true;
}

void ParameterEditor::add_buttons(QHBoxLayout& row) {
  buttons_ = new QButtonGroup(this);
  for (const std::string& choice : spec_.choices) {
    auto* button = make_widget<QPushButton>("choice", qt(choice));
    button->setAccessibleName(qt(spec_.label + " " + choice));
    button->setCheckable(true);
    button->setMinimumWidth(28);
    buttons_->addButton(button);
    row.addWidget(button);
  }
  connect(buttons_, &QButtonGroup::buttonClicked, this,
          [this](const QAbstractButton* button) { emit edited(button->text()); });
}

void ParameterEditor::add_menu(QHBoxLayout& row) {
  menu_ = new QComboBox;
  menu_->setMinimumWidth(112);
  menu_->setPlaceholderText(tr("not used"));
  for (const std::string& choice : spec_.choices) menu_->addItem(qt(choice));
  row.addWidget(menu_);
  connect(menu_, &QComboBox::textActivated, this, &ParameterEditor::edited);
}

void ParameterEditor::add_field(QHBoxLayout& row) {
  field_ = new QLineEdit;
  field_->setMaxLength(std::numeric_limits<int>::max());  // it would cut a long paste short in silence
  if (spec_.is_data()) set_role(*field_, "data");
  field_->setPlaceholderText(spec_.is_data() ? tr("type, paste or load") : tr("not used"));
  row.addWidget(field_);

  // A pause, so that half a number is not judged.
  auto* pause = new QTimer(this);
  pause->setSingleShot(true);
  pause->setInterval(500);
  const auto submit = [this] {
    if (!field_->isModified()) return;
    // A pasted table may start with an empty cell.
    emit edited(field_->text().trimmed().contains('\t') ? field_->text() : field_->text().trimmed());
    field_->setModified(false);
  };
  connect(field_, &QLineEdit::textEdited, pause, qOverload<>(&QTimer::start));
  connect(pause, &QTimer::timeout, this, submit);
  connect(field_, &QLineEdit::editingFinished, this, submit);
}

void ParameterEditor::add_slider(QVBoxLayout& column) {
  stops_ = slider_stops(spec_);
  if (stops_.empty()) return;
  slider_ = new QSlider(Qt::Horizontal);
  slider_->setRange(0, static_cast<int>(stops_.size()) - 1);
  slider_->setPageStep(4);
  column.addWidget(slider_);
  connect(slider_, &QSlider::valueChanged, this, [this](int stop) {
    field_->setText(field_text(spec_, stops_[stop]));
    emit edited(field_->text());
  });
}

void ParameterEditor::add_file_button(QHBoxLayout& row) {
  auto* button = make_widget<QPushButton>("choice", tr("Load…"));
  button->setAccessibleName(tr("Load %1").arg(qt(spec_.label)));
  row.addWidget(button);
  connect(button, &QPushButton::clicked, this, [this] {
    const QString filter = tr("Data (*.csv *.tsv *.txt *.npy *.mtx *.hex *.raw *.dat)");
    ask_path(this, {.title = tr("Load %1").arg(qt(spec_.label)), .filters = {filter}},
             [this](const QString& path) {
               field_->setText('@' + path);
               emit edited(field_->text());
             });
  });
}

void ParameterEditor::show_value(const QString& text) {
  set_role(*label_, text.isEmpty() ? "muted" : "");
  if (buttons_ != nullptr) {
    for (QAbstractButton* button : buttons_->buttons()) button->setChecked(button->text() == text);
  }
  if (menu_ != nullptr) menu_->setCurrentIndex(menu_->findText(text));
  if (field_ == nullptr) return;

  const bool typing = field_->isModified() || (field_->hasFocus() && field_->isUndoAvailable());
  if (!typing && field_->text() != text) {
    field_->setText(text);
    field_->setCursorPosition(0);
  }
  if (slider_ == nullptr) return;
  set_role(*slider_, text.isEmpty() ? "muted" : "");
  const QSignalBlocker blocker(slider_);
  const double number =
      parse_number(text.toStdString()).value_or(parse_fraction(text.toStdString()).value_or(0));
  const auto nearest =
      std::ranges::min_element(stops_, {}, [number](double stop) { return std::abs(stop - number); });
  slider_->setValue(static_cast<int>(nearest - stops_.begin()));
}

bool ParameterEditor::show_reading(const Reading* reading) {
  // Of typed numbers, the picture's title already gives the shape and the type.
  const bool plain = reading == nullptr || (spec_.kind != ParameterKind::hex && reading->format.empty() &&
                                            reading->skipped.empty() && reading->notes.empty());
  QStringList lines;
  if (!plain) {
    lines << tr("Read %1").arg(qt(reading->outline()));
    for (const std::string& line : reading->details()) lines << "· " + qt(line);
  }
  const bool appears = !plain && reading_->isHidden();
  reading_->setText(lines.join('\n'));
  reading_->setHidden(plain);
  return appears;
}

void ParameterEditor::show_error(const QString& text) {
  error_->setText(text);
  error_->setVisible(!text.isEmpty());
}

}  // namespace gx::ui

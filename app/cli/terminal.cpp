#include "app/cli/terminal.h"

#include <unistd.h>

#include <system_error>

#include "compute/core/errors.h"
#include "ui/drawing/printable.h"
#include "ui/drawing/sheet.h"

namespace gx::app {
namespace {

int& last_output_error() {
  static int error = 0;
  return error;
}

void put(std::FILE* stream, const std::string& text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  if (!written && stream == stdout) last_output_error() = errno;
}

}  // namespace

void say(std::FILE* stream, const std::string& text) {
  put(stream, ui::printable(ui::qt(text)).toStdString() + '\n');
}

void pass_on(std::FILE* stream, const std::string& text) {
  put(stream, isatty(fileno(stream)) == 0 ? text : ui::printable(ui::qt(text)).toStdString());
}

bool is_with_a_person() { return isatty(STDIN_FILENO) != 0 && isatty(STDERR_FILENO) != 0; }

bool agrees_to(const std::string& question) {
  pass_on(stderr, question + " [y/N] ");
  std::array<char, 100> answer{};
  return std::fgets(answer.data(), answer.size(), stdin) != nullptr && std::tolower(answer[0]) == 'y';
}

void say_readings(const Parameters& parameters) {
  for (const Parameters::Entry& entry : parameters.entries()) {
    const auto* data = std::get_if<Data>(&entry.value);
    if (data == nullptr) continue;
    const Reading& reading = data->reading;
    say(stderr,
        entry.spec->name + (reading.file.empty() ? "" : "=@" + reading.file) + ": read " + reading.outline());
    for (const std::string& detail : reading.details()) say(stderr, "  " + detail);
  }
}

void print_sheet(std::FILE* stream, const Sheet& sheet) {
  QStringList lines(sheet.rows + 1);
  for (std::size_t column = 0; column < sheet.header.size(); ++column) {
    QStringList cells{ui::qt(sheet.header[column])};
    for (Index row = 0; row < sheet.rows; ++row) cells << ui::qt(sheet.cell(row, column)).simplified();
    if (cells.count(QString()) == sheet.rows) continue;
    constexpr qsizetype widest = 80;  // so that one long cell does not stretch every line
    const qsizetype width = std::min(widest, std::ranges::max(cells, {}, &QString::size).size());
    const bool numeric = ui::is_numeric(sheet, column);
    for (qsizetype i = 0; i < lines.size(); ++i)
      lines[i] += (numeric ? cells[i].rightJustified(width) : cells[i].leftJustified(width)) + "  ";
  }
  for (QString& line : lines) {
    while (line.endsWith(' ')) line.chop(1);
  }
  say(stream, lines.join('\n').toStdString());
}

void require_text_written() {
  put(stdout, {});
  if (const int error = std::exchange(last_output_error(), 0); error != 0 && error != EPIPE)
    throw InputError("cannot write standard output: " + std::generic_category().message(error));
}

void ProgressLine::show(const std::string& text) {
  constexpr double log_period_ms = 2000;
  if (isatty(STDERR_FILENO) != 0) {
    put(stderr, "\r\033[K" + text);
    on_screen_ = true;
  } else if (silence_.elapsed_ms() > log_period_ms) {
    say(stderr, text);
    silence_ = {};
  }
}

void ProgressLine::clear() {
  if (std::exchange(on_screen_, false)) put(stderr, "\r\033[K");
  silence_ = {};
}

}  // namespace gx::app

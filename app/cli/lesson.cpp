// Plays a lesson with no window, to find its faults or to write its handout.
#include <fmt/format.h>

#include <QCoreApplication>
#include <QFileInfo>

#include <deque>

#include "app/cli/destinations.h"
#include "app/cli/interruption.h"
#include "app/cli/terminal.h"
#include "app/cli/users_code.h"
#include "app/window/window.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/labs/experiments.h"
#include "ui/files/handout.h"
#include "ui/files/save_file.h"
#include "ui/labs/views.h"

namespace gx::app {
namespace {

/// Serves a session on the command's own thread, when told to.
class DirectService : public ui::RunService {
 public:
  explicit DirectService(Engine& engine) : engine_(engine) {}

  void serve_all() {
    for (QCoreApplication::processEvents(); !orders_.empty(); QCoreApplication::processEvents()) {
      const auto [ticket, requests] = orders_.front();
      orders_.pop_front();
      const Listener hear = [this, ticket = ticket](const Reply& reply) {
        const auto* failure = std::get_if<Failure>(&reply);
        if (failure != nullptr && failure->is_a_loss()) failure->raise();
        receive(ticket, reply);
      };
      for (const Request& request : requests) {
        for (Task task(request); engine_.step(task, hear, interruption_.token());) {
        }
      }
      if (interruption_.token().stop_requested()) throw Stopped();
      finish(ticket);
    }
  }

 protected:
  void send(ui::Ticket ticket, std::vector<Request> requests) override {
    orders_.emplace_back(ticket, std::move(requests));
  }
  void cancel() override { orders_.clear(); }

 private:
  Engine& engine_;
  Interruption interruption_;
  std::deque<std::pair<ui::Ticket, std::vector<Request>>> orders_{{{}, {FindDevices()}}};
};

/// "course-04-coalescing"
QString name_of_shipped(const QString& path) { return QFileInfo(path).completeBaseName(); }

void list_lessons() {
  for (const QString& path : ui::shipped_lessons())
    say(stdout,
        (name_of_shipped(path).leftJustified(28) + title_of(ui::load_lesson_file(path))).toStdString());
}

ui::Lesson lesson_named(const std::string& name) try {
  QString path = ui::qt(name);
  for (const QString& shipped : ui::shipped_lessons()) {
    if (name_of_shipped(shipped) == path && !QFileInfo(path).isFile()) path = shipped;
  }
  return ui::read_lesson(ui::load_lesson_file(path), all_experiments(), ui::views_of);
} catch (const InputError& error) {
  throw InputError(name + ": " + error.what());
}

void allow_code(ui::Lesson& lesson, const Arguments& arguments) {
  for (ui::Step& step : lesson.steps) {
    if (!step.code) continue;
    if (!step.code->is_trusted && !arguments.run_code)
      throw InputError("the lesson holds code of its own; read it, and then add --run-code");
    step.code->is_trusted = true;
    step.code->source = confined_or_agreed(step.code->source, arguments);
  }
}

/// What only a run can show, or nothing.
QString fault_of(const ui::Classroom& classroom) {
  const ui::LessonPage page = classroom.page();
  if (page.failed) return page.source;
  const SharedProgramRun& run = classroom.evidence().program;
  if (run && run->is_refused() && !classroom.step().is_exercise() && run->simulation.first_error() != nullptr)
    return ui::qt(run->simulation.first_error()->text());
  for (const auto& [fact, finding] : page.findings) {
    if (!finding.found && !finding.is_noisy) return QString("{%1} has no value %2").arg(fact, finding.text);
  }
  return {};
}

}  // namespace

ExitStatus lesson_command(Engine& engine, const Arguments& arguments) {
  if (arguments.lesson.empty()) {
    list_lessons();
    return done;
  }
  const std::string path = arguments.handout.value_or("");
  const QString format = QFileInfo(ui::qt(path)).suffix().toLower();
  if (arguments.handout && format != "pdf" && format != "html")
    throw InputError("cannot write a handout as " + path + "; end its name in .pdf or .html");
  Destinations destinations(arguments, arguments.handout ? std::vector{path} : std::vector<std::string>());
  destinations.protect({arguments.lesson});
  start_offscreen_graphics();
  ui::Lesson lesson = lesson_named(arguments.lesson);
  allow_code(lesson, arguments);

  DirectService service(engine);
  ui::Session session(all_experiments(), ui::views_of, service, nullptr);
  ui::Classroom classroom(session, nullptr);
  session.preview.set_paused(true);
  service.serve_all();
  if (!arguments.device.empty()) {
    const auto named = engine.ask<Inventory>(FindDevices{arguments.device}).devices;
    if (named.size() != 1) throw InputError("a lesson runs on one device");
    session.choices.pick_device(named.front().id);
  }
  ui::Handout handout(lesson.title, arguments.with_notes);
  bool is_sound = true;
  for (int index = 0; index < std::ssize(lesson.steps); ++index) {
    index == 0 ? classroom.start(lesson) : classroom.enter(index);
    if (classroom.asking()) classroom.next();
    service.serve_all();
    const QString fault = fault_of(classroom);
    is_sound &= fault.isEmpty();
    say(fault.isEmpty() ? stdout : stderr,
        fmt::format("{} {}. {}{}", fault.isEmpty() ? "✓" : "✗", index + 1,
                    classroom.step().title.toStdString(), fault.isEmpty() ? "" : ": " + fault.toStdString()));
    if (arguments.handout) handout.add(classroom, session.preview);
  }
  if (!is_sound) return bad_input;
  if (arguments.handout)
    ui::save_file(path, (format == "pdf" ? handout.pdf() : handout.html()).toStdString());
  return done;
}

}  // namespace gx::app

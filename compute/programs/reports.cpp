#include "compute/programs/reports.h"

#include <fmt/format.h>

#include <csignal>

#include "compute/core/text.h"
#include "compute/io/replay_bytes.h"
#include "compute/io/simulation_json.h"

namespace gx {

using Kind = Finding::Kind;

void Reports::take(std::string_view text) {
  const auto next_end = [&] {
    return replay_bytes_ > 0 ? replay_bytes_ - unread_.size() - 1 : text.find('\n');
  };
  for (std::size_t end = 0; (end = next_end()) < text.size(); text.remove_prefix(end + 1)) {
    try {
      const std::string whole = std::move(std::exchange(unread_, {}).append(text.substr(0, end + 1)));
      if (std::exchange(replay_bytes_, 0) > 0) {
        run_.simulation.replay = std::make_shared<const Replay>(replay_from(whole));
      } else {
        read(nlohmann::ordered_json::parse(whole));
      }
    } catch (const std::exception&) {
      if (!std::exchange(gave_up_, true))
        add(Kind::crash,
            "The program has damaged the simulator's report, as by writing outside an array of the host's.");
    }
  }
  unread_ += text;
}

void Reports::read(const nlohmann::ordered_json& report) {
  if (report.contains("launch")) run_.simulation.launches.push_back(launch_from(report["launch"]));
  if (report.contains("finding")) {
    Finding& finding = run_.simulation.findings.emplace_back(finding_from(report["finding"]));
    if (finding.place.file.empty()) finding.place.file = program_.name;
  }
  if (report.contains("replay_bytes")) replay_bytes_ = report["replay_bytes"];
  if (report.contains("progress") && onlooker_.progress) onlooker_.progress(report["progress"]);
  if (report.contains("signal")) {
    const std::size_t file = report.at("file");
    explain_signal(report["signal"],
                   file < program_.files.size()
                       ? Place{std::next(program_.files.begin(), file)->first, report.at("line")}
                       : Place());
  }
  gave_up_ = gave_up_ || report.contains("signal") || report.contains("gave_up");
}

void Reports::explain_signal(int signal, const Place& place) {
  switch (signal) {
    case SIGALRM:
    case SIGXCPU:
      return add(Kind::endless,
                 fmt::format("The program was still running after {:.3g} s. Check that its loop can end. If "
                             "it is only long, use a smaller size, or raise the --time-limit of `trace`.",
                             program_.time_limit_s),
                 place);
    case SIGXFSZ:
      return add(Kind::limit,
                 fmt::format("The program has written more than the {} that a file may hold.",
                             format_bytes(largest_child_file)),
                 place);
    case out_of_memory_signal:
      return add(
          Kind::limit,
          fmt::format("The program needs more than the {} of memory that it may have. Use a smaller size.",
                      format_bytes(most_child_memory)),
          place);
    case SIGSEGV:
    case SIGBUS:
      return add(Kind::crash,
                 "The host's code used memory that is not its own. Look for a wrong index, a pointer that "
                 "was never set, an "
                 "array too large for the stack, or a recursion with no end.",
                 place);
    case SIGFPE:
      return add(Kind::crash, "The host's code divided a whole number by zero.", place);
    case SIGABRT:
      return add(Kind::crash,
                 "The host's code aborted, as after a failed assert, an exception that nothing caught, or a "
                 "write outside an array.",
                 place);
    case SIGILL:
    case SIGTRAP:
      return add(Kind::crash,
                 "The host's code came to a place that it never should, such as the end of a function that "
                 "lacks its `return`.",
                 place);
    default:
      return add(Kind::crash, fmt::format("The program was ended by signal {}.", signal), place);
  }
}

void Reports::conclude(const ChildEnd& end) {
  switch (end.cause) {
    case ChildEnd::Cause::exit:
      if (!gave_up_) run_.exit_code = end.number;
      return;
    case ChildEnd::Cause::signal:
      return gave_up_ ? void() : explain_signal(end.number, {});
    case ChildEnd::Cause::time:
      return explain_signal(SIGALRM, {});
    case ChildEnd::Cause::files:
      return add(Kind::limit, fmt::format("The program's files take more than the {} that they may.",
                                          format_bytes(2.0 * largest_child_file)));
    case ChildEnd::Cause::output:
      return add(Kind::limit, fmt::format("The program was ended after printing {}. Print less, and check "
                                          "that the loop round the printing can end.",
                                          format_bytes(most_child_output)));
  }
}

void Reports::add(Kind kind, const std::string& message, const Place& place) {
  run_.simulation.findings.push_back(
      {kind, Finding::Severity::error, place.line > 0 ? place : Place{program_.name}, {}, {}, message});
}

}  // namespace gx

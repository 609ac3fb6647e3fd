// What the manual shows must work.
#include <QDir>
#include <QDirIterator>
#include <QProcess>

#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"
#include "ui/labs/views.h"
#include "ui/lessons/lesson.h"

using namespace gx;
using namespace gx::test;

namespace {

QRegularExpression by_line(const QString& pattern) {
  return QRegularExpression(pattern, QRegularExpression::MultilineOption);
}

QFileInfoList pages() {
  const QDir root = QFileInfo(QFINDTESTDATA("../README.md")).dir();
  QFileInfoList found = root.entryInfoList({"*.md"});
  for (QDirIterator page(root.filePath("docs"), {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
       page.hasNext();)
    found << page.nextFileInfo();
  return found;
}

/// The first capture of each match in any page, with that page.
std::vector<std::pair<QString, QFileInfo>> shown(const char* pattern) {
  std::vector<std::pair<QString, QFileInfo>> found;
  for (const QFileInfo& page : pages()) {
    const QString text = contents_of(page.filePath());
    for (const auto& match : by_line(pattern).globalMatch(text)) found.emplace_back(match.captured(1), page);
  }
  return found;
}

/// What may follow the # in a link to this page.
QStringList anchors_in(const QString& path) {
  const QString text = contents_of(path);
  QStringList anchors;
  for (const auto& heading : by_line("^#+ (.*)$").globalMatch(text))
    anchors << heading.captured(1).toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-');
  return anchors;
}

/// Takes out the device's name and the times that `run` and `bench` measure. Times from a file stay.
QString on_any_machine(QString output) {
  return output.remove(by_line(R"(, by \S+ on \K.*(?= \(\w+\)$))"))
      .remove(by_line(R"(^Kernel \K\S+ \S+ \(one run\).*$)"))
      .remove(by_line(R"(^  \S+ +\S+ +\K[\d.]+ \S?s ±.*$)"));
}

/// A line of "..." stands for any lines, and "..." within a line for any text on that line.
bool is_as_shown(const QString& output, const QString& shown_output) {
  QString pattern;
  for (const QString& line : on_any_machine(shown_output).split('\n').mid(0, shown_output.count('\n'))) {
    pattern +=
        line == "..." ? "(?:.*\n)*" : QRegularExpression::escape(line).replace(R"(\.\.\.)", ".*") + '\n';
  }
  return QRegularExpression(QRegularExpression::anchoredPattern(pattern))
      .match(on_any_machine(output))
      .hasMatch();
}

/// Runs a line as a reader's shell would, after a command that gave `last_status`. `out` has both streams.
Finished run_in_shell(const QString& line, int last_status) {
  QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
  variables.insert("PATH", QFileInfo(program_path()).absolutePath() + ':' + variables.value("PATH"));
  QProcess shell;
  shell.setProcessEnvironment(variables);
  shell.setWorkingDirectory(scratch_path({}));
  shell.setProcessChannelMode(QProcess::MergedChannels);
  shell.start("sh", {"-c", QString("(exit %1); ").arg(last_status) + line});
  shell.closeWriteChannel();
  const bool exited = shell.waitForFinished(-1) && shell.exitStatus() == QProcess::NormalExit;
  return {exited ? shell.exitCode() : -1, shell.readAll().replace("\r\n", "\n"), {}};
}

}  // namespace

class DocsTest : public QObject {
  Q_OBJECT

 private slots:
  void every_command_runs() {
    const auto commands = shown("^build/bin/gpu-explorer (.*)$");
    QVERIFY(commands.size() >= 3);
    for (const auto& [command, page] : commands) {
      const Finished program = run_program(command);
      QVERIFY2(program.status == 0, qPrintable(command + ": " + program.errors));
    }
  }

  /// A worked example is a block marked "console". One marked such as "csv NAME" is a file for them.
  void every_worked_example_prints_what_it_shows_data() {
    for (const auto& [block, page] : shown("^```(?:csv|cuda|text) ([^`]*)```"))
      scratch_file(block.section('\n', 0, 0), block.section('\n', 1).toUtf8());

    QTest::addColumn<QString>("example");
    const auto examples = shown("^```console\n((?s).*?)^```");
    QVERIFY(examples.size() >= 25);
    QCOMPARE(shown(R"(^```\w*\n(\$ ))").size(), examples.size());  // none lacks its mark
    QMap<QString, int> counts;
    for (const auto& [example, page] : examples)
      QTest::addRow("%s %d", qPrintable(page.fileName()), ++counts[page.fileName()]) << example;
  }

  void every_worked_example_prints_what_it_shows() {
    QFETCH(const QString, example);
    QVERIFY(example.startsWith("$ "));
    int status = 0;
    for (const QString& step : example.split(by_line(R"(^\$ )"), Qt::SkipEmptyParts)) {
      const QString command = step.section('\n', 0, 0);
      QVERIFY2(status == 0 || command == "echo $?", "a command failed, and the example does not show that");
      const Finished finished = run_in_shell(command, status);
      QVERIFY2(is_as_shown(finished.out, step.section('\n', 1)),
               (command.toUtf8() + " printed:\n" + finished.out).constData());
      status = finished.status;
    }
    QCOMPARE(status, 0);
  }

  void the_problems_behind_the_figures_are_valid() {
    const auto problems = shown(R"(^\| `(?:bench )?([a-z-]+ \w+=[^`]*?)(?: --[^`]*)?`)");
    QVERIFY(problems.size() > 30);
    for (const auto& problem : problems) {
      std::vector<std::string> words;
      for (const QString& word : QProcess::splitCommand(problem.first)) words.push_back(word.toStdString());
      QCOMPARE(refusal_of([&] { setup_of(words.front(), parse_settings({words.begin() + 1, words.end()})); }),
               "");
    }
  }

  void the_example_lessons_are_sound() {
    const auto lessons = shown("^````lesson\n((?s).*?)^````");
    QCOMPARE(lessons.size(), 2);
    for (const auto& lesson : lessons)
      QCOMPARE(ui::read_lesson({"", lesson.first}, all_experiments(), ui::views_of).steps.size(), 2);
  }

  void every_link_leads_to_a_file_and_its_heading() {
    const auto links = shown(R"(\]\(([^):&, ]+)\))");  // not a lambda's arguments
    QVERIFY(links.size() > 10);
    for (const auto& [link, page] : links) {
      const QString file = link.section('#', 0, 0);
      const QString anchor = link.section('#', 1);
      const QString path = file.isEmpty() ? page.filePath() : page.dir().filePath(file);
      QVERIFY2(QFileInfo::exists(path) && (anchor.isEmpty() || anchors_in(path).contains(anchor)),
               qPrintable(page.fileName() + ": " + link));
    }
  }
};

QTEST_GUILESS_MAIN(DocsTest)
#include "docs_test.moc"

// What the window keeps and how it reads, without a window.
#include "ui/files/kept_state.h"

#include <QThread>

#include "compute/labs/experiments.h"
#include "tests/support/files.h"
#include "tests/support/records.h"
#include "tests/support/rig.h"
#include "ui/session/background.h"

using namespace gx;
using namespace gx::test;

class KeptStateTest : public QObject {
  Q_OBJECT

  static QString folder() { return scratch_path(QTest::currentTestFunction()); }
  static ui::RecordSet sizes(Index first, Index last, double median_ms = 1) {
    Records records;
    for (Index n = first; n <= last; ++n) records.push_back(shared(made_up("cpu", "a", n, median_ms)));
    return ui::RecordSet(records);
  }

  /// As a window starts.
  struct Start {
    ui::KeptState disk{folder(), all_experiments()};
    ui::Workspace state = disk.read_settings().value_or(ui::Workspace{.experiment = "scan"});

    Start() { state.timings = disk.read_timings(); }
    std::size_t count(const std::string& source = {}) { return state.timings[source].records().size(); }
    void add(const ui::RecordSet& set, const std::string& source = {}) {
      ui::join(state.timings, {{source, set}});
      disk.write(state);
    }
  };

 private slots:
  void a_state_with_its_timings_in_one_file_is_restored_whole() {
    const QByteArray old = contents_of(QFINDTESTDATA("fixtures/workspace-1.gxw"));
    QDir().mkpath(folder());
    scratch_file(QTest::currentTestFunction() + QString("/last.gxw"), old);
    for (int time = 0; time < 2; ++time) {
      Start start;
      QCOMPARE(ui::write_workspace(start.state),
               ui::write_workspace(ui::read_workspace(old, all_experiments())));
      start.disk.write(start.state);
      QVERIFY(!contents_of(folder() + "/last.gxw").contains("median_ms"));
    }
  }

  void a_long_recording_comes_back_in_order() {
    Start().add(sizes(1, 4500), "/long.csv");
    Start later;
    QVERIFY(std::ranges::equal(later.state.timings["/long.csv"].records(), sizes(1, 4500).records(), {},
                               &Record::problem_key, &Record::problem_key));
    const FileStamps before = stamps_in(folder() + "/last.timings");
    later.disk.write(later.state);
    QVERIFY(before.size() > 1 && stamps_in(folder() + "/last.timings") == before);
  }

  void a_closed_window_is_gathered_while_another_stays_open() {
    std::optional<Start> first(std::in_place);
    first->add(sizes(1, 2));
    first->add(sizes(1, 5), "/both.csv");
    Start().add(sizes(3, 5));
    {
      Start third;
      QCOMPARE(third.count(), 3U);
      third.add(sizes(1, 5), "/both.csv");
    }
    first.reset();
    Start last;
    QCOMPARE(last.count(), 5U);
    QCOMPARE(last.count("/both.csv"), 5U);
    last.disk.write(last.state);
    QCOMPARE(QDir(folder()).entryList({"last-*"}), QStringList());
  }

  void a_damaged_file_costs_only_its_own_timings() {
    Start().add(sizes(1, 2));
    Start().add(sizes(3, 5));
    scratch_file(QTest::currentTestFunction() + QString("/last.timings/000000001.gxw"), "{\"form");
    Start later;
    QCOMPARE(later.count(), 3U);
    VERIFY_CONTAINS(later.disk.troubles().value(0), "It is kept as " + folder() + "/unreadable-");
  }

  void the_latest_record_of_a_point_stands_for_it() {
    const ui::RecordSet both = sizes(1, 3).joined(sizes(2, 4, 7));
    QCOMPARE(both.records().size(), 6U);
    const Records latest = both.latest_of(both.records().at(1)->problem_key());
    QVERIFY(latest.size() == 1 && latest.front()->timing.kernel.median_ms == 7);
    QVERIFY(both.includes(sizes(3, 4, 7)) && !both.includes(sizes(1, 2, 7)));
  }

  void files_are_read_on_another_thread_and_arrive_in_order() {
    ui::Background background;
    QStringList events;
    const auto note = [&](const QString& event) { events << event; };
    const auto read = [&](const QString& name, const std::function<void(const QString&)>& done) {
      background.run(
          name,
          [name, window = QThread::currentThread()] {
            if (name == "bad") throw std::bad_alloc();
            return QThread::currentThread() == window ? "on the window's thread" : name;
          },
          done, note);
    };
    read("workspace", [&](const QString& name) {
      note(name);
      read("its lesson", note);
    });
    read("bad", note);
    background.then([&] { note("end"); });
    QVERIFY(events.isEmpty());
    QTRY_VERIFY_WITH_TIMEOUT(!background.busy(), 120'000);
    QCOMPARE(events.join(", "),
             "workspace, its lesson, the host ran out of memory; choose a smaller size, end");
  }
};

QTEST_GUILESS_MAIN(KeptStateTest)
#include "kept_state_test.moc"

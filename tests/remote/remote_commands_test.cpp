#include <netinet/in.h>
#include <unistd.h>

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

#include "tests/support/far_machine.h"
#include "tests/support/rig.h"

using namespace gx::test;

namespace {

Finished run_through(const QString& prefix, const QString& command,
                     const QMap<QString, QString>& environment = {}) {
  return run_program(command + " --remote \"" + prefix + "\"", environment);
}

QString script(const QString& name, const QByteArray& text) {
  QDir().mkpath(QFileInfo(scratch_path(name)).path());
  QString path = scratch_file(name, "#!/bin/sh\n" + text + "\n");
  QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
  return path;
}

QString outputs_of(const Finished& run) {
  return QJsonDocument(run.json()["outputs"].toObject()).toJson(QJsonDocument::Compact);
}

int free_port() {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t length = sizeof address;
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(probe, reinterpret_cast<sockaddr*>(&address), length) == 0)
    getsockname(probe, reinterpret_cast<sockaddr*>(&address), &length);
  close(probe);
  return ntohs(address.sin_port);
}

/// OpenSSH's server, on a port of this machine's own address. Its one key has a passphrase.
class SshServer {
 public:
  SshServer() {
    for (const QString key : {"host", "user"})
      QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", key == "user" ? "sesame" : "", "-f",
                                       scratch_path(key)});
    if (geteuid() == 0) QDir().mkpath("/run/sshd");
    const QString settings =
        QString(
            "ListenAddress 127.0.0.1:%1\nHostKey %2/host\nAuthorizedKeysFile %2/user.pub\nPidFile none\n"
            "StrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nBanner %3\n"
            "ForceCommand printf 'Your quota is nearly full'; PATH=%4:$PATH; eval $SSH_ORIGINAL_COMMAND\n")
            .arg(port_)
            .arg(scratch_path({}), scratch_file("banner", "Welcome to the cluster\n"), programs_folder());
    process_.start("/usr/sbin/sshd", {"-D", "-e", "-f", scratch_file("sshd_config", settings.toUtf8())});
    process_.setReadChannel(QProcess::StandardError);
    process_.waitForReadyRead();
  }
  SshServer(const SshServer&) = delete;
  SshServer& operator=(const SshServer&) = delete;
  ~SshServer() {
    process_.terminate();
    process_.waitForFinished();
  }

  [[nodiscard]] QString prefix() const {
    return QString(
               "ssh -F none -o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no -o "
               "IdentityAgent=none -i %1 -p %2 127.0.0.1")
        .arg(scratch_path("user"))
        .arg(port_);
  }

 private:
  QProcess process_;
  int port_ = free_port();
};

}  // namespace

class RemoteCommandsTest : public QObject {
  Q_OBJECT

 private slots:
  void ssh_logs_in_past_its_banners_and_asks_for_its_own_passphrase() {
    if (!QFile::exists("/usr/sbin/sshd")) QSKIP("openssh-server is not installed");
    const SshServer server;
    const auto answering = [](const QByteArray& passphrase) {
      return QMap<QString, QString>{{"SSH_ASKPASS", script("asker", "echo " + passphrase)},
                                    {"SSH_ASKPASS_REQUIRE", "force"}};
    };
    const QString command = "run scan values=3,1,4 --device remote:cpu --json";
    const Finished run = run_through(server.prefix(), command, answering("sesame"));
    QVERIFY2(run.status == 0, qPrintable(run.errors));
    QCOMPARE(outputs_of(run), R"({"result":[0,3,4]})");
    VERIFY_CONTAINS(run.out, "remote:cpu");
    VERIFY_CONTAINS(run.errors, "Welcome to the cluster");

    const Finished refused = run_through(server.prefix(), command, answering("wrong"));
    QCOMPARE(refused.status, 3);
    VERIFY_CONTAINS(refused.errors, server.prefix());
    VERIFY_CONTAINS(refused.errors, "Permission denied");
  }

  void its_devices_join_ours_and_its_best_is_the_default() {
    QStringList ids;
    for (const auto& device : run_through(far_machine(), "devices --json").json().array())
      ids << device.toObject()["id"].toString();
    for (const char* id : {"cpu", "opencl:0", "remote:cpu", "remote:opencl:0"})
      QVERIFY2(ids.contains(id), id);
    VERIFY_CONTAINS(run_through(far_machine(), "run scan n=8").out, "(remote ");
    const Finished unlinked = run_program("run scan --device remote:cpu");
    QCOMPARE(unlinked.status, 3);
    VERIFY_CONTAINS(unlinked.errors, "--remote");
  }

  void files_are_read_here_and_outputs_are_written_here() {
    scratch_file("values.csv", "price\n5\n2\n9\n");
    const Finished run = run_through("env -C / " + far_machine(), "run sort values=@values.csv --json");
    QVERIFY2(run.status == 0, qPrintable(run.errors));
    VERIFY_CONTAINS(outputs_of(run), "[2,5,9]");
    scratch_file("bad.csv", "1\nx\n3\n");
    const Finished bad = run_through(far_machine(), "run sort values=@bad.csv");
    QCOMPARE(bad.status, 2);
    QCOMPARE(bad.errors, run_program("run sort values=@bad.csv").errors);

    const QString large = "run scan n=3000000 type=i32 --output ";
    QCOMPARE(run_program(large + "near.npy --device cpu").status, 0);
    QCOMPARE(run_through(far_machine(), large + "far.npy --device remote:cpu").status, 0);
    QVERIFY(contents_of(scratch_path("far.npy")) == contents_of(scratch_path("near.npy")));
  }

  void a_sweep_takes_both_machines() {
    const QString command = "bench scan --device cpu,remote:opencl --sweep n=8,16 --csv - --kernel ";
    const Finished both = run_through(far_machine(), command + "tuned");
    QVERIFY2(both.status == 0, qPrintable(both.errors));
    QCOMPARE(both.out.count(",cpu,"), 2);
    QCOMPARE(both.out.count(",remote:opencl:0,"), 2);
    const Finished only_there = run_through(far_machine(), command + "decoupled-fallback");
    QCOMPARE(only_there.status, 0);
    QCOMPARE(only_there.out.count(",remote:opencl:0,"), 2);
    QCOMPARE(run_through(far_machine(), command + "no-such-kernel").status, 2);
  }

  void users_kernels_and_grading_work_there() {
    scratch_file("mine.cl", run_program("starter transpose --kernel naive --device opencl").out);
    const Finished own = run_through(far_machine(), "run transpose rows=5 columns=7 --source mine.cl");
    QVERIFY2(own.status == 0, qPrintable(own.errors));
    VERIFY_CONTAINS(own.out, "(remote OpenCL)");

    scratch_file("starter.cu", run_program("starter vector-add").out);
    scratch_file("right.cu", contents_of(QFINDTESTDATA("../exercises/vector-add.cu")));
    const Finished graded =
        run_through(far_machine(), "grade vector-add right.cu starter.cu --device remote:sim --csv -");
    VERIFY_CONTAINS(graded.out, "right.cu,true");
    VERIFY_CONTAINS(graded.out, "starter.cu,false");
    QCOMPARE(run_through(far_machine(), "verify histogram --device remote:cpu").status, 0);
  }

  void a_missing_or_other_agent_is_copied_only_when_agreed() {
    const QString bare =
        "XDG_CACHE_HOME='" + scratch_path("far cache") + "' PATH=" + scratch_path("old") + ":/usr/bin:/bin";
    script("old/gpu-explorer-agent", "echo gpu-explorer-agent 0.0.1");
    const QString command = "run scan values=3,1,4 --device remote:cpu";
    const Finished refused = run_through(bare, command);
    QCOMPARE(refused.status, 3);
    VERIFY_CONTAINS(refused.errors, "found gpu-explorer-agent 0.0.1");
    VERIFY_CONTAINS(refused.errors, "--copy-agent");
    QVERIFY(!QFile::exists(scratch_path("far cache")));

    const Finished copied = run_through(bare, command + " --copy-agent");
    QVERIFY2(copied.status == 0, qPrintable(copied.errors));
    const Finished again = run_through(bare, command);
    QCOMPARE(again.status, 0);
    VERIFY_CONTAINS(again.out, "0, 3, 4");
  }

  void a_prefix_that_fails_is_quoted_data() {
    QTest::addColumn<QString>("prefix");
    QTest::addColumn<QString>("cause");
    QTest::newRow("no such program") << "no-such-ssh gpu1" << "No such file";
    QTest::newRow("refusal") << script("refuses", "echo no partition >&2") << "no partition";
    QTest::newRow("endless") << "yes" << "prints on and on";
    QTest::newRow("silence") << far_machine("freeze=3000") << "nothing has come for 1 s";
    QTest::newRow("damage") << far_machine("damage=2000") << "was lost, as";
  }
  void a_prefix_that_fails_is_quoted() {
    QFETCH(const QString, prefix);
    QFETCH(const QString, cause);
    const Finished run =
        run_through(prefix, "run scan n=9000 --device remote:cpu", {{"GPU_EXPLORER_SILENCE_S", "1"}});
    QCOMPARE(run.status, 3);
    VERIFY_CONTAINS(run.errors.right(900), prefix);
    VERIFY_CONTAINS(run.errors.right(900), cause);
    QTRY_VERIFY_WITH_TIMEOUT(living_agents().isEmpty(), 20'000);
  }

  void a_lost_link_keeps_the_finished_points() {
    const Finished run =
        run_through(far_machine("cut=8000"),
                    "bench scan --device remote:cpu --sweep n=1..200:1 --csv kept.csv --plot kept.png");
    QCOMPARE(run.status, 3);
    const auto rows = contents_of(scratch_path("kept.csv")).count(",remote:cpu,");
    QVERIFY(rows > 0 && rows < 200);
    VERIFY_CONTAINS(run.errors, QString("%1 of 200 points were measured, and are kept").arg(rows));
    QVERIFY(QFile::exists(scratch_path("kept.png")));
  }

  void a_lesson_and_a_report_tell_of_a_lost_link() {
    for (const char* command : {"lesson 10-timing", "report cut --quick"}) {
      const Finished run = run_through(far_machine("cut=7000"), command);
      QCOMPARE(run.status, 3);
      VERIFY_CONTAINS(run.errors, "was lost");
    }
  }

  void no_agent_outlives_a_killed_program() {
    QProcess program;
    program.start(program_path(), {"bench", "scan", "--sweep", "n=1..2000:1", "--device", "remote:cpu",
                                   "--remote", far_machine()});
    QVERIFY(program.waitForReadyRead(120'000));
    QCOMPARE(living_agents().size(), 1);
    program.kill();
    program.waitForFinished();
    QTRY_VERIFY_WITH_TIMEOUT(living_agents().isEmpty(), 20'000);
  }
};

QTEST_GUILESS_MAIN(RemoteCommandsTest)
#include "remote_commands_test.moc"

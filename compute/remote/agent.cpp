#include "compute/remote/agent.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>

#include "compute/engine/engine.h"
#include "compute/programs/child.h"
#include "compute/remote/channel.h"
#include "compute/remote/codec.h"
#include "compute/remote/shelf.h"

namespace gx::remote {
namespace {

/// How long a driver may keep the agent alive after its link has ended.
constexpr unsigned grace_s = 5;

Asked asked_of(const Setup& setup) {
  Asked asked;
  for (const auto& [spec, value, given] : setup.asked.entries()) {
    if (!spec->is_data()) asked.texts[spec->name] = to_text(value);
  }
  return asked;
}

SentResult sent_form(const Result& result) {
  SentResult sent{result, asked_of(result.setup)};
  for (const KernelInfo& kernel : result.ladder) {
    sent.limits.push_back(kernel.limit ? kernel.limit(*result.setup.problem) : "");
    sent.lacks.push_back(kernel.lack(result.record.device));
  }
  return sent;
}

/// This thread owns the devices, and another reads the link, so that Stop and a zoom never wait for a run.
class Agent {
 public:
  Agent(int input, int output) : channel_(input, output) {}

  void read_orders() {
    try {
      while (std::optional<std::string> bytes = channel_.receive()) take(decode_order(std::move(*bytes)));
    } catch (const std::exception& fault) {
      fmt::print(stderr, "gpu-explorer-agent: the link ends, as {}\n", explain(fault));
    }
    alarm(grace_s);
    const std::scoped_lock lock(mutex_);
    for (auto& [number, stop] : stops_) stop.request_stop();
    has_ended_ = true;
    wake_.notify_one();
  }

  void work(const Backends& backends) {
    Engine engine(backends);
    std::map<Index, Job> jobs;
    for (std::unique_lock lock(mutex_);; lock.lock()) {
      wake_.wait(lock, [&] { return has_ended_ || !orders_.empty(); });
      if (has_ended_) return;
      auto [number, body] = std::move(orders_.front());
      orders_.pop_front();
      if (std::holds_alternative<Abandon>(body)) stops_.erase(number);
      const std::stop_token stop =
          stops_.contains(number) ? stops_.at(number).get_token() : std::stop_token();
      lock.unlock();

      if (auto* start = std::get_if<Start>(&body)) jobs.emplace(number, job_for(std::move(*start)));
      const auto job = jobs.find(number);
      if (job == jobs.end()) continue;
      const auto hear = [&](const Reply& reply) { tell(job->first, job->second, reply); };
      const bool more = !std::holds_alternative<Abandon>(body) && engine.step(job->second.task, hear, stop);
      send({number, Stepped{more}});
      if (!more) jobs.erase(job);
    }
  }

 private:
  struct Job {
    Task task;
    std::vector<std::shared_ptr<Descriptor>> files;
    /// Nothing until the result itself has gone.
    std::optional<std::size_t> variants_sent;
  };

  void take(Order order) {
    if (const auto* fetch = std::get_if<Fetch>(&order.body))
      return send({order.number, shelf_.fetch(*fetch)});
    if (const auto* release = std::get_if<Release>(&order.body)) return shelf_.release(release->array);
    const std::scoped_lock lock(mutex_);
    std::stop_source& stop = stops_[order.number];
    if (std::holds_alternative<Abandon>(order.body)) stop.request_stop();
    orders_.push_back(std::move(order));
    wake_.notify_one();
  }

  // The user's files stay in memory, so that nothing of them is left on a shared machine.
  Job job_for(Start start) {
    std::vector<std::shared_ptr<Descriptor>> held;
    Settings* settings = settings_in(start.request);
    for (const auto& [setting, mark, bytes] : start.files) {
      std::shared_ptr<Descriptor>& file = files_[setting];
      if (bytes || !file) (file = std::make_shared<Descriptor>())->reset(memfd_create("data", MFD_CLOEXEC));
      const std::string path = fmt::format("/proc/self/fd/{}", held.emplace_back(file)->number);
      if (bytes) std::ofstream(path, std::ios::binary) << *bytes;
      if (settings != nullptr) (*settings)[setting] = mark + path;
    }
    return {std::visit([](auto& request) { return Task(std::move(request)); }, start.request), held};
  }

  void tell(Index number, Job& job, const Reply& reply) {
    const auto pass_on = [&]<class Body>(const Body& body) {
      if constexpr (std::same_as<Body, Settled>) {
        send({number, asked_of(body.setup)});
      } else if constexpr (std::same_as<Body, SharedResult>) {
        send({number, news_of(*body, job)});
      } else if constexpr (std::constructible_from<decltype(Answer::body), Body>) {
        send({number, body});
      }
    };
    std::visit(pass_on, reply);
  }

  static Ran news_of(const Result& result, Job& job) {
    Ran ran{.complete = result.complete};
    if (!job.variants_sent) ran.main = sent_form(result);
    for (const auto& [variation, run, refusal] :
         std::span(result.variants).subspan(job.variants_sent.value_or(0)))
      ran.variants.push_back({variation, run ? std::optional(sent_form(*run)) : std::nullopt, refusal});
    job.variants_sent = result.variants.size();
    return ran;
  }

  void send(const Answer& answer) { channel_.send(encode(answer, std::bind_front(&Shelf::keep, &shelf_))); }

  Channel channel_;
  Shelf shelf_;
  std::map<std::string, std::shared_ptr<Descriptor>> files_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Order> orders_;
  std::map<Index, std::stop_source> stops_;
  bool has_ended_ = false;
};

}  // namespace

void serve_link(Backends backends) {
  for (BackendLoader& loader : backends) {
    loader.open = [open = loader.open](Kernels& kernels, Devices& devices) {
      const auto mark = [](Devices* found) { std::ranges::for_each(*found, &Device::mark_as_remote); };
      const std::unique_ptr<Devices, decltype(mark)> marking(&devices);  // it may find some, and still throw
      open(kernels, devices);
    };
  }
  fmt::print("{}ready\n", line_mark);
  std::fflush(stdout);
  // What a driver prints must not land among the messages.
  Agent agent(fcntl(0, F_DUPFD_CLOEXEC, 3), fcntl(1, F_DUPFD_CLOEXEC, 3));
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), 0);
  dup2(2, 1);
  const std::jthread reader([&] { agent.read_orders(); });
  agent.work(backends);
  std::_Exit(0);  // a write may be stuck on a link that is no more
}

}  // namespace gx::remote

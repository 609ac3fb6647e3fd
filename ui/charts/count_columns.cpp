#include "ui/charts/count_columns.h"

#include "compute/core/text.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {
namespace {

using Bar = CountColumn::Bar;

QString whole(double count) { return qt(format_count(count)); }
Bar bar_of(std::int64_t all, std::int64_t wasted = 0) { return {1.0 * all, 1.0 * wasted}; }

QString amount(Bar bar) { return bar.all < 1e6 ? whole(bar.all) : qt(format_si(bar.all, "")).remove(' '); }
QString share(Bar bar) { return QString("%1%").arg(100 * bar.wasted / bar.all, 0, 'f', 0); }
QString factor(Bar bar) { return short_number(bar.all / (bar.all - bar.wasted), 2) + "×"; }
QString nothing(Bar /*bar*/) { return {}; }

CountColumn sectors() {
  return {.heading = "Global sectors",
          .brief = "Sectors",
          .meaning =
              "Global memory comes in sectors of 32 bytes. A warp pays for each one that it touches, however "
              "little of it is used.",
          .bar = [](const Counts& c) { return bar_of(c.sectors(), c.sectors() - c.fewest_sectors()); },
          .number = amount,
          .waste = factor,
          .tip =
              [](const Counts& c) {
                QStringList lines;
                const auto add = [&](const char* verb, double sectors, double fewest) {
                  if (sectors > 0)
                    lines << QString("%1 %2, where %3 could do")
                                 .arg(verb, qt(counted(sectors, "sector")), whole(fewest));
                };
                add("Loads", c.global_load_sectors, c.fewest_global_load_sectors);
                add("Stores", c.global_store_sectors, c.fewest_global_store_sectors);
                return lines.join('\n');
              },
          .fault = [](Bar bar) { return "takes " + factor(bar) + " the fewest sectors"; },
          .cause = "a warp's addresses are not neighbours in memory"};
}

CountColumn wavefronts() {
  return {
      .heading = "Shared wavefronts",
      .brief = "Wavefronts",
      .meaning =
          "A wavefront is one turn of shared memory's 32 banks. Lanes that want different words of one bank "
          "take turns, and each extra turn is a bank conflict.",
      .bar = [](const Counts& c) { return bar_of(c.wavefronts(), c.bank_conflicts); },
      .number = amount,
      .waste = factor,
      .tip =
          [](const Counts& c) {
            return QString("%1: %2 to load and %3 to store\n%4")
                .arg(qt(counted(c.wavefronts(), "wavefront")), whole(c.shared_load_wavefronts),
                     whole(c.shared_store_wavefronts), qt(counted(c.bank_conflicts, "bank conflict")));
          },
      .fault = [](Bar bar) { return "has " + qt(counted(bar.wasted, "bank conflict")); },
      .cause = "a warp's lanes queue at the same bank of shared memory"};
}

CountColumn idle_lanes() {
  return {
      .heading = "Idle lanes",
      .brief = "Idle",
      .meaning =
          "A warp runs each instruction with 32 lanes. Those that took another branch, or have no work, are "
          "idle.",
      .bar = [](const Counts& c) { return bar_of(32 * c.warp_instructions, c.idle_lanes); },
      .number = share,
      .waste = nothing,
      .tip =
          [](const Counts& c) {
            return QString("%1 of 32 lanes are idle, on average, in %2")
                .arg(short_number(32 * c.idle_share()), qt(counted(c.warp_instructions, "warp instruction")));
          },
      .fault = [](Bar bar) { return "leaves " + share(bar) + " of its lanes idle"; },
      .cause = "they take another branch, or have no work",
      .harm = 1.0 / 32,
      .is_pale = true};
}

CountColumn barriers() {
  return {.heading = "Barriers",
          .brief = "Barriers",
          .meaning = "How often a block waited for all of its threads.",
          .bar = [](const Counts& c) { return bar_of(c.barriers); },
          .number = amount,
          .waste = nothing,
          .tip = [](const Counts& c) { return qt(counted(c.barriers, "barrier")) + ", over all the blocks"; },
          .is_pale = true};
}

CountColumn atomics() {
  return {.heading = "Atomics",
          .brief = "Atomics",
          .meaning =
              "Atomics on one address take turns. A contended one follows another thread's on its address.",
          .bar = [](const Counts& c) { return bar_of(c.atomics, c.contended_atomics); },
          .number = amount,
          .waste = share,
          .tip =
              [](const Counts& c) {
                return qt(counted(c.atomics, "atomic")) + ", of which " + whole(c.contended_atomics) +
                       " contended";
              },
          .fault = [](Bar bar) { return "has " + qt(counted(bar.wasted, "contended atomic")); },
          .cause = "threads take turns at one address"};
}

CountColumn flops() {
  return {.heading = "Flops",
          .brief = "Flops",
          .meaning = "Floating-point operations, of all the threads. A fused multiply-add is two.",
          .bar = [](const Counts& c) { return bar_of(c.flops); },
          .number = amount,
          .waste = nothing,
          .tip =
              [](const Counts& c) {
                const auto intensity = c.flops_per_byte();
                return qt(counted(c.flops, "flop")) +
                       (intensity ? "\n" + short_number(*intensity) + " for each byte of the sectors" : "");
              },
          .is_pale = true};
}

}  // namespace

const std::vector<CountColumn>& count_columns() {
  static const std::vector columns{sectors(), wavefronts(), idle_lanes(), barriers(), atomics(), flops()};
  return columns;
}

}  // namespace gx::ui

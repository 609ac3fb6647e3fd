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
  return {"Global sectors",
          "Sectors",
          "Global memory comes in sectors of 32 bytes. A warp pays for each one that it touches, however "
          "little of it is used.",
          [](const Counts& c) { return bar_of(c.sectors(), c.sectors() - c.fewest_sectors()); },
          amount,
          factor,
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
          [](Bar bar) { return "takes " + factor(bar) + " the fewest sectors"; },
          "a warp's addresses are not neighbours in memory"};
}

CountColumn wavefronts() {
  return {"Shared wavefronts",
          "Wavefronts",
          "A wavefront is one turn of shared memory's 32 banks. Lanes that want different words of one bank "
          "take turns, and each extra turn is a bank conflict.",
          [](const Counts& c) { return bar_of(c.wavefronts(), c.bank_conflicts); },
          amount,
          factor,
          [](const Counts& c) {
            return QString("%1: %2 to load and %3 to store\n%4")
                .arg(qt(counted(c.wavefronts(), "wavefront")), whole(c.shared_load_wavefronts),
                     whole(c.shared_store_wavefronts), qt(counted(c.bank_conflicts, "bank conflict")));
          },
          [](Bar bar) { return "has " + qt(counted(bar.wasted, "bank conflict")); },
          "a warp's lanes queue at the same bank of shared memory"};
}

CountColumn idle_lanes() {
  return {"Idle lanes",
          "Idle",
          "A warp runs each instruction with 32 lanes. Those that took another branch, or have no work, are "
          "idle.",
          [](const Counts& c) { return bar_of(32 * c.warp_instructions, c.idle_lanes); },
          share,
          nothing,
          [](const Counts& c) {
            return QString("%1 of 32 lanes are idle, on average, in %2")
                .arg(short_number(32 * c.idle_share()), qt(counted(c.warp_instructions, "warp instruction")));
          },
          [](Bar bar) { return "leaves " + share(bar) + " of its lanes idle"; },
          "they take another branch, or have no work",
          1.0 / 32};
}

CountColumn barriers() {
  return {"Barriers",
          "Barriers",
          "How often a block waited for all of its threads.",
          [](const Counts& c) { return bar_of(c.barriers); },
          amount,
          nothing,
          [](const Counts& c) { return qt(counted(c.barriers, "barrier")) + ", over all the blocks"; }};
}

CountColumn atomics() {
  return {"Atomics",
          "Atomics",
          "Atomics on one address take turns. A contended one follows another thread's on its address.",
          [](const Counts& c) { return bar_of(c.atomics, c.contended_atomics); },
          amount,
          share,
          [](const Counts& c) {
            return qt(counted(c.atomics, "atomic")) + ", of which " + whole(c.contended_atomics) +
                   " contended";
          },
          [](Bar bar) { return "has " + qt(counted(bar.wasted, "contended atomic")); },
          "threads take turns at one address"};
}

CountColumn flops() {
  return {"Flops",
          "Flops",
          "Floating-point operations, of all the threads. A fused multiply-add is two.",
          [](const Counts& c) { return bar_of(c.flops); },
          amount,
          nothing,
          [](const Counts& c) {
            const auto intensity = c.flops_per_byte();
            return qt(counted(c.flops, "flop")) +
                   (intensity ? "\n" + short_number(*intensity) + " for each byte of the sectors" : "");
          }};
}

}  // namespace

const std::vector<CountColumn>& count_columns() {
  static const std::vector columns{sectors(), wavefronts(), idle_lanes(), barriers(), atomics(), flops()};
  return columns;
}

}  // namespace gx::ui

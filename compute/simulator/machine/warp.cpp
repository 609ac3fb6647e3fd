// The flow of control.
#include "compute/simulator/machine/warp.h"

#include <cstring>

#include "compute/simulator/memory/addresses.h"

namespace gx::sim {
namespace {

/// A turn is so many times round a loop, or so many calls.
constexpr int turn_length = 1024;
constexpr int polls_before_giving_way = 16;
constexpr std::size_t deepest_call = 1024;

}  // namespace

void Warp::start() {
  const std::uint64_t threads = launch_.shape.block_threads() - std::uint64_t{warp_size} * number_;
  present_ = threads >= warp_size ? all_lanes : only(static_cast<int>(threads)) - 1;
  returned_ = missed_ = 0;
  polls_ = 0;
  bad_index_.reset();
  const Function& kernel = launch_.kernel;
  paths_.assign(1, {present_, {kernel.entry}});
  open_frame(kernel, paths_[0].at, all_lanes);
  take_up(paths_[0]);
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Slot slot = kernel.parameters[i];
    const std::vector<std::byte>& bytes = launch_.arguments[i];
    for (std::size_t done = 0; done < bytes.size(); done += 8) {
      Word word = 0;
      std::memcpy(&word, &bytes[done], std::min<std::size_t>(8, bytes.size() - done));
      Lanes words;
      (slot.bytes == 0 ? window_[slot.index] : words).fill(word);
      if (slot.bytes > 0) frames_.store(slot.index + done, 8, words, all_lanes);
    }
  }
}

Warp::State Warp::run() {
  for (turns_left_ = turn_length; turns_left_ > 0;) {
    if (Path* path = next_path(paths_)) {
      take_up(*path);
      follow(meeting_point(paths_, *path));
      if (path_->state == Path::State::at_collective) release_collectives();
    } else if (!release_collectives()) {
      State state = paths_.empty() ? State::finished : State::blocked;
      for (Path& each : paths_) {
        if (each.state == Path::State::polling) each.state = Path::State::ready, state = State::polling;
      }
      return state;
    }
  }
  return State::running;
}

void Warp::take_up(Path& path) {
  path_ = &path;
  window_ = registers_.data() + path.at.registers;
}

/// Returns as soon as another path might be the one to run.
void Warp::follow(std::uint32_t until) {
  const Instruction* const program = launch_.code.instructions.data();
  for (std::uint32_t& pc = path_->at.pc; pc < until;) {
    const Instruction& instruction = program[pc];
    const Mask lanes = path_->lanes;
    ++launch_.instructions;
    launch_.observer.executes(*this, instruction, lanes);
    switch (instruction.op) {
      case Op::compute:
        compute(instruction);
        break;
      case Op::special:
        special(instruction);
        break;
      case Op::frame_address: {
        const Address address = LocalAddress::of(path_->at.frame, instruction.target) + instruction.offset;
        for_lanes(lanes, [&, to = &window_[instruction.to[0]]](int lane) { (*to)[lane] = address; });
        break;
      }
      case Op::load_frame:
      case Op::store_frame:
        access_frame(instruction, path_->at.frame, instruction.target, instruction.offset, lanes);
        break;
      case Op::load:
      case Op::store:
      case Op::atomic:
        access(instruction);
        break;
      case Op::fence:
        launch_.observer.fenced(*this);
        break;
      case Op::builtin:
        builtin(instruction);
        break;
      case Op::note_return:
        returned_ |= lanes;
        break;
      case Op::branch:
        if (branch(instruction)) continue;
        return;
      case Op::call:
        return call(instruction);
      case Op::leave:
        return leave();
      case Op::exit:
        path_->lanes = 0;
        return;
      case Op::barrier:
        path_->state = Path::State::at_barrier;
        return;
      case Op::collective:
        path_->state = Path::State::at_collective;
        return;
    }
    ++pc;
  }
}

void Warp::compute(const Instruction& instruction) {
  const auto& [a, b, c, d] = instruction.from;
  const Sources from{&value(a), &value(b), &value(c), &value(d)};
  if (instruction.compares && launch_.loop_watch.is_watching()) {
    launch_.loop_watch.note(*from[0], path_->lanes);
    launch_.loop_watch.note(*from[1], path_->lanes);
  }
  const Arithmetic& arithmetic = instruction.arithmetic;
  if (arithmetic.rounding != FE_TONEAREST) std::fesetround(arithmetic.rounding);
  arithmetic.run(window_[instruction.to[0]], from, path_->lanes);
  if (arithmetic.rounding != FE_TONEAREST) std::fesetround(FE_TONEAREST);
}

void Warp::special(const Instruction& instruction) {
  const Shape& shape = launch_.shape;
  const auto axis = static_cast<std::size_t>(instruction.offset);
  const auto set = [&](const auto& value_for) {
    for_lanes(path_->lanes, [&](int lane) { window_[instruction.to[0]][lane] = value_for(lane); });
  };
  const auto set_all = [&](Word word) { set([word](int) { return word; }); };
  switch (instruction.as<Special>()) {
    case Special::thread: {
      const unsigned stride = axis == 0 ? 1 : shape.block[0] * (axis == 1 ? 1 : shape.block[1]);
      return set([&](int lane) { return thread(lane).thread / stride % shape.block.at(axis); });
    }
    case Special::block_size:
      return set_all(shape.block.at(axis));
    case Special::block:
      return set_all(coordinates(block_.index, shape.grid).at(axis));
    case Special::grid_size:
      return set_all(shape.grid.at(axis));
    case Special::lane:
      return set([](int lane) { return lane; });
    case Special::warp:
      return set_all(number_);
    case Special::lanes_below:
      return set([](int lane) { return only(lane) - 1; });
    case Special::active:
      return set_all(path_->lanes);
    case Special::clock:
      return set_all(launch_.instructions);
  }
}

/// Returns whether the path can simply go on.
bool Warp::branch(const Instruction& instruction) {
  Path& path = *path_;
  const Lanes& predicate = value(instruction.base);
  const Mask holds = instruction.base == Code::one
                         ? all_lanes
                         : lanes_where(path.lanes, [&](int lane) { return predicate[lane] & 1; });
  const Mask taken = path.lanes & (instruction.taken_if ? holds : ~holds);
  const bool goes_back = taken != 0 && instruction.target <= path.at.pc;
  ++path.at.pc;
  if (taken == 0) return true;
  if (taken != path.lanes) {
    path.lanes &= ~taken;
    Path other = path;
    other.lanes = taken;
    other.at.pc = instruction.target;
    paths_.push_back(std::move(other));
    take_up(paths_.back());
    return false;
  }
  path.at.pc = instruction.target;
  if (!goes_back) return true;
  if (launch_.loop_watch.is_watching())
    launch_.loop_watch.note_loop(path.callers.size(), instruction.target, instruction.place);
  // Lanes that wait for a lock must let the one that holds it run.
  if (polls_ >= polls_before_giving_way) {
    polls_ = 0;
    launch_.observer.polls(polled_);
    path.state = Path::State::polling;
    return false;
  }
  return --turns_left_ > 0;
}

const Function& Warp::callee_of(const Instruction& instruction, const Position& at, int lane) const {
  const CallSite& site = launch_.code.calls[instruction.target];
  const Function* callee = site.callee != nullptr
                               ? site.callee
                               : launch_.code.function_at(registers_[at.registers + instruction.base][lane]);
  if (callee == nullptr || callee->parameters.size() != site.arguments.size()) {
    halt({Finding::Kind::host_pointer, only(lane),
          "calls something that is no function of the device's. A function's address, or an object with "
          "virtual "
          "functions, works in a kernel only if it was made on the device."},
         Ending::illegal_address);
  }
  return *callee;
}

void Warp::call(const Instruction& instruction) {
  const CallSite& site = launch_.code.calls[instruction.target];
  const Function& callee = callee_of(instruction, path_->at, first_of(path_->lanes));
  if (site.callee == nullptr) {
    const Lanes& pointers = value(instruction.base);
    Path others = *path_;
    others.lanes = lanes_where(others.lanes,
                               [&](int lane) { return pointers[lane] != pointers[first_of(others.lanes)]; });
    path_->lanes &= ~others.lanes;
    const auto index = path_ - paths_.data();
    paths_.push_back(std::move(others));
    path_ = &paths_[index];
  }
  const Position caller = path_->at;
  const Position inner{callee.entry, caller.registers + site.caller->registers,
                       caller.frame + site.caller->frame_bytes};
  if (path_->callers.size() == deepest_call || inner.frame + callee.frame_bytes > LocalAddress::most_bytes) {
    halt({Finding::Kind::endless, path_->lanes,
          "runs out of stack. Check that the recursion has a case that ends it, and that each call comes "
          "nearer to it."},
         Ending::illegal_address);
  }
  open_frame(callee, inner, path_->lanes);
  for (std::size_t i = 0; i < site.arguments.size(); ++i)
    pass(site.arguments[i], caller, callee.parameters[i], inner, path_->lanes);
  path_->callers.push_back(caller);
  path_->at = inner;
  --turns_left_;
}

void Warp::leave() {
  if (path_->callers.empty()) {
    path_->lanes = 0;
    return;
  }
  const Position caller = path_->callers.back();
  const Instruction& instruction = launch_.code.instructions[caller.pc];
  const std::optional<Slot>& wanted = launch_.code.calls[instruction.target].result;
  const std::optional<Slot>& given = callee_of(instruction, caller, first_of(path_->lanes)).result;
  if (wanted && given) pass(*given, path_->at, *wanted, caller, path_->lanes);
  path_->callers.pop_back();
  path_->at = caller;
  ++path_->at.pc;
}

void Warp::open_frame(const Function& function, const Position& at, Mask lanes) {
  // One more, since an instruction's unused operands name register 0.
  registers_.resize(std::max<std::size_t>(registers_.size(), at.registers + function.registers + 1));
  frames_.open(at.frame, function.frame_bytes, lanes);
  if (launch_.junk != 0) frames_.fill(at.frame, function.frame_bytes, launch_.junk, lanes);
}

void Warp::pass(Slot from, const Position& source, Slot to, const Position& target, Mask lanes) {
  if (from.bytes != to.bytes) return;  // a call through a pointer of the wrong type
  if (from.bytes > 0)
    return frames_.copy(target.frame + to.index, source.frame + from.index, from.bytes, lanes);
  const Lanes& values = registers_[source.registers + from.index];
  Lanes& copies = registers_[target.registers + to.index];
  for_lanes(lanes, [&](int lane) { copies[lane] = values[lane]; });
}

PlaceId Warp::place_of(const Path& path) const {
  PlaceId place = instruction_of(path).place;
  for (auto caller = path.callers.rbegin(); place == 0 && caller != path.callers.rend(); ++caller)
    place = launch_.code.instructions[caller->pc].place;
  return place;
}

Mask Warp::living() const {
  Mask lanes = 0;
  for (const Path& path : paths_) lanes |= path.lanes;
  return lanes;
}

void Warp::halt(const Fault& fault, Ending ending) const {
  report(fault);
  throw EarlyEnd{ending};
}

}  // namespace gx::sim

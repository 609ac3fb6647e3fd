// How a tile learns what comes before it, within one launch. Each tile publishes its own total at once, and
// its running total when it knows that. A later one combines own totals, backwards, until it meets a running
// total (Merrill and Garland, 2016).
//
// OpenCL does not promise that an earlier tile's group has started, or that it will ever move while we wait.
// So a group waits only briefly, and then totals the missing tile itself (Smith, Levien and Owens, 2025).
#include "compute/labs/primitives/opencl/group_scan.cl"

#define WINDOW (GROUP_ITEMS < 32 ? GROUP_ITEMS : 32)  // the tiles that are read at once
#define PATIENCE 256                                  // reads of one status

// A stand-in's float total may differ from the owner's in rounding, so the two are different stages.
enum Stage { empty, stand_in_total, own_total, running_total };

// Only 32-bit atomics are certain, and nothing orders two of them. So each word holds the stage above 16 bits
// of the value, and a value counts once all its words agree on the stage.
#define PARTS ((int)sizeof(Value) / 2)
typedef union {
  Value value;
  ushort parts[PARTS];
} Split;

// Zeroed before the launch. It is padded, or a tile's writes would fight with the reads of its neighbours.
typedef struct {
  uint words[STATUS_BYTES / 4];
} Status;

// The maximum never takes a status back to an earlier stage.
void publish(__global Status* status, enum Stage stage, Value value) {
  const Split split = {value};
  if (get_local_id(0) != 0) return;
  for (int i = 0; i < PARTS; ++i) atomic_max(&status->words[i], stage << 16 | split.parts[i]);
}

// NVIDIA's volatile load is as fresh as an atomic, and many of them do not queue up.
uint read_word(volatile __global uint* word) { return IS_NVIDIA ? *word : atomic_or(word, 0); }

enum Stage read_status(__global Status* status, Value* value) {
  uint words[PARTS];
  for (int i = 0; i < PARTS; ++i) words[i] = read_word(&status->words[i]);
  Split split;
  enum Stage stage = words[0] >> 16;
  for (int i = 0; i < PARTS; ++i) {
    split.parts[i] = words[i];
    if (words[i] >> 16 != stage) stage = empty;
  }
  *value = split.value;
  return stage;
}

typedef struct {
  int usable;     // how many tiles in a row, from the nearest, have told their totals
  bool is_final;  // the last of those is a running total
  Value mine;
} Window;

// Item i reads the status of tile `nearest` - i.
Window read_window(__global Status* statuses, int nearest, int patience, __local int* end) {
  const int item = get_local_id(0);
  if (item == 0) *end = 2 * WINDOW;
  barrier(CLK_LOCAL_MEM_FENCE);

  Value value = identity();
  if (item < WINDOW) {
    enum Stage stage = item <= nearest ? empty : running_total;
    for (int reads = 0; stage == empty && reads < patience; ++reads)
      stage = read_status(statuses + (nearest - item), &value);
    // The first of either kind ends the window, and the lowest bit tells which kind it was.
    if (stage == empty || stage == running_total) atomic_min(end, 2 * item + (stage == running_total));
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int usable = (*end + 1) / 2;
  return (Window){usable, *end % 2 == 1, item < usable ? value : identity()};
}

// This item's share of a whole tile.
Value total_share(__global const Value* tile) {
  Value total = identity();
#pragma unroll 4
  for (int i = get_local_id(0); i < TILE; i += GROUP_ITEMS) total = combine(total, tile[i]);
  return total;
}

// All items call it, and all get the total of the tiles before `tile`.
Value look_back(__global const Value* input, __global Status* statuses, int tile, __local ScanSpace* space,
                __local int* window_end) {
  Value before = identity();
  int nearest = tile - 1;
  int patience = PATIENCE;
  do {
    const Window window = read_window(statuses, nearest, patience, window_end);
    const bool falls_back = window.usable == 0;
    const Value mine = falls_back ? total_share(input + (long)nearest * TILE) : window.mine;
    const Value total = scan_group(mine, space).total;
    if (falls_back) {
      publish(statuses + nearest, stand_in_total, total);  // so that others need not do the same
      patience = 1;
    }
    before = combine(before, total);
    nearest = window.is_final ? -1 : nearest - max(1, window.usable);
  } while (nearest >= 0);
  return before;
}

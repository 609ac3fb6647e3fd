// A scan of one value from each of a work-group's GROUP_ITEMS items. OpenCL 1.2 has no shuffles, and Hillis
// and Steele's way takes two barriers for each doubling. Laying the values out in rows takes two in all.
//
// Whoever includes this has defined Value, identity and combine.
#include "compute/backends/opencl/unroll.cl"

#define ROW_LENGTH (GROUP_ITEMS < 16 ? GROUP_ITEMS : 16)
#define ROWS (GROUP_ITEMS / ROW_LENGTH)

typedef struct {
  Value row_totals[ROWS] __attribute__((aligned(16)));
  Value rows[ROWS][ROW_LENGTH + 1];  // padded, so that the rows start in different banks
} ScanSpace;

typedef struct {
  Value before;  // all the earlier items' values
  Value total;
} Scanned;

// All items call it. The next call may follow at once, in the same space.
Scanned scan_group(Value mine, __local ScanSpace* space) {
  const uint item = get_local_id(0);
  __local Value* own = &space->rows[item / ROW_LENGTH][item % ROW_LENGTH];
  *own = mine;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (item < ROWS) {
    Value running = identity();
    UNROLL for (int i = 0; i < ROW_LENGTH; ++i) {
      const Value value = space->rows[item][i];
      space->rows[item][i] = running;
      running = combine(running, value);
    }
    space->row_totals[item] = running;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  Value before_row = identity();
  Value total = identity();
  UNROLL for (uint row = 0; row < ROWS; ++row) {
    if (row == item / ROW_LENGTH) before_row = total;
    total = combine(total, space->row_totals[row]);
  }
  return (Scanned){combine(before_row, *own), total};
}

// Keeps the device busy. Each turn needs the last one's result, and no compiler can skip ahead.
__kernel void stall(__global uint* result, uint turns) {
  uint state = turns;
  for (uint turn = 0; turn < turns; ++turn) state = (state ^ (state >> 7)) * 2654435761U;
  *result = state;
}

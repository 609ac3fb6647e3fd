// Unrolling makes each index into a private array a constant, so that a GPU can keep the array in registers.
// On a CPU it only takes longer to compile. The host defines IS_GPU.
#if IS_GPU
#define UNROLL _Pragma("unroll")
#else
#define UNROLL
#endif

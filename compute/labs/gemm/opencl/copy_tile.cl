#include "compute/labs/gemm/opencl/product.cl"

// All the group's work-items copy `width` rows of A, or columns of B, at DEPTH values of k, to local memory.
// There they are stored by k, with zeros beyond the matrix. Neighbouring work-items take neighbours in
// memory.
static inline void copy_tile(__local float* tile, int pitch, int width, bool along_k,
                             __global const float* matrix, long ld, int first, int count, int first_k,
                             int inner) {
  UNROLL for (int done = 0; done < width * DEPTH; done += ITEMS) {
    const uint index = done + get_local_id(0);
    const int i = along_k ? index / DEPTH : index % width;
    const int k = along_k ? index % DEPTH : index / width;
    const long offset = along_k ? (first + i) * ld + first_k + k : (first_k + k) * ld + first + i;
    tile[k * pitch + i] = first + i < count && first_k + k < inner ? matrix[offset] : 0;
  }
}

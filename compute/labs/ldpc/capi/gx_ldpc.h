/* GPU Explorer's 5G NR LDPC encoder and decoder, in OpenAirInterface's formats. Link with -lgx-ldpc. */
#ifndef GX_LDPC_H
#define GX_LDPC_H

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN: this is C. */

typedef enum {
  GX_LDPC_OK = 0,
  GX_LDPC_BAD_ARGUMENT = 1,
  GX_LDPC_DEVICE_ERROR = 2 /* the device is missing, failed, or ran out of memory */
} gx_ldpc_status;

/* Only one thread may use a context at a time, so give each calling thread its own. */
typedef struct gx_ldpc_context gx_ldpc_context;

/* `device` is "cuda", "opencl", "cpu", an id such as "cuda:1", or NULL for the best GPU, else the CPU.
 * All the encoder's compiling and allocating happen here. After a failure, *context is NULL. */
gx_ldpc_status gx_ldpc_open(const char* device, gx_ldpc_context** context);

/* Encodes segments 8 * call up to min(8 * call + 8, segments), and returns once they are done.
 *
 * input[i]   k bits, most significant first, with zeros for any fillers
 * output[i]  receives the punctured codeword as a byte for each bit: 66 * zc for base graph 1, or 50 * zc
 * kb         22 for base graph 1, or 6, 8, 9 or 10. It only chose zc, so it is checked and no more
 * k          22 * zc for base graph 1, or 10 * zc
 *
 * A bad argument leaves every output as it was. */
gx_ldpc_status gx_ldpc_encode(gx_ldpc_context* context, unsigned char* const* input,
                              unsigned char* const* output, int zc, int kb, int k, int base_graph,
                              unsigned call, unsigned segments);

typedef struct {
  int base_graph;
  int zc;
  /* The rows of the base graph in use, from 4 up to 46 for base graph 1, or 42. */
  int parity_rows;
  /* The most passes over those rows, from 1 to 255. */
  int iterations;
  /* Optional. Returns non-zero if a message passes its CRC, which then judges it in the parity checks' place.
   */
  int (*passes_crc)(const unsigned char* message, void* user);
  /* Optional. Returns non-zero to give up. The CPU asks before each iteration, and a GPU before a launch. */
  int (*is_cancelled)(void* user);
  void* user;
} gx_ldpc_decoding;

/* Decodes any number of segments by layered min-sum, and returns once they are done.
 *
 * llrs[i]        (22 + parity_rows) * zc values for base graph 1, or (10 + parity_rows) * zc, positive for a
 * 0 bit. They start with the 2 * zc punctured bits. A bit that was not sent is 0, and a filler 127
 * messages[i]    receives the best guess at the 22 * zc or 10 * zc bits, most significant first,
 *                unless it is cancelled
 * iterations[i]  receives how many the segment took, or 0 if it did not decode or was cancelled
 *
 * A segment that does not decode is no error. A bad argument leaves every output as it was.
 * On CUDA and OpenCL, the first call with a code compiles and allocates for it. */
gx_ldpc_status gx_ldpc_decode(gx_ldpc_context* context, const gx_ldpc_decoding* decoding,
                              const signed char* const* llrs, unsigned char* const* messages, int* iterations,
                              unsigned segments);

/* Takes NULL too. */
void gx_ldpc_close(gx_ldpc_context* context);

/* The cause of the calling thread's latest failure. It lasts until its next. */
const char* gx_ldpc_error(void);

/* NOLINTEND */

#ifdef __cplusplus
}
#endif
#endif

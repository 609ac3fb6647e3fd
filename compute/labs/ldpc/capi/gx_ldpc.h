/* GPU Explorer's 5G NR LDPC encoder, in the shape that OpenAirInterface calls. Link with -lgx-ldpc. */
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

/* Each calling thread opens a context of its own, and alone uses and closes it. */
typedef struct gx_ldpc_context gx_ldpc_context;

/* `device` is "cuda", "opencl", "cpu", an id such as "cuda:1", or NULL for the best GPU, else the CPU.
 * All compiling and allocating happen here. After a failure, *context is NULL. */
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

/* Takes NULL too. */
void gx_ldpc_close(gx_ldpc_context* context);

/* The cause of the calling thread's latest failure. It lasts until its next. */
const char* gx_ldpc_error(void);

/* NOLINTEND */

#ifdef __cplusplus
}
#endif
#endif

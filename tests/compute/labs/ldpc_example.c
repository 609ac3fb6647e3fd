/* How a base station calls the encoder and the decoder: ldpc_example [DEVICE] */
#include <gx_ldpc.h>
#include <stdio.h>
#include <string.h>

enum { zc = 2, message_bits = 22 * zc, codeword_bits = 66 * zc, segments = 11 };

/* Sends a codeword with every sixteenth bit wrong, and decodes it. */
static gx_ldpc_status receive(gx_ldpc_context* context, const unsigned char* codeword, unsigned char* message,
                              int* iterations) {
  signed char llrs[2 * zc + codeword_bits] = {0}; /* the first 2 * zc bits are never sent */
  for (int bit = 0; bit < codeword_bits; ++bit)
    llrs[2 * zc + bit] = codeword[bit] == (bit % 16 == 0) ? 16 : -16;
  const signed char* input = llrs;
  const gx_ldpc_decoding decoding = {.base_graph = 1, .zc = zc, .parity_rows = 46, .iterations = 10};
  return gx_ldpc_decode(context, &decoding, &input, &message, iterations, 1);
}

int main(int argc, char** argv) {
  /* The codeword is srsRAN Project's. */
  static unsigned char message[] = {0x4c, 0xa5, 0x64, 0x50, 0x80, 0x50};
  static const unsigned char expected[] = {0xca, 0x56, 0x45, 0x08, 0x05, 0x35, 0x84, 0x84, 0x93,
                                           0xaf, 0xc6, 0xc0, 0x90, 0x50, 0xae, 0x17, 0x40};
  static unsigned char codewords[segments][codeword_bits];
  unsigned char* input[segments];
  unsigned char* output[segments];
  for (int i = 0; i < segments; ++i) {
    input[i] = message;
    output[i] = codewords[i];
  }

  gx_ldpc_context* context = NULL;
  gx_ldpc_status status = gx_ldpc_open(argc > 1 ? argv[1] : NULL, &context);
  for (unsigned call = 0; status == GX_LDPC_OK && 8 * call < segments; ++call)
    status = gx_ldpc_encode(context, input, output, zc, 22, message_bits, 1, call, segments);
  unsigned char decoded[sizeof message];
  int iterations = 0;
  if (status == GX_LDPC_OK) status = receive(context, output[0], decoded, &iterations);
  gx_ldpc_close(context);
  if (status != GX_LDPC_OK) {
    fprintf(stderr, "%s\n", gx_ldpc_error());
    return 1;
  }

  int wrong = 0;
  for (int i = 0; i < segments; ++i) {
    for (int bit = 0; bit < codeword_bits; ++bit)
      wrong += output[i][bit] != (expected[bit / 8] >> (7 - bit % 8) & 1);
  }
  printf("%d wrong bits\n", wrong);
  const int came_back = iterations > 0 && memcmp(decoded, message, sizeof message) == 0;
  if (came_back) printf("The message came back after %d iterations\n", iterations);
  return wrong != 0 || !came_back;
}

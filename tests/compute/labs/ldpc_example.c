/* How a base station calls the encoder: ldpc_example [DEVICE] */
#include <gx_ldpc.h>
#include <stdio.h>

enum { zc = 2, message_bits = 22 * zc, codeword_bits = 66 * zc, segments = 11 };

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
  return wrong != 0;
}

// Kernels that the compiler draws from a seed: arithmetic, conversions, branches, loops, shuffles and votes.
// The host works each one out in plain C++. Every operation has one right answer, so all bits must agree.
#include <algorithm>
#include <cfenv>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <limits>
#include <utility>

#ifdef __CUDA_ARCH__
#define EITHER(on_device, on_host) (on_device)
#else
#define EITHER(on_device, on_host) (on_host)
#endif
#define BOTH __host__ __device__

using u32 = unsigned;
using u64 = unsigned long long;
using i64 = long long;

constexpr u32 first_seed = 1;
constexpr int kernels = 48;
constexpr int threads = 64;

struct State {
  u32 narrow[4];
  u64 wide[2];
  float singles[2];
  double doubles[2];
};

BOTH constexpr u32 draw(u32 seed, u32 salt) {
  u32 x = seed * 747796405U + salt * 2891336453U + 1;
  x = (x ^ x >> 16) * 2246822519U;
  x = (x ^ x >> 13) * 3266489917U;
  return x ^ x >> 16;
}

template <class To, class From>
BOTH To bits_as(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

template <class Whole>
Whole saturated(long double whole) {
  using Limits = std::numeric_limits<Whole>;
  return std::clamp<long double>(whole, Limits::min(), Limits::max());
}

template <class Work>
auto rounded(int direction, Work work) {
  std::fesetround(direction);
  const volatile auto result = work();
  std::fesetround(FE_TONEAREST);
  return result;
}

u32 reversed(u32 x) {
  u32 result = 0;
  for (int i = 0; i < 32; ++i) result = result << 1 | (x >> i & 1);
  return result;
}

template <u32 seed>
BOTH void on_narrow(State& s) {
  u32& to = s.narrow[draw(seed, 1) % 4];
  const u32 a = s.narrow[draw(seed, 2) % 4];
  const u32 b = draw(seed, 3) % 3 == 0 ? draw(seed, 4) >> draw(seed, 5) % 32 : s.narrow[draw(seed, 4) % 4];
  const int i = a, j = b;
  switch (draw(seed, 6) % 22) {
    case 0:
      to += a - b;
      break;
    case 1:
      to += a * b;
      break;
    case 2:
      to += a / (b | 1);
      break;
    case 3:
      to += a % (b | 1);
      break;
    case 4:
      to += i / (j == 0 || j == -1 ? 3 : j);
      break;
    case 5:
      to += i % (j == 0 || j == -1 ? 3 : j);
      break;
    case 6:
      to += a << b % 32;
      break;
    case 7:
      to += a >> b % 32;
      break;
    case 8:
      to += i >> b % 32;
      break;
    case 9:
      to += (a & b) | ~(a ^ to);
      break;
    case 10:
      to += a << b % 32 | a >> -b % 32;
      break;
    case 11:
      to += min(i, j) ^ max(a, b);
      break;
    case 12:
      to += static_cast<signed char>(a) * static_cast<unsigned short>(b);
      break;
    case 13:
      to += static_cast<short>(a) / static_cast<short>(b | 1) + static_cast<unsigned char>(a >> 8);
      break;
    case 14:
      to += i < j ? a : a <= b;
      break;
    case 15:
      to += EITHER(__popc(a), __builtin_popcount(a));
      break;
    case 16:
      to += EITHER(__clz(a & b), (a & b) == 0 ? 32 : __builtin_clz(a & b));
      break;
    case 17:
      to += EITHER(__brev(a) + __ffs(b), reversed(a) + __builtin_ffs(b));
      break;
    case 18:
      to += EITHER(__mulhi(i, j), i64{i} * j >> 32);
      break;
    case 19:
      to += EITHER(__umulhi(a, b), u64{a} * b >> 32);
      break;
    case 20:
      to += a >> draw(seed, 7) % 32 & ((1U << draw(seed, 8) % 32) - 1);
      break;
    case 21:
      to += s.wide[seed % 2] >> b % 64;
      break;
  }
}

template <u32 seed>
BOTH void on_wide(State& s) {
  u64& to = s.wide[draw(seed, 1) % 2];
  const u64 a = s.wide[draw(seed, 2) % 2];
  const u32 n = s.narrow[draw(seed, 3) % 4];
  const u64 b = s.wide[draw(seed, 4) % 2] >> n % 64;
  switch (draw(seed, 6) % 10) {
    case 0:
      to += a * b;
      break;
    case 1:
      to += a / (b | 1);
      break;
    case 2:
      to += static_cast<i64>(a) % static_cast<i64>(b / 2 + 1);
      break;
    case 3:
      to += static_cast<i64>(a) >> n % 64;
      break;
    case 4:
      to += a << n % 64 | a >> -n % 64;
      break;
    case 5:
      to += i64{static_cast<int>(n)} * static_cast<int>(a);
      break;
    case 6:
      to += u64{n} * static_cast<u32>(a);
      break;
    case 7:
      to += min(static_cast<i64>(a), static_cast<i64>(b)) ^ max(a, b);
      break;
    case 8:
      to += EITHER(__umul64hi(a, b), static_cast<unsigned __int128>(a) * b >> 64);
      break;
    case 9:
      to += EITHER(__popcll(a) + __clzll(b | 1), __builtin_popcountll(a) + __builtin_clzll(b | 1));
      break;
  }
}

// The intrinsics keep a product and a sum from being fused, which compilers may or may not do.
template <u32 seed>
BOTH void on_floats(State& s) {
  float& f = s.singles[draw(seed, 1) % 2];
  double& d = s.doubles[draw(seed, 1) % 2];
  const float x = s.singles[draw(seed, 2) % 2];
  const double y = s.doubles[draw(seed, 2) % 2];
  u32& n = s.narrow[draw(seed, 3) % 4];
  u64& w = s.wide[draw(seed, 3) % 2];
  const int i = n;
  switch (draw(seed, 6) % 22) {
    case 0:
      f = EITHER(__fadd_rn(f, x), f + x);
      break;
    case 1:
      f = EITHER(__fmul_rn(f, x), f * x);
      break;
    case 2:
      f = fmaf(f, x, i);
      break;
    case 3:
      f = x / static_cast<float>(n | 1);
      break;
    case 4:
      f = sqrtf(fabsf(x));
      break;
    case 5:
      f = EITHER(__fmul_rz(f, x), rounded(FE_TOWARDZERO, [&] { return f * x; }));
      break;
    case 6:
      f = EITHER(__int2float_ru(i), rounded(FE_UPWARD, [&] { return static_cast<float>(i); }));
      break;
    case 7:
      f = static_cast<float>(y);
      break;
    case 8:
      f = static_cast<float>(w);
      break;
    case 9:
      f = i < 0 ? floorf(x) : roundf(x);
      break;
    case 10:
      f = bits_as<float>(n);
      break;
    case 11:
      d = fma(d, y, double{x});
      break;
    case 12:
      d = EITHER(__dadd_rd(d, y), rounded(FE_DOWNWARD, [&] { return d + y; }));
      break;
    case 13:
      d = static_cast<double>(static_cast<i64>(w)) / (n | 1);
      break;
    case 14:
      d = sqrt(fabs(y));
      break;
    case 15:
      d = i < 0 ? rint(y) : ceil(y);
      break;
    case 16:
      n += EITHER(__float2int_rn(x), saturated<int>(std::nearbyint(x)));
      break;
    case 17:
      n += EITHER(__float2uint_rz(x), saturated<u32>(std::trunc(x)));
      break;
    case 18:
      n += EITHER(__double2int_rd(y), saturated<int>(std::floor(y)));
      break;
    case 19:
      w += EITHER(__double2ll_ru(y), saturated<i64>(std::ceil(y)));
      break;
    case 20:
      n += (x < f) + 2 * (y >= d) + 4 * (x == y);
      break;
    case 21:
      n += bits_as<u32>(x) + bits_as<u64>(y) / 1000;
      break;
  }
  // A NaN's bits are not settled.
  if (f != f) f = 0.1F;
  if (d != d) d = 0.1;
}

template <u32 seed, int depth>
BOTH void statement(State& s) {
  constexpr u32 kind = draw(seed, 0) % (depth == 0 ? 6 : 12);
  const u32 test = s.narrow[draw(seed, 9) % 4] >> draw(seed, 10) % 28;
  if constexpr (kind < 3) {
    on_narrow<seed>(s);
  } else if constexpr (kind < 4) {
    on_wide<seed>(s);
  } else if constexpr (kind < 6) {
    on_floats<seed>(s);
  } else if constexpr (kind < 9) {
    if (test % 3 == 0) return statement<draw(seed, 11), depth - 1>(s);
    statement<draw(seed, 12), depth - 1>(s);
    if (test % 5 < 2) statement<draw(seed, 13), depth - 1>(s);
  } else {
    for (u32 turn = 0; turn < test % 5; ++turn) {
      statement<draw(seed, 11), depth - 1>(s);
      if (s.narrow[0] % 7 == 0) break;
      if (s.narrow[1] % 3 == 0) continue;
      statement<draw(seed, 12), depth - 1>(s);
    }
  }
}

enum Exchange { from_lane, up, down, butterfly, vote, exchanges };

template <u32 seed>
__device__ void exchange(State& s) {
  constexpr int width = 2 << draw(seed, 20) % 5;
  constexpr u32 by = draw(seed, 21) % width;
  switch (draw(seed, 22) % exchanges) {
    case from_lane:
      s.narrow[0] += __shfl_sync(~0U, s.narrow[1], s.narrow[2] % 64, width);
      break;
    case up:
      s.wide[0] += __shfl_up_sync(~0U, s.wide[1], by, width);
      break;
    case down:
      s.singles[0] = __shfl_down_sync(~0U, s.singles[1], by, width);
      break;
    case butterfly:
      s.doubles[0] = __shfl_xor_sync(~0U, s.doubles[1], by, width);
      break;
    case vote:
      s.narrow[3] += __ballot_sync(~0U, s.narrow[2] & 4);
      break;
  }
}

void exchange_on_host(u32 seed, State* all) {
  const int width = 2 << draw(seed, 20) % 5;
  const int by = draw(seed, 21) % width;
  for (int t = 0; t < threads; ++t) {
    State& s = all[t];
    switch (draw(seed, 22) % exchanges) {
      case from_lane:
        s.narrow[0] += all[t - t % width + s.narrow[2] % width].narrow[1];
        break;
      case up:
        s.wide[0] += all[t % width >= by ? t - by : t].wide[1];
        break;
      case down:
        s.singles[0] = all[t % width + by < width ? t + by : t].singles[1];
        break;
      case butterfly:
        s.doubles[0] = all[t ^ by].doubles[1];
        break;
      case vote:
        for (int lane = 0; lane < 32; ++lane)
          s.narrow[3] += (all[t - t % 32 + lane].narrow[2] >> 2 & 1) << lane;
    }
  }
}

template <u32... seeds>
__global__ void random_kernel(State* all) {
  State s = all[threadIdx.x];
  ((statement<seeds, 2>(s), exchange<seeds>(s)), ...);
  all[threadIdx.x] = s;
}

template <u32... seeds>
int mismatches_of(State* on_device, u32& digest) {
  State expected[threads], got[threads];
  for (u32 t = 0; t < threads; ++t) {
    const auto value = [&](u32 salt) { return draw(digest + t, salt); };
    const u32 edges[] = {0, 1, ~0U, 1U << 31};
    expected[t] = {{value(0), value(1) % 100, -(value(2) % 1000), edges[t % 4]},
                   {u64{value(3)} * value(4), 0 - u64{value(5)}},
                   {static_cast<int>(value(6)) / 4096.0F, t / 2.0F},
                   {static_cast<int>(value(7)) / 1000.0, -0.5 * t}};
  }
  cudaMemcpy(on_device, expected, sizeof expected, cudaMemcpyHostToDevice);
  random_kernel<seeds...><<<1, threads>>>(on_device);
  cudaMemcpy(got, on_device, sizeof got, cudaMemcpyDeviceToHost);
  ((std::for_each_n(expected, threads, statement<seeds, 2>), exchange_on_host(seeds, expected)), ...);

  int mismatches = 0;
  for (int t = 0; t < threads; ++t) {
    mismatches += std::memcmp(&got[t], &expected[t], sizeof(State)) != 0;
    for (const u32 word : got[t].narrow) digest = draw(digest, word);
  }
  return mismatches;
}

template <u32... k>
void run_all(std::integer_sequence<u32, k...>) {
  State* on_device;
  cudaMalloc(&on_device, threads * sizeof(State));
  u32 digest = first_seed;
  const int mismatches[] = {
      mismatches_of<draw(first_seed + k, 31), draw(first_seed + k, 32), draw(first_seed + k, 33),
                    draw(first_seed + k, 34), draw(first_seed + k, 35)>(on_device, digest)...};
  for (int i = 0; i < kernels; ++i) {
    if (mismatches[i] > 0)
      printf("seed %u: %d threads differ from the host\n", first_seed + i, mismatches[i]);
  }
  printf("%d kernels, digest %08x\n", kernels, digest);
}

int main() { run_all(std::make_integer_sequence<u32, kernels>()); }
// prints: 48 kernels, digest 33c2c0c9

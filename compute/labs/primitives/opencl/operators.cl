// The operators of operators.h in OpenCL C, which has no templates. The host defines VALUE, its
// extremes LOWEST and HIGHEST, the type WRAPPING for its arithmetic, and one of the OP_ names.
typedef VALUE Value;

#ifdef OP_argmax

typedef struct {
  Value value;
  long index;
} Partial;
typedef long Result;

Partial lift(Value value, long index) {
  const Partial partial = {value, index};
  return partial;
}
Partial identity() { return lift(LOWEST, LONG_MAX); }
Result finish(Partial partial) { return partial.index == LONG_MAX ? -1 : partial.index; }
Partial combine(Partial a, Partial b) {
  const bool tie = a.value == b.value || (a.value != a.value && b.value != b.value);
  return (tie ? b.index < a.index : b.value > a.value || b.value != b.value) ? b : a;
}

#else

typedef Value Partial;
typedef Value Result;

Partial lift(Value value, long index) { return value; }
Result finish(Partial partial) { return partial; }

#if defined(OP_sum)
Partial identity() { return 0; }
Partial combine(Partial a, Partial b) { return (WRAPPING)a + b; }
#elif defined(OP_product)
Partial identity() { return 1; }
Partial combine(Partial a, Partial b) { return (WRAPPING)a * b; }
#elif defined(OP_min)
Partial identity() { return HIGHEST; }
Partial combine(Partial a, Partial b) { return b < a || b != b ? b : a; }
#else
Partial identity() { return LOWEST; }
Partial combine(Partial a, Partial b) { return b > a || b != b ? b : a; }
#endif

#endif

// The operators of operators.h on plain values, since OpenCL C has no templates. The host defines VALUE, its
// extremes LOWEST and HIGHEST, the type WRAPPING for its arithmetic, and one of the OP_ names.
typedef VALUE Value;

#if defined(OP_sum)
Value identity() { return 0; }
Value combine(Value a, Value b) { return (WRAPPING)a + b; }
#elif defined(OP_product)
Value identity() { return 1; }
Value combine(Value a, Value b) { return (WRAPPING)a * b; }
#elif defined(OP_min)
Value identity() { return HIGHEST; }
Value combine(Value a, Value b) { return b < a || b != b ? b : a; }
#else
Value identity() { return LOWEST; }
Value combine(Value a, Value b) { return b > a || b != b ? b : a; }
#endif
